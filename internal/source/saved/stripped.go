package saved

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cozy-diagnose/internal/source"
)

const maskPattern = `(?i:[<\[(*_ ]*(?:redacted|hidden|removed|omitted|masked|censored|sanitized|scrubbed)[>\])*_ ]*|\*{3,}|x{3,}|\.{3})`

var (
	// mask is what people and tools write over a secret.
	mask = regexp.MustCompile(`^` + maskPattern + `$`)
	// maskedToken finds one in place of a join token, or of its secret half, in JSON or in the YAML within it.
	maskedToken = regexp.MustCompile(`\btoken"?: ?(?:\\?"|')?(?:[a-z0-9]{6}\.)?` + maskPattern + `(?:\\|"|')`)

	// judgedByStatus are the kinds that would look stuck without their status.
	judgedByStatus = []source.Kind{
		source.HelmRelease, source.Pod, source.Node, source.CertificateSigningRequest,
		source.HelmChart, source.OCIRepository, source.ExternalArtifact, source.Cluster,
		source.MachineDeployment, source.MachineSet,
		source.Machine, source.KamajiControlPlane, source.TenantControlPlane, source.KubevirtMachine, source.VirtualMachine,
		source.VirtualMachineInstance, source.DataVolume, source.Job, source.Deployment, source.StatefulSet, source.DaemonSet,
	}
)

// markStripped finds the parts of objects that were removed or blanked, and makes them read as unknown, not empty.
func (s *Store) markStripped() {
	// A pending CertificateSigningRequest has no status, so those alone do not show that statuses were removed.
	allLostStatus := !slices.ContainsFunc(s.sorted, func(o *object) bool { return o.hasStatus }) &&
		slices.ContainsFunc(s.sorted, func(o *object) bool {
			return o.isJudgedByStatus() && !o.is(source.CertificateSigningRequest)
		})
	fromCluster := map[string]bool{}
	for _, o := range s.sorted {
		fromCluster[o.namespace] = fromCluster[o.namespace] || o.hasStatus
	}
	var emptySecrets []*object
	for _, o := range s.sorted {
		switch {
		case o.is(source.Secret):
			if secret := decoded[savedSecret](o); secret.isBlanked() {
				s.strip(o, "data")
			} else if secret.isEmpty() {
				emptySecrets = append(emptySecrets, o)
			}
		// A newly created object has no status either, but it has a UID.
		case !o.hasStatus && o.isJudgedByStatus() && (allLostStatus || o.uid == ""):
			s.strip(o, "status")
			// A namespace with nothing but local manifests says nothing of what exists in the cluster.
			if !fromCluster[o.namespace] {
				s.markPartial(o.namespace, "it has objects without their status")
			}
		case o.kind.group == source.TalosConfig.Group && maskedToken.Match(o.json):
			s.strip(o, "spec")
		}
	}
	// One empty Secret among others may really be empty.
	if len(emptySecrets) == len(s.list(source.Secret, "")) {
		for _, o := range emptySecrets {
			s.strip(o, "data")
		}
	}
}

func (o *object) isJudgedByStatus() bool { return slices.ContainsFunc(judgedByStatus, o.is) }

func (s *Store) strip(o *object, part string) {
	top := decoded[fields](o)
	top[part] = jsontext.Value(source.Stripped)
	o.json = encode(top)
	s.coverage.stripped[o.kind.name+" "+part] = true
}

type savedSecret struct {
	Type string            `json:"type"`
	Data map[string]string `json:"data"`
}

func (s savedSecret) isEmpty() bool {
	for _, value := range s.Data {
		if value != "" {
			return false
		}
	}
	return true
}

func (s savedSecret) isBlanked() bool {
	if s.isEmpty() {
		return s.Type != "" && s.Type != "Opaque"
	}
	masked := 0
	for key, value := range s.Data {
		if isMask(value) {
			// A Secret is still useful with its private key masked, but not with its token masked.
			if masked++; strings.Contains(strings.ToLower(key), "token") {
				return true
			}
		}
	}
	// A token whose id equals its secret was overwritten with a placeholder.
	isPlaceholder := s.Data["token-id"] != "" && s.Data["token-id"] == s.Data["token-secret"]
	return masked == len(s.Data) || isPlaceholder
}

func isMask(value string) bool {
	const longestMask = 64
	if len(value) > longestMask {
		return false
	}
	plain, _ := base64.StdEncoding.DecodeString(value)
	return mask.MatchString(value) || mask.MatchString(strings.TrimSpace(string(plain)))
}

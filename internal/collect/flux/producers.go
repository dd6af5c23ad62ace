package flux

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// readProducers finds, for each Secret or ConfigMap that a Pod lacks, the chart's custom resource that names it and is not doing its job.
func (s *Reader) readProducers(api read.API, r *Release, attempted *record, awaited []facts.Object) map[facts.Ref]facts.Object {
	var lacked []facts.Ref
	for _, object := range awaited {
		lacked = append(lacked, object.Problem.MissingObjects()...)
	}
	producers := map[facts.Ref]facts.Object{}
	for _, member := range attempted.manifest {
		kind := kindIn(member)
		if len(lacked) == 0 || !isCustom(kind) || among(alwaysCurrent, kind) || kind.Is(source.HelmRelease) {
			continue
		}
		ref := api.Ref(kind, cmp.Or(member.Namespace, r.TargetNamespace), member.Name)
		raw, err := s.fetch(api, candidate{kind: kind, ref: ref})
		object := facts.Object{Ref: ref, Problem: kube.CheckFetched(api, ref, raw, err).OrZero()}
		object.Status, _ = kstatusOf(api, ref, raw, err)
		status, isRead := object.Status.Get()
		complains := object.Problem != nil && object.Problem.Reported
		for _, wanted := range lacked {
			// One that misses the same object only uses it.
			if !isRead || complains && saysLacks(object.Problem.Summary, wanted) {
				continue
			}
			// Many kinds never have a status, so its absence counts only for one that is plainly there to make Secrets.
			neglected := status.Untouched && (strings.Contains(ref.Kind, wanted.Kind) || ref.Kind == "Certificate")
			named := ref.Name == wanted.Name || specNames(raw, wanted.Name)
			_, taken := producers[wanted]
			if named && (object.Blocks() || complains || neglected) || !taken && complains && isLoginOf(wanted, ref) {
				producers[wanted] = object
			}
		}
	}
	return producers
}

// specNames reports whether any string in an object's spec is this name.
func specNames(raw []byte, name string) bool {
	object, err := read.Decoded[struct {
		Spec jsontext.Value `json:"spec"`
	}](raw, nil)
	return err == nil && bytes.Contains(object.Spec, []byte(`"`+name+`"`))
}

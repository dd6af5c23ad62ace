package scenario

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// record is Helm's stored release.
type record struct {
	Name        string          `json:"name"`
	Info        recordInfo      `json:"info"`
	Chart       recordChart     `json:"chart"`
	Config      json.RawMessage `json:"config"`
	Manifest    string          `json:"manifest"`
	Hooks       []recordHook    `json:"hooks,omitempty"`
	Version     int             `json:"version"`
	Namespace   string          `json:"namespace"`
	ApplyMethod string          `json:"apply_method,omitempty"`
}

// Times are strings because Helm 3 writes an unset one as "", where Helm 4 leaves it out.
type recordInfo struct {
	FirstDeployed string  `json:"first_deployed"`
	LastDeployed  string  `json:"last_deployed"`
	Deleted       *string `json:"deleted,omitempty"`
	Description   string  `json:"description"`
	Status        string  `json:"status"`
}

type recordChart struct {
	Metadata chartMetadata `json:"metadata"`
	Files    []chartFile   `json:"files"`
}

type chartMetadata struct {
	Name       string `json:"name"`
	Version    string `json:"version"`
	APIVersion string `json:"apiVersion"`
}

type chartFile struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

type recordHook struct {
	Name           string   `json:"name"`
	Kind           string   `json:"kind"`
	Path           string   `json:"path"`
	Manifest       string   `json:"manifest"`
	Events         []string `json:"events"`
	LastRun        hookRun  `json:"last_run"`
	Weight         int      `json:"weight"`
	DeletePolicies []string `json:"delete_policies"`
}

type hookRun struct {
	StartedAt   *string `json:"started_at,omitempty"`
	CompletedAt *string `json:"completed_at,omitempty"`
	Phase       string  `json:"phase"`
}

func (o *objects) addRecords(r *Release) {
	if len(r.Revisions) == 0 || r.latest().Status == statusUninstalled {
		return
	}
	stored := record{
		Name: r.HelmName(), Namespace: r.targetNamespace(), Config: r.Spec.Values.Raw,
		Chart: o.chart(r), Manifest: joinManifest(r, o.manifests[r]),
	}
	if !r.Helm3 {
		stored.ApplyMethod = "ssa"
	}
	for _, revision := range r.Revisions {
		stored.Version, stored.Hooks = revision.Number, o.recordHooks(r, revision)
		stored.Info = recordInfo{
			FirstDeployed: o.timestamp(r.Age), LastDeployed: o.timestamp(revision.Age), Deleted: r.unsetTime(),
			Description: revision.description(r.HelmName()), Status: revision.Status,
		}
		packed := compress(must(json.Marshal(stored)))
		if r.CorruptRecords {
			packed = packed[:len(packed)/8]
		}
		meta := o.metaIn(r.storageNamespace(), r.RecordName(revision.Number), revision.Age, map[string]string{
			"owner": "helm", "name": r.HelmName(), "status": revision.Status, "version": strconv.Itoa(revision.Number),
			"modifiedAt": strconv.FormatInt(o.ago(revision.Age).Unix(), 10),
		})
		o.add(kindSecret, newSecret(meta, "helm.sh/release.v1", map[string]string{"release": base64Of(packed)}))
	}
}

func (o *objects) chart(r *Release) recordChart {
	chart := recordChart{Metadata: chartMetadata{Name: r.Chart, Version: r.Version, APIVersion: "v2"}}
	if o.RecordPadding > 0 {
		padding := make([]byte, o.RecordPadding)
		must(stream(r.Chart).Read(padding))
		chart.Files = []chartFile{{Name: "files/bundle.bin", Data: padding}}
	}
	return chart
}

func (o *objects) recordHooks(r *Release, revision Revision) []recordHook {
	var hooks []recordHook
	for _, hook := range r.Hooks {
		run := hookRun{Phase: hook.phase(r, revision), StartedAt: r.unsetTime(), CompletedAt: r.unsetTime()}
		if run.Phase != "" {
			run.StartedAt = new(o.timestamp(revision.Age))
		}
		if run.Phase != "" && run.Phase != "Running" {
			run.CompletedAt = run.StartedAt
		}
		manifest := hook.manifest(r)
		hooks = append(hooks, recordHook{
			Name: hook.Name, Kind: hook.Kind, Path: templatePath(r, manifest), Manifest: string(must(yaml.Marshal(manifest))),
			Events: strings.Split(hook.Events, ","), LastRun: run, Weight: 10, DeletePolicies: hook.deletePolicies(),
		})
	}
	return hooks
}

func (o *objects) timestamp(age time.Duration) string { return o.ago(age).Format(time.RFC3339) }

func (r *Release) unsetTime() *string {
	if r.Helm3 {
		return new("")
	}
	return nil
}

func (v Revision) description(name string) string {
	switch {
	case v.Status == statusUninstalling:
		return "Deletion in progress (or silently failed)"
	case v.Status == statusFailed && v.Action == actionInstall:
		return fmt.Sprintf("Release %q failed: %s", name, v.Error)
	case v.Status == statusFailed:
		return fmt.Sprintf("Upgrade %q failed: %s", name, v.Error)
	case v.Status == "pending-install":
		return "Initial install underway"
	case v.Status == "pending-upgrade":
		return "Preparing upgrade"
	default:
		return map[string]string{actionInstall: "Install complete", actionUpgrade: "Upgrade complete", actionRollback: "Rollback to 1"}[v.Action]
	}
}

func templatePath(r *Release, object *unstructured.Unstructured) string {
	return r.Chart + "/templates/" + strings.ToLower(object.GetKind()) + ".yaml"
}

func joinManifest(r *Release, manifest []*unstructured.Unstructured) string {
	var text []byte
	for _, object := range manifest {
		text = fmt.Appendf(text, "---\n# Source: %s\n%s", templatePath(r, object), must(yaml.Marshal(object)))
	}
	return string(text)
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	writer := must(gzip.NewWriterLevel(&packed, gzip.BestSpeed))
	must(writer.Write(data))
	check(writer.Close())
	return packed.Bytes()
}

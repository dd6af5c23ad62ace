package flux

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// readProducers finds, for each missing Secret or ConfigMap, the chart's custom resource that fails to make it.
func (a *attempt) readProducers(missing []facts.Ref) map[facts.Ref]facts.Object {
	producers := map[facts.Ref]facts.Object{}
	for _, object := range a.manifest {
		ref := object.Ref
		if !hasCustomStatus(ref) || is(ref, source.HelmRelease) {
			continue
		}
		raw, err := a.fetch(ref)
		object.Problem = kube.CheckFetched(a.api, ref, raw, err).OrZero()
		object.Status, _ = a.kstatusOf(ref, raw, err)
		status, isRead := object.Status.Get()
		complains := object.Problem != nil && object.Problem.Reported
		for _, wanted := range missing {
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
	object, err := read.Decode[struct {
		Spec jsontext.Value `json:"spec"`
	}](raw)
	return err == nil && bytes.Contains(object.Spec, []byte(`"`+name+`"`))
}

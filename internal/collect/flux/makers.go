package flux

import (
	"cmp"
	"strings"

	"cozy-diagnose/internal/collect/workload"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// readMakers finds, for each Secret or ConfigMap that a Pod lacks, the chart's custom resource that names it and is not doing its job.
func (s *Reader) readMakers(api read.API, r *Release, attempted *record, awaited []facts.Object) map[facts.Ref]facts.Object {
	var lacked []facts.Ref
	for _, object := range awaited {
		for _, pod := range object.Pods.OrZero() {
			lacked = append(lacked, pod.Lacks...)
		}
	}
	makers := map[facts.Ref]facts.Object{}
	for _, member := range attempted.manifest {
		kind := kindIn(member)
		if len(lacked) == 0 || !isCustom(kind) || among(alwaysCurrent, kind) || kind.Is(source.HelmRelease) {
			continue
		}
		ref := api.Ref(kind, cmp.Or(member.Namespace, r.TargetNamespace), member.Name)
		raw, err := s.fetch(api, candidate{kind: kind, ref: ref})
		object, live := workload.Examine(api, ref, raw, err)
		status, isRead := object.Status.Get()
		for _, wanted := range lacked {
			// One that misses the same object only uses it.
			if !isRead || saysLacks(status.Complaint(), wanted) {
				continue
			}
			// Many kinds never have a status, so its absence counts only for one that is plainly a maker of Secrets.
			neglected := status.Untouched && (strings.Contains(ref.Kind, wanted.Kind) || ref.Kind == "Certificate")
			named := ref.Name == wanted.Name || live.Names(wanted.Name)
			_, taken := makers[wanted]
			if named && (object.Blocks() || status.Complains() || neglected) || !taken && status.Complains() && isLoginOf(wanted, ref) {
				makers[wanted] = object
			}
		}
	}
	return makers
}

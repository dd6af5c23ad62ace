package flux

import (
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

var errNoInventory = source.Because(source.ErrNotSaved, "this helm-controller keeps no inventory")

// ReadFaults finds the faults of what a release has applied. If it belongs to a tenant cluster, that cluster's
// own objects are left out. Of a release that is being deleted, only what does not go is a fault.
func (s *Reader) ReadFaults(r *Release, isCluster bool) {
	api := s.Management
	if r.inventory == nil && !r.Deleting() {
		api.NoteUnlessAbsent("the objects of "+r.Ref.Name+" that have no Pods", errNoInventory)
		r.Faults = kube.CheckLabelled(api, r.Ref, r.TargetNamespace)
		return
	}
	faults := kube.CheckApplied(api, slices.DeleteFunc(r.Applied(api.ClusterID), func(ref facts.Ref) bool {
		// A child release is an entry of its own, and a WorkloadMonitor only repeats its Pods' state.
		return is(ref, source.HelmRelease, source.WorkloadMonitor) || isCluster && facts.IsClusterAPI(ref)
	}))
	r.Faults = slices.DeleteFunc(faults, func(p *facts.Problem) bool {
		if r.Deleting() {
			return !p.Is(facts.ReasonFinalizer, facts.ReasonTerminating)
		}
		// A failed attempt lists objects that it never got to apply.
		return p.IsMissing() && !r.Settled()
	})
}

func (r *Release) Applied(clusterID facts.ClusterID) []facts.Ref {
	objects := facts.MapSlice(r.inventory, func(id string) facts.Ref { return refOfID(clusterID, id) })
	return slices.DeleteFunc(objects, facts.Ref.IsZero)
}

// refOfID returns a Ref without a name for what is no inventory id.
func refOfID(clusterID facts.ClusterID, id string) facts.Ref {
	kind, namespace, name := source.ParseInventoryID(id)
	return read.RefIn(clusterID, kind, namespace, name)
}

package workload

import (
	"slices"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Read returns the readiness of any object, and for a workload that is not ready, what lies beneath it.
func Read(api read.API, ref facts.Ref) facts.Object {
	raw, err := api.GetRaw(read.KindOf(ref), ref)
	object, _ := Examine(api, ref, raw, err)
	return object
}

// Examine is Read for an object that has been fetched. It also returns it decoded, unless the fetch failed.
func Examine(api read.API, ref facts.Ref, raw []byte, err error) (facts.Object, *Object) {
	kind := read.KindOf(ref)
	object := facts.Object{Ref: ref, HasPods: slices.ContainsFunc(PodOwners, kind.Is)}
	live, err := read.Decoded[Object](raw, err)
	var computed facts.Status
	if err == nil {
		computed, err = computeStatus(raw, kind, live)
	}
	object.Status = read.FactOf(api, ref.Full(), computed, err)
	if !object.HasPods || object.Status.IsAbsent() || computed.State == facts.Current {
		return object, live
	}
	object.Pods = TroubledPods(api, ref, live.Selector())
	if object.Status.IsUnknown() && len(object.Pods.OrZero()) > 0 && !kind.Is(source.Job) {
		object.Status = facts.Known(facts.Status{State: status.InProgressStatus.String(), Message: "judged by its Pods"})
	}
	return object, live
}

package flux

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// legacyWorkload has what Helm 3's wait reads of a Deployment, StatefulSet or DaemonSet.
type legacyWorkload struct {
	Metadata struct {
		Generation int64 `json:"generation"`
	} `json:"metadata"`
	Spec struct {
		Replicas       *int     `json:"replicas"`
		Paused         bool     `json:"paused"`
		Strategy       strategy `json:"strategy"`
		UpdateStrategy strategy `json:"updateStrategy"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration     int64 `json:"observedGeneration"`
		Replicas               int   `json:"replicas"`
		UpdatedReplicas        int   `json:"updatedReplicas"`
		ReadyReplicas          int   `json:"readyReplicas"`
		DesiredNumberScheduled int   `json:"desiredNumberScheduled"`
		CurrentNumberScheduled int   `json:"currentNumberScheduled"`
		UpdatedNumberScheduled int   `json:"updatedNumberScheduled"`
		NumberReady            int   `json:"numberReady"`
	} `json:"status"`
}

type strategy struct {
	Type          string `json:"type"`
	RollingUpdate struct {
		MaxUnavailable *intstr.IntOrString `json:"maxUnavailable"`
	} `json:"rollingUpdate"`
}

// passesWait reports whether Helm lets a workload through that kstatus does not. Helm 4 does so only for a paused one.
func passesWait(kind source.Kind, raw []byte, isLegacy bool) bool {
	live, err := read.Decoded[legacyWorkload](raw, nil)
	if err != nil || !isLegacy && !live.Spec.Paused {
		return false
	}
	spec, status := &live.Spec, &live.Status
	if spec.Paused || spec.UpdateStrategy.Type == "OnDelete" {
		return true
	}
	wanted, existing, updated, ready := ptr.Deref(spec.Replicas, 1), status.Replicas, status.UpdatedReplicas, status.ReadyReplicas
	if kind.Is(source.DaemonSet) {
		wanted, existing = status.DesiredNumberScheduled, status.CurrentNumberScheduled
		updated, ready = status.UpdatedNumberScheduled, status.NumberReady
	} else if !kind.Is(source.Deployment) {
		return false
	}
	spare := 0
	if limit := cmp.Or(spec.Strategy.RollingUpdate.MaxUnavailable, spec.UpdateStrategy.RollingUpdate.MaxUnavailable); limit != nil {
		spare, _ = intstr.GetScaledValueFromIntOrPercent(limit, wanted, kind.Is(source.DaemonSet))
	}
	// Only Pods of the new revision count, so any that is not updated is taken to be among the ready ones.
	readyAndNew := ready - (existing - updated)
	return status.ObservedGeneration >= live.Metadata.Generation && updated >= wanted && readyAndNew >= wanted-spare
}

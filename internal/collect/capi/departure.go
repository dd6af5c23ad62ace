package capi

import (
	"maps"
	"slices"
	"strings"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// holders are by the reason of the Deleting condition, or by the type of the old-style condition that is False.
var holders = map[string]facts.Holder{
	"WaitingForPreDrainHook": facts.HeldByHook, "PreDrainDeleteHookSucceeded": facts.HeldByHook,
	"WaitingForPreTerminateHook": facts.HeldByHook, "PreTerminateDeleteHookSucceeded": facts.HeldByHook,
	"DrainingNode": facts.HeldByDrain, "DrainingSucceeded": facts.HeldByDrain,
	"WaitingForVolumeDetach": facts.HeldByVolumes, "VolumeDetachSucceeded": facts.HeldByVolumes,
	"WaitingForInfrastructureDeletion": facts.HeldByInfrastructure,
}

// oldSteps are the old-style conditions of a deletion, in their order.
var oldSteps = []string{
	"PreDrainDeleteHookSucceeded", "DrainingSucceeded", "VolumeDetachSucceeded", "PreTerminateDeleteHookSucceeded",
}

func departureOf(o *object) facts.Departure {
	departure, began := facts.Departure{At: o.deletedAt()}, &o.Status.Deletion
	if departure.At.IsZero() {
		return departure
	}
	current, old := o.styles()
	// The Deleting condition keeps its first time through all the steps, so it cannot date them.
	departure.Advanced = facts.Latest(began.NodeDrainStartTime.Time, began.WaitForNodeVolumeDetachStartTime.Time)
	for _, step := range oldSteps {
		departure.Stage = read.FirstUnmet(departure.Stage, old.Conditions.Get(step))
		departure.Advanced = facts.Latest(departure.Advanced, trueSince(old.Conditions.Get(step)))
	}
	departure.HeldBy = holders[departure.Stage.Type]
	if deleting := current.Conditions.Get("Deleting"); deleting.IsTrue() {
		departure.Stage, departure.HeldBy = deleting, holders[deleting.Reason]
	}
	for _, key := range slices.Sorted(maps.Keys(o.Metadata.Annotations)) {
		if strings.HasPrefix(key, clusterv1.PreDrainDeleteHookAnnotationPrefix) || strings.HasPrefix(key, clusterv1.PreTerminateDeleteHookAnnotationPrefix) {
			departure.Hooks = append(departure.Hooks, key)
		}
	}
	departure.Finalizers = o.finalizersBesides(clusterv1.MachineFinalizer)
	// Once Cluster API has done its part, its last word is about a step that is over.
	if len(departure.Finalizers) > 0 && len(departure.Finalizers) == len(o.Metadata.Finalizers) {
		departure.Stage, departure.HeldBy, departure.Hooks = facts.Condition{}, facts.HeldByOther, nil
	}
	return departure
}

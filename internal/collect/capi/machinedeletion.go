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

func deletionOf(o *object) facts.Deletion {
	deletion, began := facts.Deletion{At: read.DeletedAt(&o.Metadata)}, &o.Status.Deletion
	if deletion.At.IsZero() {
		return deletion
	}
	current, old := o.styles()
	// The Deleting condition keeps its first time through all the steps, so it cannot date them.
	deletion.Advanced = facts.Latest(began.NodeDrainStartTime.Time, began.WaitForNodeVolumeDetachStartTime.Time)
	for _, step := range oldSteps {
		deletion.Stage = read.FirstUnmet(deletion.Stage, old.Conditions.Get(step))
		deletion.Advanced = facts.Latest(deletion.Advanced, trueSince(old.Conditions.Get(step)))
	}
	deletion.HeldBy = holders[deletion.Stage.Type]
	if deleting := current.Conditions.Get("Deleting"); deleting.IsTrue() {
		deletion.Stage, deletion.HeldBy = deleting, holders[deleting.Reason]
	}
	for _, key := range slices.Sorted(maps.Keys(o.Metadata.Annotations)) {
		if strings.HasPrefix(key, clusterv1.PreDrainDeleteHookAnnotationPrefix) ||
			strings.HasPrefix(key, clusterv1.PreTerminateDeleteHookAnnotationPrefix) {
			deletion.Hooks = append(deletion.Hooks, key)
		}
	}
	deletion.Finalizers = o.finalizersBesides(clusterv1.MachineFinalizer)
	// Once Cluster API has done its part, its conditions are about a step that is over.
	if len(deletion.Finalizers) > 0 && len(deletion.Finalizers) == len(o.Metadata.Finalizers) {
		deletion.Stage, deletion.HeldBy, deletion.Hooks = facts.Condition{}, facts.HeldByOther, nil
	}
	return deletion
}

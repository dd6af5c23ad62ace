package capi

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

func departureOf(object *metav1.ObjectMeta, conditions []metav1.Condition, old func(conditionType string) facts.Condition) facts.Departure {
	if object.DeletionTimestamp == nil {
		return facts.Departure{}
	}
	departure := facts.Departure{At: deletedAt(object)}
	if deleting := read.ConditionOf(conditions, "Deleting"); deleting.IsTrue() {
		departure.Stage, departure.HeldBy = deleting, holders[deleting.Reason]
	} else {
		departure.Stage = read.FirstUnmet(old("PreDrainDeleteHookSucceeded"), old("DrainingSucceeded"), old("VolumeDetachSucceeded"), old("PreTerminateDeleteHookSucceeded"))
		departure.HeldBy = holders[departure.Stage.Type]
	}
	departure.Drain = drainIn(departure.Stage.Message)
	// The Deleting condition keeps its first time through all the steps.
	for _, step := range []string{"PreDrainDeleteHookSucceeded", "DrainingSucceeded", "VolumeDetachSucceeded", "PreTerminateDeleteHookSucceeded"} {
		if done := old(step); done.IsTrue() {
			departure.Advanced = facts.Latest(departure.Advanced, done.Since)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object.Annotations)) {
		if strings.HasPrefix(key, clusterv1.PreDrainDeleteHookAnnotationPrefix) || strings.HasPrefix(key, clusterv1.PreTerminateDeleteHookAnnotationPrefix) {
			departure.Hooks = append(departure.Hooks, key)
		}
	}
	departure.Finalizers = slices.DeleteFunc(slices.Clone(object.Finalizers), func(finalizer string) bool { return finalizer == clusterv1.MachineFinalizer })
	// Once Cluster API has done its part, its last word is about a step that is over.
	if len(departure.Finalizers) > 0 && len(departure.Finalizers) == len(object.Finalizers) {
		departure.Stage, departure.HeldBy, departure.Hooks = facts.Condition{}, facts.HeldByOther, nil
	}
	return departure
}

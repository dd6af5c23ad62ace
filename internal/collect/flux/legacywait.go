package flux

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// passesWait reports whether Helm lets a workload through that kstatus does not. Helm 4 does so only for a paused one.
func passesWait(kind source.Kind, raw []byte, isLegacy bool) bool {
	if kind.Is(source.Deployment) {
		d, err := read.Decode[appsv1.Deployment](raw)
		if err != nil || d.Spec.Paused || !isLegacy {
			return err == nil && d.Spec.Paused
		}
		wanted, limit := ptr.Deref(d.Spec.Replicas, 1), ptr.Deref(d.Spec.Strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
		s := &d.Status
		return s.ObservedGeneration >= d.Generation && hasEnough(wanted, s.Replicas, s.UpdatedReplicas, s.ReadyReplicas, limit.MaxUnavailable, false)
	}
	// A StatefulSet's updateStrategy has the same form.
	d, err := read.Decode[appsv1.DaemonSet](raw)
	if err != nil || !isLegacy {
		return false
	}
	s, limit := &d.Status, ptr.Deref(d.Spec.UpdateStrategy.RollingUpdate, appsv1.RollingUpdateDaemonSet{})
	return d.Spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType || kind.Is(source.DaemonSet) && s.ObservedGeneration >= d.Generation &&
		hasEnough(s.DesiredNumberScheduled, s.CurrentNumberScheduled, s.UpdatedNumberScheduled, s.NumberReady, limit.MaxUnavailable, true)
}

// hasEnough counts only Pods of the new revision, so any that is not updated is taken to be among the ready ones.
func hasEnough(wanted, existing, updated, ready int32, maxUnavailable *intstr.IntOrString, roundsUp bool) bool {
	spare, _ := intstr.GetScaledValueFromIntOrPercent(maxUnavailable, int(wanted), roundsUp)
	return updated >= wanted && int(ready-(existing-updated)) >= int(wanted)-spare
}

package kube

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"

	appsv1 "k8s.io/api/apps/v1"
)

func daemonSetAsWorkload(set *appsv1.DaemonSet) *workload {
	status, onDelete := &set.Status, set.Spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType
	rolling := cmp.Or(set.Spec.UpdateStrategy.RollingUpdate, &appsv1.RollingUpdateDaemonSet{})
	spare, _ := intstr.GetScaledValueFromIntOrPercent(rolling.MaxUnavailable, int(status.DesiredNumberScheduled), true)
	return &workload{
		meta: &set.ObjectMeta, selector: set.Spec.Selector, readyField: "status.numberReady",
		wanted: status.DesiredNumberScheduled, existing: status.CurrentNumberScheduled,
		updated: status.UpdatedNumberScheduled, ready: status.NumberReady, maxUnavailable: spare, replacesOnDelete: onDelete,
		observed: status.ObservedGeneration >= set.Generation,
		outdated: status.UpdatedNumberScheduled < status.CurrentNumberScheduled && !onDelete,
		minReady: time.Duration(set.Spec.MinReadySeconds) * time.Second,
	}
}

func checkDaemonSet(c *context, set *appsv1.DaemonSet) *problem {
	return checkWorkload(c, daemonSetAsWorkload(set), podsOf(c.api, c.ref, set.Spec.Selector))
}

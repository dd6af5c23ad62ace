package kube

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
)

func daemonSetAsWorkload(set *appsv1.DaemonSet) *workload {
	status := &set.Status
	isOutdated := status.UpdatedNumberScheduled < status.CurrentNumberScheduled &&
		set.Spec.UpdateStrategy.Type != appsv1.OnDeleteDaemonSetStrategyType
	return &workload{
		meta: &set.ObjectMeta, selector: set.Spec.Selector, readyField: "status.numberReady",
		wanted:  status.DesiredNumberScheduled,
		updated: status.UpdatedNumberScheduled, ready: status.NumberReady,
		observed: status.ObservedGeneration >= set.Generation, outdated: isOutdated,
		minReady: time.Duration(set.Spec.MinReadySeconds) * time.Second,
	}
}

func checkDaemonSet(c *context, set *appsv1.DaemonSet) *problem {
	return checkWorkload(c, daemonSetAsWorkload(set), podsOf(c.api, c.ref, set.Spec.Selector))
}

package workload

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func (p *Pod) revision() string {
	return cmp.Or(p.Labels[appsv1.ControllerRevisionHashLabelKey], p.Labels[appsv1.DefaultDeploymentUniqueLabelKey])
}

// ReadRollout says how the last rollout of a workload that is ready now went.
func ReadRollout(api read.API, ref facts.Ref, live *Object) facts.Rollout {
	return rolloutOf(read.KindOf(ref), &live.builtIn, podsOf(api, ref, live.Selector()).OrZero())
}

func rolloutOf(kind source.Kind, live *builtIn, pods []Pod) facts.Rollout {
	counted := live.counts(kind)
	rollout := facts.Rollout{
		// A StatefulSet also makes its first Pods one by one.
		UnderWay: live.rollingOut(kind) || kind.Is(source.StatefulSet) && counted.existing < counted.wanted,
		Wanted:   counted.wanted, Deadline: time.Duration(live.Spec.ProgressDeadlineSeconds) * time.Second,
	}
	if len(pods) == 0 {
		return rollout
	}
	newest := slices.MaxFunc(pods, func(a, b Pod) int { return a.Created.Compare(b.Created) })
	revision := cmp.Or(live.Status.UpdateRevision, newest.revision())
	for _, pod := range pods {
		if pod.revision() != revision || pod.Restarts > 0 {
			continue
		}
		rollout.Began, rollout.LastStep = facts.Earliest(rollout.Began, pod.Created), facts.Latest(rollout.LastStep, pod.Created, pod.ReadySince)
		if pod.Ready {
			rollout.Started++
			rollout.Slowest = max(rollout.Slowest, pod.ReadySince.Sub(pod.Created)+time.Duration(live.Spec.MinReadySeconds)*time.Second)
		}
	}
	return rollout
}

// markOldRevisions finds the Pods that a StatefulSet is stuck on: it replaces none while one is not ready.
func markOldRevisions(live *builtIn, pods []Pod) {
	rollsInOrder := live.Spec.PodManagementPolicy != string(appsv1.ParallelPodManagement) && !live.replacesOnDelete()
	if live.Status.UpdateRevision == "" || !live.observed() || !rollsInOrder {
		return
	}
	for i := range pods {
		pod := &pods[i]
		ordinal, _ := strconv.Atoi(pod.Ref.Name[strings.LastIndex(pod.Ref.Name, "-")+1:])
		isOld := pod.revision() != "" && pod.revision() != live.Status.UpdateRevision
		if isOld && ordinal >= live.Spec.UpdateStrategy.RollingUpdate.Partition && pod.Reason != reasonTerminating {
			pod.OldRevision = pod.revision()
		}
	}
}

// LacksReplicas reports whether a Deployment, StatefulSet or DaemonSet, as listed, has fewer ready Pods than it needs.
// It decodes little, since nearly every workload of a fleet is fine.
func LacksReplicas(raw []byte, kind source.Kind) (bool, error) {
	var live builtIn
	err := source.Decode(raw, &live)
	pods := live.counts(kind)
	return live.Status.ObservedGeneration > 0 && pods.ready < pods.wanted, err
}

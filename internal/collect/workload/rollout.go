package workload

import (
	"bytes"
	"cmp"
	"slices"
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
	pods := podsOf(api, ref, live.Selector()).OrZero()
	for i := range pods {
		if pod := &pods[i]; wasHeldUp(api, pod) {
			pod.Created = pod.started
		}
	}
	return rolloutOf(read.KindOf(ref), &live.builtIn, pods)
}

// wasHeldUp reports whether a fault delayed the start of a Pod's containers. That time says nothing of the next rollout.
func wasHeldUp(api read.API, pod *Pod) bool {
	// A sound start may have a brief Warning. Events expire, so one that takes very long needs none.
	const blip, longestPull = time.Minute, 30 * time.Minute
	waited := pod.started.Sub(pod.Created)
	return waited > longestPull || waited > 0 && slices.ContainsFunc(eventsOf(api, pod.Pod), func(event facts.Event) bool {
		failed := stageFailed(event)
		return event.Warning && (failed >= pulling || failed != noStage && event.At.Sub(pod.Created) > blip)
	})
}

func rolloutOf(kind source.Kind, live *builtIn, pods []Pod) facts.Rollout {
	counted := live.counts(kind)
	rollout := facts.Rollout{
		// A StatefulSet also makes its first Pods one by one.
		UnderWay: live.rollingOut(kind) || kind.Is(source.StatefulSet) && counted.existing < counted.wanted,
		Paused:   live.Spec.Paused && counted.updated < counted.wanted,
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

// MayBeBroken reports whether a Deployment, StatefulSet or DaemonSet, as listed, has fewer ready Pods than it needs,
// or has missed the deadline of a rollout. It decodes little, since nearly every workload of a fleet is fine.
func MayBeBroken(raw []byte, kind source.Kind) (bool, error) {
	var live builtIn
	err := source.Decode(raw, &live)
	pods := live.counts(kind)
	missedDeadline := pods.updated < pods.existing && bytes.Contains(raw, []byte("ProgressDeadlineExceeded"))
	return live.Status.ObservedGeneration > 0 && (pods.ready < pods.wanted || missedDeadline), err
}

// markSurge finds the new Pods of a Deployment that may be kept off every Node by the old ones, none of which may go first.
func markSurge(live *builtIn, pods []Pod, troubled []facts.Pod) {
	counted := live.counts(source.Deployment)
	if live.Spec.Strategy.Type == string(appsv1.RecreateDeploymentStrategyType) || counted.ready < counted.wanted {
		return
	}
	for i := range troubled {
		pod := &troubled[i]
		if !pod.Unschedulable() || !heldByAPod.MatchString(pod.Message) {
			continue
		}
		listed := &pods[slices.IndexFunc(pods, func(other Pod) bool { return other.Ref == pod.Ref })]
		if at := slices.IndexFunc(pods, func(old Pod) bool { return old.Ready && old.revision() != listed.revision() }); at >= 0 {
			pod.Predecessor = pods[at].Ref
		}
	}
}

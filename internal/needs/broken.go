package needs

import (
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// StillAvailable is that a workload which Helm has finished with is still available.
var StillAvailable = Key[Broken]{Aspect: "StillAvailable"}

// Broken is a workload that is down or stuck, and that Flux does not wait for.
type Broken struct {
	facts.Object
	Of *facts.Release
}

func (b *builder) addBroken(r *facts.Release) {
	for _, object := range r.Broken {
		b.goal(report.Warning, b.stillAvailable(r, object))
	}
}

func (b *builder) stillAvailable(r *facts.Release, object facts.Object) *cause.Need {
	// One that a part of the cluster stands on is in the graph already, under that part's code.
	if b.isRolling(object) || b.made[cause.ID{Object: object.Ref, Aspect: Available.Aspect}] != nil {
		return nil
	}
	pods := object.Pods.OrZero()
	since := facts.Earliest(object.Status.OrZero().Changed, object.Event.OrZero().First)
	for _, pod := range pods {
		since = facts.Earliest(since, troubledSince(pod))
	}
	need := unmet(b, StillAvailable, object.Ref, Broken{object, r}, since, objectWord(object))
	if api := b.clusterBehindObject(r, object); api != nil {
		need.WaitFor(api)
		return need
	}
	need.WaitFor(b.pods(pods)...)
	need.WaitFor(b.beneath(object))
	return need
}

// isRolling holds for a rollout that shows no fault, and has not stood still for long.
func (b *builder) isRolling(object facts.Object) bool {
	// Only a Deployment has a deadline. The others get its default.
	const defaultDeadline = 10 * time.Minute
	rollout := object.Rollout
	patience := max(defaultDeadline, rollout.Deadline, 2*rollout.Slowest)
	return rollout.UnderWay && !object.Event.IsPresent() && !slices.ContainsFunc(object.Pods.OrZero(), func(pod facts.Pod) bool {
		moved := facts.Latest(rollout.LastStep, troubledSince(pod))
		return pod.IsHeldUp() || pod.Crashes() || !moved.IsZero() && b.now.Sub(moved) > patience
	})
}

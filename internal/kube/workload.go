package kube

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

var workloadKinds = []source.Kind{source.Deployment, source.StatefulSet, source.DaemonSet}

// PodOwners are the kinds whose trouble their Pods explain.
var PodOwners = slices.Concat(workloadKinds, []source.Kind{source.Job, source.Pod})

// HasPods reports whether the object is a Pod, or of a kind that makes Pods.
func HasPods(ref facts.Ref) bool { return slices.Contains(PodOwners, read.KindOf(ref)) }

func isWorkload(ref facts.Ref) bool { return slices.Contains(workloadKinds, read.KindOf(ref)) }

// workload is what Deployments, StatefulSets and DaemonSets have in common.
type workload struct {
	meta                             *metav1.ObjectMeta
	selector                         *metav1.LabelSelector
	wanted, existing, updated, ready int32
	// maxUnavailable is how many Pods a rolling update may lack.
	maxUnavailable int
	// readyField is where the object counts its ready Pods.
	readyField string
	// observed says that its controller has seen its spec, and outdated that it has Pods to replace.
	observed, outdated       bool
	paused, replacesOnDelete bool
	// revision is that of its newest Pods, if it says.
	revision string
	// hasSpare says that, by its own account, it can do without the Pods that it lacks.
	hasSpare bool
	minReady time.Duration
	// deadline is how long a rollout may stand still, if it says.
	deadline time.Duration
	// refusal is the condition that says why it cannot create its Pods.
	refusal facts.Condition
}

func (w *workload) isRollingOut() bool { return !w.observed || w.outdated }

// isComplete goes by the counts alone, which do not show a Pod that is ready between two crashes.
func (w *workload) isComplete() bool { return w.ready >= w.wanted && !w.isRollingOut() }

// checkWorkload is the one judgement of whether a workload is up. Its counts outrank its conditions.
func checkWorkload(c *context, w *workload, pods []*Pod) *problem {
	if w.wanted == 0 && c.ref.Kind != source.DaemonSet.Name {
		return scaledToZero(c, w)
	}
	working := w.ready
	for _, pod := range pods {
		if pod.Ready && pod.CrashLoops {
			working--
		}
	}
	if w.isComplete() && working >= w.wanted {
		return nil
	}

	p := c.problem("PodsNotReady", facts.Starting)
	p.Causes = c.checkAll(pods).Problems()
	if refusal, since, isRefused := c.refusalOf(w, len(p.Causes) > 0); isRefused {
		refused := c.podsRefused(refusal)
		refused.Since, refused.Causes = since, append(refused.Causes, p.Causes...)
		p = refused
	} else {
		p.Say("%s has %d of its %d Pods ready, and nothing says why.", c.ref, w.ready, w.wanted)
		p.StepDescribe(c.ref)
	}
	p.QuoteField(w.readyField, fmt.Sprint(w.ready))
	if len(pods) == 0 && p.Since.IsZero() {
		p.Since = w.sinceWithoutPods(c)
	}

	switch isMoving := w.isRollingOut() && p.WorstRank() == facts.Starting && !w.isOverdue(pods, c.now()); {
	case working <= 0 && w.wanted > 0:
		p.Impact = facts.Down
	case isMoving, w.hasSpare && working == w.ready:
		p.Impact = facts.Tolerable
	}
	return p
}

// sinceWithoutPods dates the problem of a workload of which no Pod was found. It is zero if nothing does.
func (w *workload) sinceWithoutPods(c *context) time.Time {
	switch isListed := c.pods().listed.IsPresent(); {
	case isListed && w.observed:
		return read.LastWritten(w.meta)
	case !isListed && w.isRollingOut():
		// Only the Pods could show that the rollout has stopped.
		return c.now()
	}
	return time.Time{}
}

// refusalOf prefers a Deployment's own condition. An Event counts only if no Pod explains what is missing.
func (c *context) refusalOf(w *workload, hasPodToBlame bool) (evidence facts.Evidence, since time.Time, isRefused bool) {
	if w.refusal.IsTrue() {
		return w.refusal.Evidence(c.ref), w.refusal.Since, true
	}
	if hasPodToBlame {
		return evidence, since, false
	}
	event, isRefused := c.refusalEvent(time.Time{})
	return event.Evidence(), event.First, isRefused
}

// scaledToZero matters only to a caller that needs the workload, as that of a controller or a webhook does.
func scaledToZero(c *context, w *workload) *problem {
	p := c.problem(facts.ReasonScaledToZero, facts.CannotRun)
	p.Impact, p.Since = facts.Down, read.SpecWritten(w.meta)
	p.Say("%s is scaled to 0.", c.ref.Full())
	p.QuoteField("spec.replicas", "0")
	p.Step("If the reason for stopping it has passed, start it.", c.ref.Args("scale", "--replicas=1")...)
	return p
}

// checkUnread judges an object that could not be read by what it owns. It is nil unless one of them has a problem.
func checkUnread(c *context) *problem {
	var causes []*facts.Problem
	var pods []*Pod
	if HasPods(c.ref) {
		pods = podsOf(c.api, c.ref, nil)
		causes = c.checkAll(pods).Problems()
	} else if !facts.IsBuiltInGroup(c.ref.Group) {
		causes = c.checkOwned(conventionOf(c.ref), false, false)
	}
	if len(causes) == 0 {
		return nil
	}
	p := c.problem("PodsNotReady", facts.Starting)
	p.Say("%s has Pods that are not ready.", c.ref)
	p.AddCause(causes...)
	if c.ref.Kind == source.Job.Name && p.WorstRank() < facts.CannotRun {
		// Only the Job itself says whether it has given up.
		p.Impact = facts.Tolerable
	} else if len(causes) == len(pods) {
		p.Impact = facts.Down
	}
	return p
}

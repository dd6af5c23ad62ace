package kube

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

func deploymentCondition(d *appsv1.Deployment, conditionType appsv1.DeploymentConditionType) facts.Condition {
	c := facts.Find(d.Status.Conditions, func(c appsv1.DeploymentCondition) bool { return c.Type == conditionType }).OrZero()
	return conditionOf(c.Type, c.Status, c.Reason, c.Message, c.LastTransitionTime)
}

func deploymentAsWorkload(d *appsv1.Deployment) *workload {
	status := &d.Status
	progress := deploymentCondition(d, appsv1.DeploymentProgressing)
	wanted := ptr.Deref(d.Spec.Replicas, 1)
	return &workload{
		meta: &d.ObjectMeta, selector: d.Spec.Selector, readyField: "status.readyReplicas",
		wanted: wanted, updated: status.UpdatedReplicas, ready: max(status.ReadyReplicas, status.AvailableReplicas),
		observed: status.ObservedGeneration >= d.Generation, outdated: status.UpdatedReplicas < status.Replicas,
		hasSpare: deploymentCondition(d, appsv1.DeploymentAvailable).IsTrue() && !progress.IsFalse(),
		minReady: time.Duration(d.Spec.MinReadySeconds) * time.Second,
		deadline: time.Duration(ptr.Deref(d.Spec.ProgressDeadlineSeconds, 0)) * time.Second,
		refusal:  deploymentCondition(d, appsv1.DeploymentReplicaFailure),
	}
}

func checkDeployment(c *context, d *appsv1.Deployment) *problem {
	w := deploymentAsWorkload(d)
	pods := podsOf(c.api, c.ref, w.selector)
	p := checkWorkload(c, w, pods)
	if p == nil || p.Is(facts.ReasonScaledToZero) {
		return p
	}
	if available := deploymentCondition(d, appsv1.DeploymentAvailable); available.IsFalse() {
		p.Since = facts.Earliest(p.Since, available.Since)
	}
	if progress := deploymentCondition(d, appsv1.DeploymentProgressing); progress.IsFalse() {
		p.Impact, p.Since = max(p.Impact, facts.Degraded), facts.Earliest(p.Since, progress.Since)
		p.Quote(progress.Evidence(c.ref))
		if w.ready >= w.wanted && !p.Is(facts.ReasonPodsRefused) {
			p.Summary, p.Reported = c.ref.String()+" is stuck in a rollout while its old Pods serve.", true
		}
	}
	if d.Spec.Paused && w.updated < w.wanted && len(p.Causes) == 0 {
		return paused(c, p.Impact)
	}
	if d.Spec.Strategy.Type != appsv1.RecreateDeploymentStrategyType {
		for _, cause := range p.Causes {
			blameRollingUpdate(c, cause, w, pods)
		}
	}
	return p
}

func paused(c *context, impact facts.Impact) *problem {
	p := c.problem("DeploymentPaused", facts.CannotRun)
	p.Impact = impact
	p.Say("%s is paused, so its Pods are not replaced.", c.ref)
	p.QuoteField("spec.paused", "true")
	p.Step("If the reason for pausing it has passed, resume it.", c.ref.Patch(`{"spec":{"paused":false}}`)...)
	return p
}

// blameRollingUpdate adds to a new Pod's problem that an old Pod, which goes only after it, may hold what it needs.
func blameRollingUpdate(c *context, pod *facts.Problem, w *workload, pods []*Pod) {
	deployment := c.ref
	if pod.Is(reasonVolumeHeld) {
		pod.Steps = nil
		pod.StepAt(deployment, "A rolling update keeps the old Pod, and so the volume, until the new one is ready. "+
			"Switch to Recreate, here and in the chart. That stops the old Pod first, so there is a short outage.",
			deployment.Patch(facts.RecreatePatch)...)
	}
	if !pod.Is(facts.ReasonUnschedulable) || w.ready < w.wanted || !heldByAPod.MatchString(pod.Summary) {
		return
	}
	revision := podsIn(c.api, deployment.Namespace).byName[pod.Object.Name].revision()
	old := slices.IndexFunc(pods, func(other *Pod) bool { return other.Ready && other.revision() != revision })
	if old < 0 {
		return
	}
	pod.Say("The rolling update keeps the old %s until the new one is ready.", pods[old].Ref)
	pod.Steps = slices.Insert(pod.Steps, 0, facts.Step{
		Description: "If the old Pod is what stands in the way, let it go first: set maxUnavailable to 1, or the strategy " +
			"to Recreate, here and in the chart. With one replica, that is a short outage.",
		Kubectl: deployment.Patch(`{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}`), Target: deployment,
	})
}

// Availability is what a listed Deployment shows of whether it is up. It spares the reads for one that surely is.
type Availability struct {
	// Since is when it last came up or went down.
	Since time.Time
	// hasNoPod is by its counts, and cameBack says that it was down once after it had first come up.
	hasNoPod, cameBack bool
}

func AvailabilityOf(d *appsv1.Deployment) Availability {
	created, available := d.CreationTimestamp.Time, deploymentCondition(d, appsv1.DeploymentAvailable)
	return Availability{
		Since:    facts.Latest(created, available.Since),
		hasNoPod: deploymentAsWorkload(d).ready == 0, cameBack: available.Since.Sub(created) > BackOffReset,
	}
}

// MayBeDown is true too of one that has only just come back, and so may be between two crashes.
func (a Availability) MayBeDown(now time.Time) bool {
	return a.hasNoPod || a.cameBack && now.Sub(a.Since) < BackOffReset
}

// CheckController returns the problem of a Deployment that others depend on, or nil unless it is down.
// If container is not empty, it is the one to blame first.
func CheckController(api read.API, ref facts.Ref, listed Availability, container string) *facts.Problem {
	if !listed.MayBeDown(api.Session.Now) {
		return nil
	}
	c := &context{api: api, ref: ref, container: container}
	found := c.check()
	if found.IsUnknown() && listed.hasNoPod {
		p := c.problem("PodsNotReady", facts.Starting)
		p.Impact, p.Since = facts.Down, listed.Since
		p.QuoteField("status.readyReplicas", "0")
		p.StepDescribe(ref)
		return p.done()
	}
	p := found.OrZero()
	if !p.IsDown() {
		return nil
	}
	// A Deployment that is scaled to zero stays Available.
	if p.Is(facts.ReasonScaledToZero) {
		p.Since = facts.Latest(p.Since, listed.Since)
	} else {
		p.Since = facts.Earliest(p.Since, listed.Since)
	}
	return p
}

// ContainerRuns reports whether one container of a Deployment is ready in any Pod, whatever the others do.
func ContainerRuns(api read.API, deployment facts.Ref, name string) facts.Fact[bool] {
	for _, pod := range podsOf(api, deployment, nil) {
		if pod.object == nil {
			return facts.Known(true)
		}
		runs := func(c corev1.ContainerStatus) bool {
			return c.Name == name && c.Ready && !crashLoops(c, api.Session.Now)
		}
		if slices.ContainsFunc(pod.object.Status.ContainerStatuses, runs) && newContext(api, pod.Ref).nodeProblem(pod.object) == nil {
			return facts.Known(true)
		}
	}
	return facts.Map(podsIn(api, deployment.Namespace).listed, func(struct{}) bool { return false })
}

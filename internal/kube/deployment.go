package kube

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
)

func deploymentCondition(d *appsv1.Deployment, conditionType appsv1.DeploymentConditionType) facts.Condition {
	c := facts.Find(d.Status.Conditions, func(c appsv1.DeploymentCondition) bool { return c.Type == conditionType }).OrZero()
	return conditionOf(c.Type, c.Status, c.Reason, c.Message, c.LastTransitionTime)
}

func deploymentAsWorkload(d *appsv1.Deployment) *workload {
	status := &d.Status
	progress := deploymentCondition(d, appsv1.DeploymentProgressing)
	wanted, rolling := ptr.Deref(d.Spec.Replicas, 1), cmp.Or(d.Spec.Strategy.RollingUpdate, &appsv1.RollingUpdateDeployment{})
	spare, _ := intstr.GetScaledValueFromIntOrPercent(rolling.MaxUnavailable, int(wanted), false)
	return &workload{
		meta: &d.ObjectMeta, selector: d.Spec.Selector, readyField: "status.readyReplicas",
		wanted: wanted, updated: status.UpdatedReplicas, ready: max(status.ReadyReplicas, status.AvailableReplicas),
		existing: status.Replicas, maxUnavailable: spare, paused: d.Spec.Paused,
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
	revision := c.pods().byName[pod.Object.Name].revision()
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

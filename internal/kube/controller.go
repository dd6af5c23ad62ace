package kube

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Controller is a Deployment that others depend on, as it was listed. That spares reads for one that is up.
type Controller struct {
	facts.Controller
	// hasNoPod is by its counts, and cameBack says that it was down once after it had first come up.
	hasNoPod, cameBack bool
}

func NewController(d *appsv1.Deployment) Controller {
	created, available := d.CreationTimestamp.Time, deploymentCondition(d, appsv1.DeploymentAvailable)
	return Controller{
		Controller: facts.Controller{
			Ref: read.RefOf(source.Deployment, &d.ObjectMeta), Since: facts.Latest(created, available.Since),
		},
		hasNoPod: deploymentAsWorkload(d).ready == 0, cameBack: available.Since.Sub(created) > BackOffReset,
	}
}

// MayBeDown is true too of one that has only just come back, and so may be between two crashes.
func (d Controller) MayBeDown(now time.Time) bool {
	return d.hasNoPod || d.cameBack && now.Sub(d.Since) < BackOffReset
}

// Check sets its Problem if it is down. If container is not empty, it is the one to blame first.
func (d Controller) Check(api read.API, container string) facts.Controller {
	d.Problem = d.problem(api, container)
	return d.Controller
}

func (d Controller) problem(api read.API, container string) *facts.Problem {
	if !d.MayBeDown(api.Session.Now) {
		return nil
	}
	c := &context{api: api, ref: d.Ref, container: container}
	found := c.check()
	if found.IsUnknown() && d.hasNoPod {
		p := c.problem("PodsNotReady", facts.Starting)
		p.Impact, p.Since = facts.Down, d.Since
		p.QuoteField("status.readyReplicas", "0")
		p.StepDescribe(d.Ref)
		return p.done()
	}
	p := found.OrZero()
	if !p.IsDown() {
		return nil
	}
	// A Deployment that is scaled to zero stays Available.
	if p.Is(facts.ReasonScaledToZero) {
		p.Since = facts.Latest(p.Since, d.Since)
	} else {
		p.Since = facts.Earliest(p.Since, d.Since)
	}
	return p
}

// ContainerRuns reports whether one of its containers is ready in any Pod, whatever the others do.
func (d Controller) ContainerRuns(api read.API, name string) facts.Fact[bool] {
	for _, pod := range podsOf(api, d.Ref, nil) {
		if pod.object == nil {
			return facts.Known(true)
		}
		runs := func(c corev1.ContainerStatus) bool {
			return c.Name == name && c.Ready && !crashLoops(c, api.Session.Now)
		}
		if slices.ContainsFunc(pod.object.Status.ContainerStatuses, runs) &&
			newContext(api, pod.Ref).nodeProblem(pod.object) == nil {
			return facts.Known(true)
		}
	}
	return facts.Map(podsIn(api, d.Ref.Namespace).listed, func(struct{}) bool { return false })
}

package rules

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Excused reports whether a member release is unsettled only because of the state of its tenant's workers.
func (c *Case) Excused(r *facts.Release) bool {
	t := c.Tenant
	if t == nil || r == c.Release || r.Settled() || r.Deleting() || r.Suspended || r.SeenGeneration == 0 {
		return false
	}
	if r.Ready.Reason == facts.ReasonDependencyNotReady {
		return c.onlyWaitsOnWorkers(r)
	}
	if !r.IntoTenant || r.HeldBeforeHelm() || r.Failure.Is(facts.FailedRendering) || r.Failure.Is(facts.FailedOnImmutableField) {
		return false
	}
	switch waited := r.Failure == nil || r.Failure.Is(facts.FailedWaiting) || r.Failure.InHook(); {
	case !c.controlPlaneUp():
		return true
	case !t.HasReadyNode():
		return waited || r.Failure.WebhookDown || r.Failure.Is(facts.FailedOtherwise) && !lacks(r.Kubeconfig)
	default:
		return waited && (!t.WorkersSettled() || c.failedBeforeNodesCame(r))
	}
}

// onlyWaitsOnWorkers holds for a member that waits on other members in a tenant where nothing can run.
func (c *Case) onlyWaitsOnWorkers(r *facts.Release) bool {
	outside := slices.ContainsFunc(r.UnreadyDependencies(), func(other *facts.Release) bool { return !slices.Contains(c.Members, other) })
	unresolved := slices.ContainsFunc(r.DependsOn, func(d facts.Dependency) bool { return !d.Release.IsPresent() })
	return !c.Tenant.HasReadyNode() && !outside && !unresolved
}

// failedBeforeNodesCame covers the one retry that follows a recovery, while the old failure is still on the release.
func (c *Case) failedBeforeNodesCame(r *facts.Release) bool {
	if r.Failure == nil || r.GaveUp() {
		return false
	}
	nodes := c.Tenant.Nodes.OrZero()
	return len(nodes) > 0 && !slices.ContainsFunc(nodes, func(node facts.Node) bool {
		return node.Created.Before(r.FailingSince) || c.Now.Sub(node.Created) > r.CurrentAction().Timeout
	})
}

// Consequences lists what looks broken in a tenant, and only follows from the state of its workers.
func (c *Case) Consequences() []report.Consequence {
	if c.Tenant == nil {
		return nil
	}
	var consequences []report.Consequence
	for _, member := range c.Members {
		if c.Excused(member) {
			consequences = append(consequences, report.Consequence{Object: ObjectOf(member.Ref), Observed: cmp.Or(member.Ready.Reason, "not Ready")})
		}
	}
	for _, pool := range c.Tenant.Pools.OrZero() {
		if check := pool.HealthCheck.OrZero(); check.Halted {
			consequences = append(consequences, report.Consequence{Object: ObjectOf(check.Ref), Observed: "TooManyUnhealthy"})
		}
	}
	return consequences
}

// toldByChain reports whether the tenant's own findings cover an object that Helm waits for.
func (c *Case) toldByChain(object facts.Object) bool {
	t, ref := c.Tenant, object.Ref
	if t == nil {
		return false
	}
	isJob := func(job facts.Job) bool { return job.Ref == ref }
	if (ref.Kind == "MachineDeployment" || ref == t.ClusterRef) && !t.WorkersSettled() || object.MakesToken && mayLackToken(t) {
		return true
	}
	return slices.ContainsFunc(t.Pools.OrZero(), func(pool *facts.Pool) bool { return slices.ContainsFunc(pool.TemplateJobs.OrZero(), isJob) })
}

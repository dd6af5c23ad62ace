package needs

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// This file has the edges from a tenant's releases to the cluster itself.

// heldByCluster returns what an add-on waits for in a tenant where nothing can run, or nil if its fault is its own.
func (b *builder) heldByCluster(r *facts.Release) []cause.Wait {
	failsAnywhere := r.Failure.Is(facts.FailedRendering, facts.FailedOnImmutableField)
	if !r.IntoTenant || len(b.clusters) == 0 || r.Suspended || r.SeenGeneration == 0 || r.HeldBeforeHelm() || failsAnywhere {
		return nil
	}
	c := b.clusters[0]
	if api := c.serves(); api != nil {
		return []cause.Wait{{On: api, Kind: report.Needs, Because: "needs the tenant's API", Evidence: api.Evidence}}
	}
	if c.HasReadyNode() || !couldLackNode(r) {
		return nil
	}
	return facts.MapSlice(c.firstNode(), func(need *cause.Need) cause.Wait {
		return cause.Wait{
			On: need, Kind: report.Needs, Because: "needs a Node from " + need.Object.String(),
			Evidence: r.Ready.Evidence(r.Ref),
		}
	})
}

// couldLackNode holds unless the add-on fails in a way that a Node would not cure.
func couldLackNode(r *facts.Release) bool {
	f := r.Failure
	if f == nil || f.Is(facts.FailedWaiting) || f.InHook() || f.Refusal.Kind == facts.WebhookUnreachable {
		return true
	}
	return f.Is(facts.FailedOtherwise) && !r.Kubeconfig.Lacks()
}

// idles reports whether a member only waits for a Node that nobody has asked for.
func (b *builder) idles(r *facts.Release) bool {
	if r == b.Release || b.Tenant == nil || !b.Tenant.Idle() || r.Deleting() || r.Suspended {
		return false
	}
	if r.Ready.Reason != facts.ReasonDependencyNotReady {
		return b.heldByCluster(r) != nil
	}
	return !slices.ContainsFunc(r.DependsOn, func(dependency facts.Dependency) bool {
		other, read := dependency.Release.Get()
		return !read || !other.Settled() && !slices.Contains(b.Members, other)
	})
}

// workersBehind returns the workers that an add-on's problem follows from: a Pod has no Node, or its Node is dead.
func (b *builder) workersBehind(r *facts.Release, p *facts.Problem) (needs []*cause.Need) {
	lacksNode := p.Is(facts.ReasonUnschedulable) && len(p.Causes) == 0
	if !r.IntoTenant || len(b.clusters) == 0 || !lacksNode && p.Object.Kind != "Node" {
		return nil
	}
	isDeadNode := func(w *facts.Worker) bool { return w.NodeName == p.Object.Name && !w.Node.OrZero().Ready.IsFalse() }
	for _, need := range b.clusters[0].missingWorkers() {
		if group, _ := Joined.Of(need); lacksNode || slices.ContainsFunc(group.Workers, isDeadNode) {
			needs = append(needs, need)
		}
	}
	return needs
}

// retryAfterNodesCame is the end of the one retry that follows a recovery, while the old failure is still on the release.
func (b *builder) retryAfterNodesCame(r *facts.Release) (until time.Time) {
	if b.Tenant == nil || r.GaveUp() {
		return until
	}
	var first time.Time
	for _, node := range b.Tenant.Nodes.OrZero() {
		first = facts.Earliest(first, node.Created)
	}
	if end := first.Add(r.CurrentAction().Timeout); !first.Before(r.FailingSince) && b.now.Before(end) {
		until = end
	}
	return until
}

// clustersOf returns the clusters that a release in the management cluster helps to make.
func (b *builder) clustersOf(r *facts.Release) []*cluster {
	if r.IntoTenant {
		return nil
	}
	return b.clusters
}

// clusterBehindObject returns the cluster's need that an object of its chart mirrors, or cannot be ready without.
func (b *builder) clusterBehindObject(r *facts.Release, object facts.Object) *cause.Need {
	clusters := b.clustersOf(r)
	for _, c := range clusters {
		if need := c.mirroredBy(object); need != nil {
			return need
		}
	}
	// The chart's Pods need the tenant's API, but not to pull their images.
	if len(clusters) == 0 || object.Problem.Has((*facts.Problem).LacksImage) {
		return nil
	}
	return clusters[0].serves()
}

func (c *cluster) mirroredBy(object facts.Object) *cause.Need {
	ref := object.Ref
	switch {
	// The pools of a Cluster that does not exist yet are not looked for, which is no failed read.
	case ref.Kind == "MachineDeployment" && c.Pools.IsUnknown() && !c.Cluster.IsAbsent():
		return c.poolsRead()
	case ref == c.ClusterRef || ref == c.ControlPlaneRef():
		// Neither is unready for want of workers, unless a health check that only Flux evaluates says so.
		if object.Status.IsUnknown() {
			return cmp.Or(c.serves(), c.allReplicasReady(), cmp.Or(c.missingWorkers()...))
		}
		return cmp.Or(c.serves(), c.allReplicasReady(), c.reconciled())
	case object.MakesToken && c.serves() == nil:
		return c.tokenJobUnlessMade()
	}
	for _, pool := range c.Pools.OrZero() {
		if ref == pool.Ref {
			return c.awaitedOfPool(pool, object)
		}
		if slices.ContainsFunc(pool.TemplateJobs.OrZero(), func(job facts.Job) bool { return job.Ref == ref }) &&
			pool.Template.IsAbsent() {
			return c.template(pool)
		}
	}
	return nil
}

// awaitedOfPool returns what Helm's wait needs of a pool. That is its workers only if the wait counts them.
// Otherwise Cluster API just has to observe the new spec, which takes its templates and no token.
func (c *cluster) awaitedOfPool(pool *facts.Pool, object facts.Object) *cause.Need {
	if object.WaitsForReplicas || !object.Status.IsPresent() || pool.Deleting() {
		return c.poolReady(pool)
	}
	// Another provider's template is read only for a pool that is short.
	if pool.Template.IsUnknown() && !pool.Short() {
		return c.controllerOf(pool.Ref)
	}
	return cmp.Or(c.poolHeld(pool), c.controllerOf(pool.Ref))
}

// clusterBehindHook returns the cluster's need that explains why a hook of its chart does not end.
func (b *builder) clusterBehindHook(r *facts.Release, hook facts.Hook) *cause.Need {
	if r != b.Release || b.Tenant == nil || r.Failure.Is(facts.FailedInPreHook) {
		return nil
	}
	c := b.clusters[0]
	if api := c.serves(); api != nil || !hook.MakesToken {
		return api
	}
	return c.tokenJobUnlessMade()
}

// clusterBehindWait is for a wait that names nothing. The chart's pools and add-ons all need the cluster.
func (b *builder) clusterBehindWait(r *facts.Release) (needs []*cause.Need) {
	for _, c := range b.clustersOf(r) {
		if api := c.serves(); api != nil {
			needs = append(needs, api)
		} else {
			needs = append(needs, c.missingWorkers()...)
		}
	}
	return needs
}

// Followers returns the members that wait only for their cluster's API or workers, or only for such members.
func Followers(entry *facts.Entry, goals []cause.Goal) (followers []*facts.Release) {
	follows := map[*cause.Need]bool{}
	var check func(*cause.Need) bool
	check = func(need *cause.Need) bool {
		release, isRelease := Released.Of(need)
		if !isRelease {
			return slices.Contains(clusterAspects, need.Aspect)
		}
		if known, done := follows[need]; done {
			return known
		}
		follows[need] = false
		follows[need] = slices.Contains(entry.Members, release.Release) && len(need.Waits) > 0 &&
			!slices.ContainsFunc(need.Waits, func(wait cause.Wait) bool { return !check(wait.On) })
		return follows[need]
	}
	for _, goal := range goals {
		if release, isRelease := Released.Of(goal.Need); isRelease && check(goal.Need) {
			followers = append(followers, release.Release)
		}
	}
	return followers
}

var clusterAspects = []cause.Aspect{
	HasDatastore.Aspect, Serves.Aspect, ClusterGone.Aspect, Requested.Aspect, PoolReady.Aspect,
	Complete.Aspect, Joined.Aspect, MachineDeleted.Aspect,
}

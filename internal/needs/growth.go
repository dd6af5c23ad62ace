package needs

import (
	"fmt"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// What must hold for a cluster to get the workers that it will need.
var (
	// Scales is that the autoscaler asks for the workers that are needed now.
	Scales = Key[Demand]{Aspect: "Scales"}
	// Updated is that a pool's bootstrap template is the one that its chart describes.
	Updated = Key[*facts.Pool]{Aspect: "Updated"}
	// ClusterExists is for a Cluster that only pools speak of.
	ClusterExists = Key[*facts.Tenant]{Aspect: "ClusterExists"}
)

// Demand is workers that are needed, and that nobody has asked Cluster API for.
type Demand struct {
	Tenant *facts.Tenant
	// Pods wait for a Node. Those that the autoscaler declines come first.
	Pods []facts.PendingPod
	// Pool is below its minimum, or nil.
	Pool *facts.Pool
}

func (c *cluster) namedClusterExists() *cause.Need {
	if !c.Cluster.IsAbsent() {
		return unknown(c.b, ClusterExists, c.ClusterRef, c.Cluster.Reason())
	}
	pool := c.NamedBy[0]
	return unmet(c.b, ClusterExists, pool.Ref, c.Tenant, pool.Created, facts.NotFoundEvidence(c.ClusterRef))
}

func (c *cluster) addGrowthGoals() {
	if scales := c.scales(); scales != nil {
		demand, _ := Scales.Of(scales)
		c.b.goal(severityIf(demand.Pool != nil || c.Idle()), scales)
	}
	for _, pool := range c.Pools.OrZero() {
		if !pool.Deleting() && !pool.Ref.IsZero() {
			c.b.goal(report.Warning, c.updated(pool), c.couldCreate(pool))
		}
	}
}

func (c *cluster) scales() *cause.Need {
	return once(c.b, Scales, c.ClusterRef, func() *cause.Need {
		autoscaler, isFound := c.Autoscaler.Get()
		stopped := autoscaler.Problem != nil || c.Autoscaler.IsAbsent()
		demand := Demand{Tenant: c.Tenant, Pods: c.unservedPods(stopped)}
		pools := c.Pools.OrZero()
		if at := slices.IndexFunc(pools, (*facts.Pool).BelowMinimum); at >= 0 && (stopped || autoscaler.EnforcesMinimum) {
			demand.Pool = pools[at]
		}
		var evidence facts.Evidence
		var since time.Time
		switch {
		case demand.Pool != nil:
			evidence, since = demand.Pool.Ref.Field("spec.replicas",
				fmt.Sprint(demand.Pool.Wanted)).As("BelowMinimum"), c.boundsSet(demand.Pool)
		case len(demand.Pods) == 0:
			return nil
		case demand.Pods[0].Declined.IsPresent() && !stopped:
			evidence = demand.Pods[0].Declined.OrZero().Evidence()
		default:
			evidence = demand.Pods[0].Problem.Evidence[0]
		}
		for _, pod := range demand.Pods {
			since = facts.Earliest(since, pod.Created)
		}
		subject := c.ClusterRef
		if isFound {
			subject = autoscaler.Ref
		}
		// An autoscaler that has just started, or stopped, has not had its time yet.
		need := unmet(c.b, Scales, subject, demand, facts.Latest(since, autoscaler.ChangedAt()), evidence)
		c.b.blame(need, autoscaler.Problem)
		return need
	})
}

// unservedPods returns the Pods that wait for a worker in vain. While a pool grows, they wait for that.
func (c *cluster) unservedPods(autoscalerStopped bool) (unserved []facts.PendingPod) {
	if !c.WorkersSettled() {
		return nil
	}
	for _, pod := range c.PendingPods.OrZero() {
		switch {
		case pod.Declined.IsPresent():
			unserved = slices.Insert(unserved, 0, pod)
		// Beside workers that run, a Pod that fits nowhere is its owner's matter until the autoscaler has a say.
		case autoscalerStopped || c.Idle() && c.Autoscaler.IsPresent():
			unserved = append(unserved, pod)
		}
	}
	return unserved
}

// boundsSet is the last time that a pool's minimum may have been raised. An annotation has no generation.
func (c *cluster) boundsSet(pool *facts.Pool) time.Time {
	if r := c.b.ReleaseNamed(pool.Owner); r != nil && pool.Bounds.Written.IsZero() {
		return facts.Latest(pool.Created, r.Ready.Since)
	}
	return facts.Latest(pool.Created, pool.Bounds.Written)
}

func (c *cluster) updated(pool *facts.Pool) *cause.Need {
	template, exists := pool.Template.Get()
	jobs := pool.TemplateJobs.OrZero()
	if !exists || len(jobs) == 0 || jobs[0].Complete.IsTrue() || !jobs[0].Started.After(template.Created) {
		return nil
	}
	// A template with a replaced token is reported as that.
	if template.Config.OrZero().Token.Replaced {
		return nil
	}
	evidence := field("metadata.creationTimestamp", facts.Timestamp(template.Created)).As("TemplateOutdated")
	need := unmet(c.b, Updated, pool.TemplateRef, pool, jobs[0].Started, evidence)
	c.b.blame(need, jobs[0].Problem)
	return need
}

// couldCreate is what would stop the next Machine of a pool that lacks none today.
func (c *cluster) couldCreate(pool *facts.Pool) *cause.Need {
	if pool.Short() {
		return nil
	}
	// spec.paused holds only rollouts, unless the pool's size shows otherwise.
	if pool.PausedBy != "spec.paused" || len(pool.Workers) > pool.Wanted {
		if paused := c.pause(Pause{pool.Ref, pool.PausedBy}, pool.Created); paused != nil {
			return paused
		}
	}
	return c.infraTemplate(pool)
}

// infraTemplate goes by Cluster API's message only where the template itself is unread.
func (c *cluster) infraTemplate(pool *facts.Pool) *cause.Need {
	evidence := facts.NotFoundEvidence(pool.InfraTemplateRef)
	switch {
	case pool.InfraTemplate.IsUnknown() && pool.LacksInfraTemplate:
		evidence = pool.Ref.Field("status.conditions[ScalingUp]", pool.ScalingNote).As(evidence.Label)
	case !pool.InfraTemplate.IsAbsent():
		return nil
	}
	return unmet(c.b, HasInfraTemplate, pool.InfraTemplateRef, pool, facts.Latest(pool.Created, pool.ShortSince), evidence)
}

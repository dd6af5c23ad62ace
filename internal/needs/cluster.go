package needs

import (
	"cmp"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// What must hold of a Cluster.
var (
	ClusterGone = Key[*facts.Tenant]{Aspect: "ClusterGone"}
	Unpaused    = Key[Pause]{Aspect: "Unpaused"}
	// Requested is that someone has asked for a worker. It matters only to what needs a Node.
	Requested = Key[*facts.Tenant]{Aspect: "Requested"}
	// read is never unmet. It stands for a part of the cluster that no verdict can do without.
	read = Key[struct{}]{Aspect: "Read"}
)

// Pause is a Cluster or a pool that Cluster API is told to leave alone.
type Pause struct {
	Ref facts.Ref
	// By is the field that says so.
	By string
}

// cluster adds the needs of one tenant.
type cluster struct {
	*facts.Tenant
	b *builder
	// object is the Cluster, and plane its control plane. They are zero if absent or unread, but for the latter's name.
	object facts.Cluster
	plane  facts.ControlPlane
	// uses are the tokens that the tenant refuses.
	uses  []*TokenUse
	parts map[*facts.Pool][]*cause.Need
}

func newCluster(b *builder, tenant *facts.Tenant) *cluster {
	c := &cluster{Tenant: tenant, b: b, uses: RefusedTokens(tenant), parts: map[*facts.Pool][]*cause.Need{}}
	c.object, c.plane = tenant.Cluster.OrZero(), tenant.ControlPlane.OrZero()
	c.plane.Ref = c.object.ControlPlaneRef
	return c
}

func (c *cluster) addGoals() {
	b := c.b
	release := b.Release
	switch {
	case release != nil && release.Deleting():
		if !c.Deleting() {
			c.addTokenGoals()
		} else if top := b.tops[release.Ref]; top.IsUnmet() {
			// Helm's uninstall waits for the Cluster to go.
			top.WaitFor(c.gone())
		}
		return
	case c.Deleting():
		b.goal(report.Error, c.gone())
		return
	// The release says why it has not made the Cluster yet.
	case c.Cluster.IsAbsent() && !c.AwaitingEtcd.IsPresent() && len(c.NamedBy) == 0 && release != nil && !hasApplied(release):
		return
	}
	b.goal(report.Error, c.serves(), c.authenticates(), c.accepted())
	b.goal(severityIf(!c.WorkersSettled()), c.infrastructure(), c.unpaused())
	for _, pool := range c.Pools.OrZero() {
		c.addPoolGoals(pool)
	}
	b.goal(report.Warning, c.followsClass())
	if !c.serves().IsUnmet() && len(c.NamedBy) == 0 {
		c.addServingGoals()
	}
	c.addControllerGoals()
}

// addServingGoals are those that mean nothing while the control plane is down.
func (c *cluster) addServingGoals() {
	b := c.b
	for _, machine := range c.ControlPlaneMachines {
		if machine.Deleting() {
			b.goal(report.Error, c.machineDeleted(machine))
		}
	}
	b.goal(report.Warning, c.allReplicasReady(), c.maintained(), c.connected(), c.poolsRead())
	c.addJoiningGoals()
	c.addGrowthGoals()
	c.addServiceGoals()
	// While the autoscaler is down, only the tenant's Pods can show that no worker is needed.
	if mayBeNeeded := c.Autoscaler.OrZero().Problem != nil && c.PendingPods.IsUnknown(); c.scales() == nil && !mayBeNeeded {
		b.goal(report.Info, c.requested())
	}
	unread := func(reason string) { b.goal(report.Warning, unknown(b, read, c.ClusterRef, reason)) }
	if c.Cluster.IsUnknown() {
		unread(c.Cluster.Reason())
	}
	if !c.Nodes.IsPresent() {
		unread(c.Nodes.Reason())
	}
	if !c.MembersListed {
		unread("the list of its add-ons is incomplete")
	}
}

func hasApplied(r *facts.Release) bool {
	return r.Settled() || r.Failure.Is(facts.FailedWaiting, facts.FailedInPostHook)
}

// severityIf is a warning for what holds nothing up today.
func severityIf(blocks bool) report.Severity {
	if blocks {
		return report.Error
	}
	return report.Warning
}

func (c *cluster) gone() *cause.Need {
	return once(c.b, ClusterGone, c.ClusterRef, func() *cause.Need {
		at := c.object.DeletedAt
		need := unmet(c.b, ClusterGone, c.ClusterRef, c.Tenant, facts.Latest(at, c.slowestDeletion()), deletionEvidence(at))
		need.WaitFor(c.controllerBehind(c.ClusterRef, need.Since))
		for _, machine := range c.Leaving() {
			need.WaitFor(c.hold(machine))
		}
		need.WaitFor(c.clusterHold())
		return need
	})
}

func (c *cluster) unpaused() *cause.Need {
	return c.pause(Pause{c.ClusterRef, c.object.PausedBy}, facts.Latest(c.object.Created, c.object.PausedSince))
}

func (c *cluster) pause(pause Pause, since time.Time) *cause.Need {
	if pause.By == "" {
		return nil
	}
	return unmetOnce(c.b, Unpaused, pause.Ref, pause, since, field(pause.By, "set").As("Paused"))
}

// reconciled returns what keeps Cluster API from acting on the Machines, or nil. Only if it is nil is a Machine at fault.
func (c *cluster) reconciled() *cause.Need {
	if c.Cluster.IsUnknown() {
		return unknown(c.b, read, c.ClusterRef, c.Cluster.Reason())
	}
	return cmp.Or(c.serves(), c.unpaused(), c.provisioned())
}

func (c *cluster) poolsRead() *cause.Need {
	if !c.Pools.IsUnknown() {
		return nil
	}
	return once(c.b, read, c.ClusterRef, func() *cause.Need { return unknown(c.b, read, c.ClusterRef, c.Pools.Reason()) })
}

func (c *cluster) requested() *cause.Need {
	if !c.Idle() {
		return nil
	}
	if needed := c.scales(); needed != nil {
		return needed
	}
	evidence := facts.Evidence{Label: "ZeroReplicas"}
	if pools := c.Pools.OrZero(); len(pools) > 0 {
		evidence.Object, evidence.Field, evidence.Message = pools[0].Ref, "spec.replicas", "0"
	}
	return unmetOnce(c.b, Requested, c.ClusterRef, c.Tenant, c.object.Created, evidence)
}

// missingWorkers returns every need that keeps a pool from being as it should.
func (c *cluster) missingWorkers() (needs []*cause.Need) {
	if unread := c.poolsRead(); unread != nil {
		return []*cause.Need{unread}
	}
	for _, pool := range c.Pools.OrZero() {
		needs = append(needs, c.partsOf(pool)...)
	}
	return needs
}

// firstNode returns what a tenant without a Ready Node waits for. Any one Node would do, so where some have
// registered, it does not wait for the workers that are further behind.
func (c *cluster) firstNode() []*cause.Need {
	if nobodyAsked := c.requested(); nobodyAsked != nil {
		return []*cause.Need{nobodyAsked}
	}
	all := c.missingWorkers()
	registered := facts.Filter(all, func(need *cause.Need) bool {
		group, isGroup := Joined.Of(need)
		return isGroup && !group.Oldest().NeedsToken()
	})
	if len(registered) > 0 {
		return registered
	}
	return all
}

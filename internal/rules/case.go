package rules

import (
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/shell"
	"cozy-diagnose/internal/waits"
)

// Case is all that a check may look at.
type Case struct {
	*facts.Entry
	Now        time.Time
	StuckAfter time.Duration
	Loops      *Loops
	Shell      shell.Commands
}

// Stuck reports whether something that began then has taken too long.
func (c *Case) Stuck(since time.Time) bool { return max(0, c.Now.Sub(since)) >= c.StuckAfter }

// Loops are the cycles of the waits-for graph, by what they run through.
type Loops struct {
	dependsOn, withoutHooks *waits.Cycles
	behindHook              map[facts.Ref][]hookLoop
}

// hookLoop is a cycle through a hook that its release runs only after the wait.
type hookLoop struct {
	owner *facts.Release
	hook  facts.Hook
	cycle waits.Cycle
}

// FindLoops searches the one graph of all entries.
func FindLoops(entries []*facts.Entry) *Loops {
	graph := waits.Build(entries)
	loops := &Loops{
		dependsOn:    graph.Cycles(report.DependsOn),
		withoutHooks: graph.Cycles(report.DependsOn, report.HelmWait, report.Needs),
		behindHook:   map[facts.Ref][]hookLoop{},
	}
	all := graph.Cycles(report.DependsOn, report.HelmWait, report.Needs, report.AfterWait)
	// The members of a large tangle share one cycle, which is recorded once.
	recorded := map[*waits.Edge]bool{}
	for _, entry := range entries {
		for _, release := range entry.Releases() {
			for _, hook := range release.HooksBehindWait() {
				if cycle := all.Through(hook.Ref); cycle != nil && !recorded[cycle[0]] {
					recorded[cycle[0]] = true
					loops.addHookLoop(hookLoop{release, hook, cycle.StartingAt(release.Ref)})
				}
			}
		}
	}
	return loops
}

func (l *Loops) addHookLoop(loop hookLoop) {
	for _, edge := range loop.cycle {
		l.behindHook[edge.From] = append(l.behindHook[edge.From], loop)
	}
}

// deadlocked reports whether a cycle runs through the entry's own token hook.
func (c *Case) deadlocked() bool {
	return slices.ContainsFunc(c.Loops.behindHook[c.Release.Ref], func(loop hookLoop) bool { return loop.owner == c.Release && loop.hook.MakesToken })
}

// controlPlaneDown reports whether the chain is known to break before any worker could matter.
func (c *Case) controlPlaneDown() bool {
	_, down := c.controlPlaneTrouble()
	return down
}

// chain returns the tenant when its workers are worth judging, and nil otherwise.
func (c *Case) chain() *facts.Tenant {
	t := c.Tenant
	if t == nil || t.Cluster.IsAbsent() || t.Deleting() || t.AwaitingEtcd.IsPresent() || c.controlPlaneDown() {
		return nil
	}
	return t
}

// controlPlaneUp is stricter than "not down": something has to show it.
func (c *Case) controlPlaneUp() bool {
	t := c.chain()
	if t == nil || !t.Kubeconfig.IsPresent() && !t.HasReadyNode() {
		return false
	}
	return t.Nodes.IsPresent() || t.ControlPlane.OrZero().Ready || t.Cluster.OrZero().ControlPlaneReady.IsTrue()
}

// reconciled reports whether Cluster API is known to be at work, so that its silence means something.
func (c *Case) reconciled() bool {
	cluster, read := c.Tenant.Cluster.Get()
	return read && cluster.PausedBy == "" && c.controlPlaneUp()
}

// onChain makes a check that runs only for a tenant whose workers are worth judging.
func onChain(check func(*Case, *facts.Tenant) []Observation) func(*Case) []Observation {
	return func(c *Case) []Observation {
		if tenant := c.chain(); tenant != nil {
			return check(c, tenant)
		}
		return nil
	}
}

// perRelease makes a check that runs for each unsettled release of the entry. Members that share a fault report it once.
func perRelease(check func(*Case, *facts.Release) []Observation) func(*Case) []Observation {
	return func(c *Case) (all []Observation) {
		for _, release := range c.Releases() {
			if release.Settled() || release.Deleting() || release.Undecodable {
				continue
			}
			for _, o := range check(c, release) {
				if !slices.ContainsFunc(all, func(seen Observation) bool { return seen.Subject == o.Subject }) {
					all = append(all, o)
				}
			}
		}
		return all
	}
}

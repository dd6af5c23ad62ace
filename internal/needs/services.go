package needs

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Delivered is that something works which the platform owes a cluster that is up.
var Delivered = Key[facts.ServiceFault]{Aspect: "Delivered"}

func (c *cluster) addServiceGoals() {
	// Nothing in the tenant could run before its first Node was Ready.
	var upSince time.Time
	for _, node := range c.Nodes.OrZero() {
		if node.Ready.IsTrue() {
			upSince = facts.Earliest(upSince, node.Ready.Since)
		}
	}
	for _, fault := range c.ServiceFaults {
		isReported := fault.Has(func(p *facts.Problem) bool { return c.b.hasProblem[p.Object] })
		if isReported || fault.Service == facts.Addons && c.followsFromWorkers(fault.Problem) {
			continue
		}
		since := fault.Began()
		// What was deleted or stopped is not on its way, though nothing may say since when.
		if fault.Has(func(p *facts.Problem) bool { return p.IsMissing() || p.Is(facts.ReasonScaledToZero) }) {
			since = cmp.Or(since, c.object.Created)
		}
		if fault.Object.ClusterID == c.ClusterID && !since.IsZero() {
			since = facts.Latest(since, upSince)
		}
		need := unmet(c.b, Delivered, fault.Object, fault, since, facts.Evidence{})
		c.b.blame(need, fault.Problem)
		c.b.goal(report.Warning, need)
	}
}

// followsFromWorkers reports whether workers that are tainted, missing, down or leaving can explain a workload's problem.
func (c *cluster) followsFromWorkers(p *facts.Problem) bool {
	lacksNode := p.Has(func(each *facts.Problem) bool {
		return each.Object.Kind == "Node" || each.Is(facts.ReasonUnschedulable)
	})
	if !c.WorkersSettled() {
		return lacksNode || !p.IsDown() || p.WorstRank() == facts.Starting
	}
	return lacksNode && slices.ContainsFunc(c.ServiceFaults, func(f facts.ServiceFault) bool {
		return f.Service == facts.Scheduling
	})
}

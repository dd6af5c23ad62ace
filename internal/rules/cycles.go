package rules

import (
	"fmt"
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/waits"
)

// firstLoop makes a check that tells an entry's first cycle, however many of its releases are on it.
func firstLoop(find func(*Case, *facts.Release) waits.Cycle, explain func(*Case, *Observation)) func(*Case) []Observation {
	return func(c *Case) []Observation {
		for _, r := range c.Releases() {
			cycle := find(c, r)
			if cycle == nil {
				continue
			}
			const shown = 6
			names := []string{cycle[0].From.Name}
			for _, edge := range cycle[:min(len(cycle), shown)] {
				names = append(names, edge.To.Name)
			}
			if len(cycle) > shown {
				names = append(names, fmt.Sprintf("… (%d in all)", len(cycle)))
			}
			o := fault(r.Ref, unsettledSince(r), "%s.", strings.Join(names, " → "))
			o.Cycle = cycle
			o.saw(cycle[0].Witness, cycle[0].Field, cycle[0].Observed)
			explain(c, &o)
			return one(o)
		}
		return nil
	}
}

var dependencyCycle = Rule{
	Code:      "DependencyCycle",
	Meaning:   "`dependsOn` alone forms a loop, so none of its releases can start.",
	Detection: "The waits-for graph has a cycle of `dependsOn` edges between releases that are not Ready.",
	Action:    "Remove one of the loop's `dependsOn` entries.",
	Check: firstLoop(
		func(c *Case, r *facts.Release) waits.Cycle { return c.Loops.dependsOn.Through(r.Ref) },
		func(c *Case, o *Observation) {
			edge := o.Cycle[0]
			o.Summary = "dependsOn forms a loop: " + o.Summary
			o.next(fmt.Sprintf("Remove one edge, such as %s from spec.dependsOn of %s.%s", edge.To.Name, edge.From.Path(), c.editHint()), "")
		},
	),
}

var waitCycle = Rule{
	Code:      "WaitCycle",
	Meaning:   "A loop runs through Helm's wait, as when a parent waits for a child release that depends on the parent.",
	Detection: "The waits-for graph has a cycle with at least one edge from a release to an object in its manifest.",
	Action:    "Remove the child's `dependsOn`, or set `disableWait` on the parent.",
	Check: firstLoop(
		func(c *Case, r *facts.Release) waits.Cycle {
			if c.Loops.dependsOn.Through(r.Ref) != nil {
				return nil
			}
			return c.Loops.withoutHooks.Through(r.Ref)
		},
		func(c *Case, o *Observation) {
			o.Summary = "These wait for each other through Helm's wait: " + o.Summary
			if at := slices.IndexFunc(o.Cycle, func(edge *waits.Edge) bool { return edge.Kind == report.HelmWait }); at >= 0 {
				parent := o.Cycle[at].From
				o.next(fmt.Sprintf("Stop %s from waiting for its objects.%s", parent.Name, c.editHint()),
					c.disableWait(parent))
			}
			if at := slices.IndexFunc(o.Cycle, func(edge *waits.Edge) bool { return edge.Kind == report.DependsOn }); at >= 0 {
				o.next(fmt.Sprintf("Or remove %s from spec.dependsOn of %s.", o.Cycle[at].To.Name, o.Cycle[at].From.Path()), "")
			}
		},
	),
}

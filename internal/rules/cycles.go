package rules

import (
	"fmt"
	"strings"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
)

// explainLoop returns the loop as a chain of names.
func explainLoop(f *Finding, loop *cause.Loop) string {
	const shown = 6
	names := []string{loop.Edges[0].From.Object.Name}
	for _, edge := range loop.Edges[:min(len(loop.Edges), shown)] {
		names = append(names, edge.On.Object.Name)
	}
	if len(loop.Edges) > shown {
		names = append(names, fmt.Sprintf("… (%d in all)", len(loop.Edges)))
	}
	chain := strings.Join(names, " → ")
	f.quote(loop.Edges[0].Evidence)
	f.Cause = report.Cause{Object: ObjectOf(loop.Edges[0].From.Object), Message: chain}
	return chain
}

func firstEdge(loop *cause.Loop, kind report.EdgeKind) (cause.Edge, bool) {
	return facts.Find(loop.Edges, func(edge cause.Edge) bool { return edge.Kind == kind }).Get()
}

// removeDependency adds the step that takes one dependsOn out of a loop.
func removeDependency(f *Finding, lead string, loop *cause.Loop) {
	edge, found := firstEdge(loop, report.DependsOn)
	if !found {
		return
	}
	step := fmt.Sprintf("%s %s from the dependencies of %s.", lead, edge.On.Object.Name, edge.From.Object.Path())
	if release, is := needs.Released.Of(edge.From); is {
		f.Edit(step, release.Release, "")
		return
	}
	f.Next(step, "")
}

var dependencyCycle = Rule{
	Code:      "DependencyCycle",
	Headline:  "its dependencies form a loop",
	Meaning:   "`dependsOn` alone forms a loop, so none of its releases can start.",
	Detection: "The waits-for graph has a cycle of `dependsOn` edges between releases that are not Ready.",
	Action:    "Remove one of the loop's `dependsOn` entries.",
	Case: onLoop(report.DependsOn, func(f *Finding, loop *cause.Loop) {
		f.Say("dependsOn forms a loop: %s.", explainLoop(f, loop))
		removeDependency(f, "Break the loop anywhere. For example, remove", loop)
	}),
}

var waitCycle = Rule{
	Code:      "WaitCycle",
	Headline:  "it is in a loop of waits",
	Meaning:   "A loop runs through Helm's wait, as when a parent waits for a child release that depends on the parent.",
	Detection: "The waits-for graph has a cycle with at least one edge from a release to an object in its manifest.",
	Action:    "Remove the child's `dependsOn`, or set `disableWait` on the parent.",
	Case: onLoop(report.HelmWait, func(f *Finding, loop *cause.Loop) {
		f.Say("These wait for each other through Helm's wait: %s.", explainLoop(f, loop))
		if edge, found := firstEdge(loop, report.HelmWait); found {
			parent, _ := needs.Released.Of(edge.From)
			turnWaitOff(f, fmt.Sprintf("Stop %s from waiting for its objects.", parent.Ref.Name), parent.Release)
		}
		removeDependency(f, "Or remove", loop)
	}),
}

func turnWaitOff(f *Finding, description string, r *facts.Release) {
	if r.Running != "" {
		description += " The attempt that is running still waits out its timeout."
	}
	f.Edit(description, r, disableWait)
}

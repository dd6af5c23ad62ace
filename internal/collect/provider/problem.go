package provider

import (
	"cmp"
	"fmt"

	"cozy-diagnose/internal/facts"
)

// newProblem returns the problem that the evidence states. It has no rank, so it keeps its place among the causes.
func newProblem(evidence facts.Evidence, format string, arguments ...any) *facts.Problem {
	return &facts.Problem{
		Object: evidence.Object, Reason: cmp.Or(evidence.Label, evidence.Reason), Evidence: []facts.Evidence{evidence},
		Summary: fmt.Sprintf(format, arguments...),
	}
}

// addStep adds a step whose command, if it has one, runs in the target's namespace.
func addStep(p *facts.Problem, description string, target facts.Ref, kubectl ...string) {
	p.Steps = append(p.Steps, facts.Step{Description: description, Kubectl: kubectl, Target: target})
}

func addDescribe(p *facts.Problem, ref facts.Ref) {
	addStep(p, "Read its conditions and Events.", ref, ref.Describe()...)
}

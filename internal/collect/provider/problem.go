package provider

import (
	"cmp"
	"fmt"
	"strings"

	"cozy-diagnose/internal/facts"
)

// newProblem returns the problem that the evidence states. It has no rank, so it keeps its place among the causes.
func newProblem(evidence facts.Evidence, format string, arguments ...any) *facts.Problem {
	return &facts.Problem{
		Object: evidence.Object, Reason: cmp.Or(evidence.Label, evidence.Reason), Evidence: []facts.Evidence{evidence},
		Summary: fmt.Sprintf(format, arguments...),
	}
}

func addVirtctl(p *facts.Problem, description string, vm facts.Ref, verb ...string) {
	p.Steps = append(p.Steps, facts.Step{
		Description: description, Tool: "virtctl", Kubectl: append(verb, vm.Name), Target: vm,
	})
}

// quoted returns the problem of an object in its own words, with the first remedy that those call for.
func quoted(ref facts.Ref, evidence facts.Evidence, remedies ...remedy) *facts.Problem {
	evidence.Object = cmp.Or(evidence.Object, ref)
	message := strings.TrimSpace(cmp.Or(evidence.Message, evidence.Reason))
	p := newProblem(evidence, "%s: %s.", ref, message)
	switch isValue := evidence.Reason == "" && strings.Count(message, " ") <= 1; {
	case message == "":
		p.Summary = ref.String() + " gives no reason."
	case isValue && evidence.Object == ref && strings.HasPrefix(evidence.Field, "status"):
		p.Summary = fmt.Sprintf("The %s of %s is %s.", evidence.Field, ref, message)
	}
	for _, known := range remedies {
		if known.wording.MatchString(p.Reason + ": " + message) {
			p.StepAt(ref, known.step, known.kubectl...)
			break
		}
	}
	return p
}

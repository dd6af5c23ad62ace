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

// addStep adds a step whose command, if it has one, runs in the target's namespace.
func addStep(p *facts.Problem, description string, target facts.Ref, kubectl ...string) {
	p.Steps = append(p.Steps, facts.Step{Description: description, Kubectl: kubectl, Target: target})
}

func addDescribe(p *facts.Problem, ref facts.Ref) {
	addStep(p, "Read its conditions and Events.", ref, ref.Describe()...)
}

func addVirtctl(p *facts.Problem, description string, vm facts.Ref, verb ...string) {
	p.Steps = append(p.Steps, facts.Step{Description: description, Tool: "virtctl", Kubectl: append(verb, vm.Name), Target: vm})
}

func addCause(p, cause *facts.Problem) {
	if cause != nil {
		p.Causes = append(p.Causes, cause)
	}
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
			addStep(p, known.step, ref, known.kubectl...)
			break
		}
	}
	return p
}

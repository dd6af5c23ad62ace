package rules

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

// objectHasProblem is the one case for all of Kubernetes' own objects. Package kube has worded each already.
var objectHasProblem = on(needs.Works, func(f *Finding, p *facts.Problem) {
	f.Cause.Object = ObjectOf(p.Object)
	if f.lacksMessage() {
		f.Cause.Message = p.Summary
	}
	sayProblem(f, p)
	for _, step := range p.Steps {
		command := ""
		if step.Tool != "" {
			command = f.Shell.Run(step.Tool, step.Target.Namespace, step.Kubectl...)
		} else if len(step.Kubectl) > 0 {
			command = f.Kubectl(step.Target, step.Kubectl...)
		}
		f.Next(step.Description, command)
	}
})

func sayProblem(f *Finding, p *facts.Problem) {
	f.Say("%s", p.Summary)
	for _, evidence := range p.Evidence {
		f.quote(evidence)
	}
}

func jobState(job facts.Job) string {
	switch {
	case job.Failed.IsTrue():
		return facts.Explain("failed", job.Failed.Text())
	case job.Complete.IsTrue():
		return "completed"
	case job.CannotStart():
		return "cannot start"
	}
	return "is still running"
}

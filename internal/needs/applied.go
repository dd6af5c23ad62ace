package needs

import (
	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// StillWorks is that an object which Helm has finished with still works.
var StillWorks = Key[Fault]{Aspect: "StillWorks"}

// Fault is an object that is at fault, and that Flux does not wait for.
type Fault struct {
	*facts.Problem
	Of *facts.Release
}

func (b *builder) addFaults(r *facts.Release) {
	for _, p := range r.Faults {
		// One that a part of the cluster stands on is in the graph already, under that part's code.
		if !b.hasProblem[p.Object] {
			b.goal(report.Warning, b.stillWorks(r, p))
		}
	}
}

func (b *builder) stillWorks(r *facts.Release, p *facts.Problem) *cause.Need {
	need := unmet(b, StillWorks, p.Object, Fault{p, r}, p.Began(), facts.Evidence{})
	if api := b.clusterBehindObject(r, facts.Object{Ref: p.Object, Problem: p}); api != nil {
		need.WaitFor(api)
	} else {
		need.WaitFor(b.problem(p, nil))
	}
	return need
}

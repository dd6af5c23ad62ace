package needs

import (
	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// StillAvailable is that an object which Helm has finished with still works.
var StillAvailable = Key[Broken]{Aspect: "StillAvailable"}

// Broken is an object that is at fault, and that Flux does not wait for.
type Broken struct {
	*facts.Problem
	Of *facts.Release
}

func (b *builder) addBroken(r *facts.Release) {
	for _, p := range r.Broken {
		// One that a part of the cluster stands on is in the graph already, under that part's code.
		if !b.hasProblem[p.Object] {
			b.goal(report.Warning, b.stillAvailable(r, p))
		}
	}
}

func (b *builder) stillAvailable(r *facts.Release, p *facts.Problem) *cause.Need {
	need := unmet(b, StillAvailable, p.Object, Broken{p, r}, p.Began(), facts.Evidence{})
	if api := b.clusterBehindObject(r, facts.Object{Ref: p.Object, Problem: p}); api != nil {
		need.WaitFor(api)
	} else {
		need.WaitFor(b.problem(p, nil))
	}
	return need
}

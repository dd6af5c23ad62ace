package needs

import (
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Works is that one of Kubernetes' own objects has no problem. It is a detail beneath whatever stands on the object.
var Works = Key[*facts.Problem]{Aspect: "Works", Detail: true}

// undated is for a detail, which has no clock unless that must outlive the retries of the need above it.
var undated time.Time

// blame has a need wait for those of the problems that are not nil.
func (b *builder) blame(need *cause.Need, problems ...*facts.Problem) {
	for _, p := range problems {
		need.WaitFor(b.problem(p, nil))
	}
}

// problem turns a problem and its causes into details of the graph. explain, which may be nil, returns the needs of
// the rest of the graph that a problem follows from. Those take the place of its own causes.
func (b *builder) problem(p *facts.Problem, explain func(*facts.Problem) []*cause.Need) *cause.Need {
	if p == nil {
		return nil
	}
	need := unmet(b, Works, p.Object, p, p.Since, p.Statement())
	need.Rank = p.Rank
	if b.hasProblem == nil {
		b.hasProblem = map[facts.Ref]bool{}
	}
	b.hasProblem[p.Object] = true
	if explain != nil {
		if need.WaitFor(explain(p)...); len(need.Waits) > 0 {
			return need
		}
	}
	for _, each := range p.Causes {
		detail, because := b.problem(each, explain), "waits for "
		if each.IsMissing() {
			because = "needs "
		}
		need.Add(cause.Wait{
			On: detail, Kind: report.Needs, Because: because + each.Object.String(), Evidence: detail.Evidence,
		})
	}
	return need
}

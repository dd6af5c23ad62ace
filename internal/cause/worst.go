package cause

import "cmp"

// worstCause is the worst cause beneath another entry's need.
// It is worked out once for each component, so a chain of any length costs no more than its edges.
type worstCause struct {
	result  Result
	unknown *Need
}

// What a need can lead to, worst first.
const (
	leadsToFault = iota
	leadsToUnknown
	leadsToConsequence
	leadsToAwaited
	leadsNowhere
)

func (w worstCause) kind() int {
	switch {
	case w.unknown != nil:
		return leadsToUnknown
	case w.result.Need == nil:
		return leadsNowhere
	case !w.result.IsFault():
		return leadsToAwaited
	case w.result.Consequence:
		return leadsToConsequence
	}
	return leadsToFault
}

func (w worstCause) worseThan(other worstCause) bool {
	return cmp.Or(
		cmp.Compare(w.kind(), other.kind()), w.result.FaultAt.Compare(other.result.FaultAt),
		cmp.Compare(w.result.Order, other.result.Order), w.result.Path.compare(other.result.Path),
	) < 0
}

func (r *resolver) worstCauseOf(need *Need) worstCause { return r.worstCauses[r.all.of[need]] }

func (r *resolver) findWorstCauses() {
	for _, component := range r.all.deepestFirst {
		var worst worstCause
		consider := func(candidate worstCause) {
			if candidate.worseThan(worst) {
				worst = candidate
			}
		}
		for _, member := range component.members {
			for _, result := range r.resultsOf(member) {
				consider(worstCause{result: result})
			}
		}
		for _, member := range component.members {
			for _, wait := range member.Waits {
				if !wait.On.IsUnmet() && !wait.On.Detail {
					consider(worstCause{unknown: wait.On})
				} else if deeper := r.worstCauseOf(wait.On); deeper.kind() != leadsNowhere {
					deeper.result = deeper.result.reachedBy("", member.GaveUp)
					consider(deeper)
				}
			}
		}
		r.worstCauses[component] = worst
	}
}

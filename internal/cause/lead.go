package cause

import "cmp"

// lead is the one thing that an entry is told of another's need: the worst that lies beneath it.
// It is worked out once for each tangle, so a chain of any length costs no more than its edges.
type lead struct {
	told    Told
	unknown *Need
}

// The kinds of lead, worst first.
const (
	leadsToFault = iota
	leadsToUnknown
	leadsToAftermath
	leadsToAwaited
	leadsNowhere
)

func (l lead) kind() int {
	switch {
	case l.unknown != nil:
		return leadsToUnknown
	case l.told.Need == nil:
		return leadsNowhere
	case !l.told.IsFault():
		return leadsToAwaited
	case l.told.Aftermath:
		return leadsToAftermath
	}
	return leadsToFault
}

func (l lead) worseThan(other lead) bool {
	return cmp.Or(
		cmp.Compare(l.kind(), other.kind()), l.told.FaultAt.Compare(other.told.FaultAt),
		cmp.Compare(l.told.Rank, other.told.Rank), l.told.Trail.compare(other.told.Trail),
	) < 0
}

func (r *resolver) allTangles() *tangles { return r.tangles[len(r.tangles)-1] }

func (r *resolver) leadFrom(need *Need) lead { return r.leads[r.allTangles().of[need]] }

func (r *resolver) findLeads() {
	for _, tangle := range r.allTangles().deepestFirst {
		var worst lead
		consider := func(candidate lead) {
			if candidate.worseThan(worst) {
				worst = candidate
			}
		}
		for _, member := range tangle.members {
			for _, told := range r.toldOf(member) {
				consider(lead{told: told})
			}
		}
		for _, member := range tangle.members {
			for _, wait := range member.Waits {
				if !wait.On.IsUnmet() && !wait.On.Detail {
					consider(lead{unknown: wait.On})
				} else if deeper := r.leadFrom(wait.On); deeper.kind() != leadsNowhere {
					deeper.told = deeper.told.reachedBy("", member.GaveUp)
					consider(deeper)
				}
			}
		}
		r.leads[tangle] = worst
	}
}

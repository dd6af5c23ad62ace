package cause

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Outcome is what one entry's goals lead to. Every unmet goal adds to at least one of its lists.
type Outcome struct {
	// Faults are in the order of the report. One whose need has another owner is carried from that entry.
	Faults []Told
	// Awaited are not faults yet.
	Awaited []Told
	// Unknown are the needs that could not be read, and behind which the answer may lie.
	Unknown []*Need
}

type resolver struct {
	Clock
	judge Judge
	// tangles are by kind of loop. The last has every edge.
	tangles []*tangles
	told    map[*Need][]Told
	paths   paths
	leads   map[*tangle]lead
}

// Resolve walks from the goals of each entry. An entry's position is the Owner of its needs.
func Resolve(goals [][]Goal, judge Judge, clock Clock) []Outcome {
	r := &resolver{Clock: clock, judge: judge, paths: paths{}, told: map[*Need][]Told{}, leads: map[*tangle]lead{}}
	unmet := unmetBeneath(goals)
	for _, loop := range loopKinds {
		r.tangles = append(r.tangles, findTangles(unmet, loop.kind, loop.edges))
	}
	r.findLeads()
	outcomes := make([]Outcome, len(goals))
	for owner := range goals {
		if len(goals[owner]) > 0 {
			outcomes[owner] = r.resolve(owner, goals[owner])
		}
	}
	return outcomes
}

func unmetBeneath(goals [][]Goal) []*Need {
	var all []*Need
	seen := map[*Need]bool{}
	add := func(need *Need) {
		if need.IsUnmet() && !seen[need] {
			seen[need], all = true, append(all, need)
		}
	}
	for _, goal := range slices.Concat(goals...) {
		add(goal.Need)
	}
	for at := 0; at < len(all); at++ {
		for _, wait := range all[at].Waits {
			add(wait.On)
		}
	}
	return all
}

// walk is one entry's way through its own needs.
type walk struct {
	*resolver
	owner   int
	reached map[*Need]reach
	order   []*Need
}

// reach is the worst way in which a goal gets to a need.
type reach struct {
	severity report.Severity
	gaveUp   time.Time
}

func (r *resolver) resolve(owner int, goals []Goal) Outcome {
	w := &walk{resolver: r, owner: owner, reached: map[*Need]reach{}}
	for _, severity := range severities {
		for _, goal := range goals {
			if goal.Severity == severity && goal.Need != nil {
				w.visit(goal.Need, reach{severity: severity})
			}
		}
	}
	var outcome Outcome
	var own, carried []Told
	for _, need := range w.order {
		by := w.reached[need]
		var unknown *Need
		switch {
		case !need.IsUnmet():
			unknown = need
		case need.Owner == owner:
			for _, told := range r.toldOf(need) {
				own = append(own, told.reachedBy(by.severity, by.gaveUp))
			}
		default:
			if lead := r.leadFrom(need); lead.unknown != nil {
				unknown = lead.unknown
			} else if by.severity != report.Info && lead.kind() != leadsNowhere {
				carried = append(carried, lead.told.reachedBy(by.severity, by.gaveUp))
			}
		}
		if unknown != nil && !unknown.Detail && by.severity != report.Info && !slices.Contains(outcome.Unknown, unknown) {
			outcome.Unknown = append(outcome.Unknown, unknown)
		}
	}
	outcome.sort(owner, slices.Concat(own, carried))
	return outcome
}

func (w *walk) visit(need *Need, by reach) {
	before, seen := w.reached[need]
	if seen && (before.severity != by.severity || !by.gaveUp.After(before.gaveUp)) {
		return
	}
	if w.reached[need] = by; !seen {
		w.order = append(w.order, need)
	}
	if need.Owner != w.owner || !need.IsUnmet() {
		return
	}
	by.gaveUp = facts.Latest(by.gaveUp, need.GaveUp)
	for _, wait := range need.Waits {
		w.visit(wait.On, by)
	}
}

// sort parts the results into faults and what is awaited, each once and in the order of the report.
func (o *Outcome) sort(owner int, all []Told) {
	for _, told := range distinct(all) {
		if told.IsFault() {
			o.Faults = append(o.Faults, told)
		} else {
			o.Awaited = append(o.Awaited, told)
		}
	}
	isCause := func(t Told) bool { return t.Severity == report.Error && !t.Aftermath }
	hasOwnCause := slices.ContainsFunc(o.Faults, func(t Told) bool { return isCause(t) && t.Need.Owner == owner })
	// An entry's own cause comes before one that it carries.
	isLate := func(t Told) bool { return hasOwnCause && t.Need.Owner != owner }
	inOrder := func(a, b Told) int {
		return cmp.Or(
			cmp.Compare(slices.Index(severities, a.Severity), slices.Index(severities, b.Severity)),
			falseFirst(isLate(a), isLate(b)), cmp.Compare(a.Rank, b.Rank), falseFirst(a.Aftermath, b.Aftermath),
			a.Trail.compare(b.Trail),
		)
	}
	slices.SortStableFunc(o.Faults, inOrder)
	slices.SortStableFunc(o.Awaited, inOrder)
	o.Faults, o.Awaited = withinLimits(o.Faults), withinLimits(o.Awaited)

	// A consequence that would come before its own cause, or stand in for an unread one, is left out.
	firstCause := slices.IndexFunc(o.Faults, isCause)
	if firstCause < 0 && len(o.Unknown) > 0 {
		firstCause = len(o.Faults)
	}
	if firstCause > 0 {
		before := slices.DeleteFunc(slices.Clone(o.Faults[:firstCause]), func(t Told) bool { return t.Aftermath })
		o.Faults = append(before, o.Faults[firstCause:]...)
	}
}

// distinct keeps the first result of each need, and of each loop from whichever member it is seen.
func distinct(all []Told) []Told {
	needs, loops := map[*Need]bool{}, map[*tangle]bool{}
	return slices.DeleteFunc(all, func(told Told) (isRepeated bool) {
		if told.tangle != nil {
			isRepeated, loops[told.tangle] = loops[told.tangle], true
		} else {
			isRepeated, needs[told.Need] = needs[told.Need], true
		}
		return isRepeated
	})
}

// withinLimits keeps the first results of each row that has a limit, and counts the rest in the last that it keeps.
func withinLimits(sorted []Told) (kept []Told) {
	count, last := map[int]int{}, map[int]int{}
	for _, told := range sorted {
		if count[told.Rank]++; told.Limit > 0 && count[told.Rank] > told.Limit {
			kept[last[told.Rank]].Omitted++
			continue
		}
		last[told.Rank], kept = len(kept), append(kept, told)
	}
	return kept
}

// severities are in the order of the report.
var severities = []report.Severity{report.Error, report.Warning, report.Info}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

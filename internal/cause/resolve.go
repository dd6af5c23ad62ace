package cause

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Outcome is what one entry's goals lead to. Every unmet goal adds to at least one of its lists.
type Outcome struct {
	// Faults are in the order of the report. One whose need has another owner is carried from that entry.
	Faults []Result
	// Awaited are not faults yet.
	Awaited []Result
	// Unknown are the needs that could not be read, and behind which the answer may lie.
	Unknown []*Need
}

type resolver struct {
	Clock
	policies Policies
	// all follows every edge. byLoopKind has the plainest kind first, and ends with all.
	all         *components
	byLoopKind  []*components
	results     map[*Need][]Result
	paths       paths
	worstCauses map[*component]worstCause
}

// Resolve walks from the goals of each entry. An entry's position is the Owner of its needs.
func Resolve(goals [][]Goal, policies Policies, clock Clock) []Outcome {
	r := &resolver{
		Clock: clock, policies: policies,
		paths: paths{}, results: map[*Need][]Result{}, worstCauses: map[*component]worstCause{},
	}
	roots := facts.MapSlice(slices.Concat(goals...), func(goal Goal) *Need { return goal.Need })
	r.all = findComponents(roots, report.AfterWait)
	unmet := slices.Collect(maps.Keys(r.all.of))
	r.byLoopKind = []*components{findComponents(unmet, report.DependsOn), findComponents(unmet, report.HelmWait), r.all}
	r.findWorstCauses()
	outcomes := make([]Outcome, len(goals))
	for owner := range goals {
		if len(goals[owner]) > 0 {
			outcomes[owner] = r.resolve(owner, goals[owner])
		}
	}
	return outcomes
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
	var own, carried []Result
	for _, need := range w.order {
		by := w.reached[need]
		var unknown *Need
		switch {
		case !need.IsUnmet():
			unknown = need
		case need.Owner == owner:
			for _, result := range r.resultsOf(need) {
				own = append(own, result.reachedBy(by.severity, by.gaveUp))
			}
		default:
			if worstCause := r.worstCauseOf(need); worstCause.unknown != nil {
				unknown = worstCause.unknown
			} else if by.severity != report.Info && worstCause.kind() != leadsNowhere {
				carried = append(carried, worstCause.result.reachedBy(by.severity, by.gaveUp))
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

// sort splits the results into faults and what is awaited, each once and in the order of the report.
func (o *Outcome) sort(owner int, all []Result) {
	for _, result := range distinct(all) {
		if result.IsFault() {
			o.Faults = append(o.Faults, result)
		} else {
			o.Awaited = append(o.Awaited, result)
		}
	}
	isCause := func(t Result) bool { return t.Severity == report.Error && !t.Consequence }
	hasOwnCause := slices.ContainsFunc(o.Faults, func(t Result) bool { return isCause(t) && t.Need.Owner == owner })
	// An entry's own cause comes before one that it carries.
	isLate := func(t Result) bool { return hasOwnCause && t.Need.Owner != owner }
	inOrder := func(a, b Result) int {
		return cmp.Or(
			cmp.Compare(slices.Index(severities, a.Severity), slices.Index(severities, b.Severity)),
			facts.FalseFirst(isLate(a), isLate(b)), cmp.Compare(a.Order, b.Order),
			facts.FalseFirst(a.Consequence, b.Consequence), a.Path.compare(b.Path),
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
		before := slices.DeleteFunc(slices.Clone(o.Faults[:firstCause]), func(t Result) bool { return t.Consequence })
		o.Faults = append(before, o.Faults[firstCause:]...)
	}
}

// distinct keeps the first result of each need, and of each loop from whichever member it is seen.
func distinct(all []Result) []Result {
	needs, loops := map[*Need]bool{}, map[*component]bool{}
	return slices.DeleteFunc(all, func(result Result) (isRepeated bool) {
		if result.component != nil {
			isRepeated, loops[result.component] = loops[result.component], true
		} else {
			isRepeated, needs[result.Need] = needs[result.Need], true
		}
		return isRepeated
	})
}

// withinLimits keeps the first results of each row that has a limit, and counts the rest in the last that it keeps.
func withinLimits(sorted []Result) (kept []Result) {
	count, last := map[int]int{}, map[int]int{}
	for _, result := range sorted {
		if count[result.Order]++; result.Limit > 0 && count[result.Order] > result.Limit {
			kept[last[result.Order]].Omitted++
			continue
		}
		last[result.Order], kept = len(kept), append(kept, result)
	}
	return kept
}

// severities are in the order of the report.
var severities = []report.Severity{report.Error, report.Warning, report.Info}

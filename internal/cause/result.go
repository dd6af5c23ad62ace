package cause

import (
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Timer says when --stuck-after applies.
type Timer uint8

const (
	// AtOnce is for what cannot heal by itself.
	AtOnce Timer = iota
	// WhenStuck is for what is normal for a while.
	WhenStuck
	// WhileRetried is AtOnce, unless something is still at work on the need.
	WhileRetried
)

// Policy is how the row that explains a need wants it treated.
type Policy struct {
	// Order orders findings, the lowest first.
	Order int
	Timer Timer
	// AlwaysReport has the need reported even when it only waits for another.
	AlwaysReport bool
	// Consequence keeps an AlwaysReport need from being the root cause while anything else is wrong or unread.
	Consequence bool
	// Limit is how many findings of this row an entry gets, or zero for all.
	Limit int
}

// Policies gives the policy for a need, or for the loop through it if that is not nil.
type Policies func(*Need, *Loop) Policy

type Clock struct {
	Now        time.Time
	StuckAfter time.Duration
	// Seen is when the objects were last known to look as they do. It times a need that nothing else dates.
	Seen time.Time
}

// Result is a need that the report speaks of: a fault, or something that becomes one at FaultAt.
type Result struct {
	Need *Need
	// Loop is set when the fault is a loop through Need.
	Loop *Loop
	// Path leads from Need down through its details to the deepest one.
	Path Path
	Policy
	Severity report.Severity
	// Since is when the trouble began, or zero if no object tells.
	Since time.Time
	// FaultAt is zero once it is a fault.
	FaultAt time.Time

	// Omitted counts the findings of the same row that were left out after this one.
	Omitted int
	// component identifies a loop, from whichever member it is seen.
	component *component
}

// IsFault reports whether its time is up.
func (r Result) IsFault() bool { return r.FaultAt.IsZero() }

// waitsForNothing ignores an unread detail, which hides only depth.
func waitsForNothing(need *Need) bool {
	return !slices.ContainsFunc(need.Waits, func(wait Wait) bool { return wait.On.IsUnmet() || !wait.On.Detail })
}

// resultsOf returns what there is to say of one need: the plainest loop that it is on, and its own fault.
func (r *resolver) resultsOf(need *Need) []Result {
	if result, done := r.results[need]; done {
		return result
	}
	var result []Result
	for _, components := range r.byLoopKind {
		if loop := components.through(need); loop != nil {
			policy, component := r.policies(loop.Edges[0].From, loop), components.of[need]
			result = []Result{{Need: need, Loop: loop, Policy: policy, Since: need.Since, component: component}}
			break
		}
	}
	if own, isReported := r.ownFault(need); isReported {
		// Whatever is still at work on a need cannot succeed while the need is on a loop.
		if len(result) > 0 && own.Path == nil {
			own.FaultAt = time.Time{}
		}
		result = append(result, own)
	}
	r.results[need] = result
	return result
}

func (r *resolver) ownFault(need *Need) (Result, bool) {
	if need.Detail {
		return Result{}, false
	}
	result := Result{Need: need, Path: r.paths.beneath(need), Policy: r.policies(need, nil), Since: need.Since}
	isEnd := result.Path != nil || waitsForNothing(need)
	if !isEnd && !result.AlwaysReport {
		return Result{}, false
	}
	result.Consequence = result.Consequence && !isEnd
	// A detail's clock can outlive the retries that keep its need young. That of a ranked one only orders it.
	for _, detail := range result.Path {
		if detail.Rank == 0 {
			result.Since = facts.Earliest(result.Since, detail.Since)
		}
	}
	faultAt := need.Until
	if result.Timer == WhenStuck || result.Timer == WhileRetried && need.Retried {
		began := facts.Earliest(result.Since, r.Now)
		if result.Since.IsZero() {
			began = facts.Earliest(r.Seen, r.Now)
		}
		faultAt = facts.Latest(faultAt, began.Add(r.StuckAfter))
	}
	if faultAt.After(r.Now) {
		result.FaultAt = faultAt
	}
	return result, true
}

// reachedBy gives a need the severity of its goal, and stops its timer beneath a controller that has given up on it.
func (r Result) reachedBy(severity report.Severity, gaveUp time.Time) Result {
	r.Severity = severity
	if severity == report.Info || !r.Since.IsZero() && !r.Since.After(gaveUp) {
		r.FaultAt = time.Time{}
	}
	return r
}

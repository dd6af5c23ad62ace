package cause

import (
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Timer says when --stuck-after applies.
type Timer uint8

// The timers.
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
	// Rank orders findings, the lowest first.
	Rank  int
	Timer Timer
	// OnPath has the need told even when it only waits for another.
	OnPath bool
	// Aftermath keeps an OnPath need from being the root cause while anything else is wrong or unread.
	Aftermath bool
	// Limit is how many findings of this row an entry gets, or zero for all.
	Limit int
}

// Judge gives the policy for every need and loop, whether or not a rule explains it.
type Judge interface {
	OfNeed(*Need) Policy
	OfLoop(*Loop) Policy
}

// Clock says how late it is.
type Clock struct {
	Now        time.Time
	StuckAfter time.Duration
	// Seen is when the objects were last known to look as they do. It times a need that nothing else dates.
	Seen time.Time
}

// Told is a need that the report speaks of: a fault, or something that becomes one at FaultAt.
type Told struct {
	Need *Need
	// Loop is set when the fault is a loop through Need.
	Loop *Loop
	// Trail leads from Need down through its details to the deepest one.
	Trail Path
	Policy
	Severity report.Severity
	// Since is when the trouble began, or zero if no object tells.
	Since time.Time
	// FaultAt is zero once it is a fault.
	FaultAt time.Time

	// Omitted counts the findings of the same row that were left out after this one.
	Omitted int
	// tangle identifies a loop, from whichever member it is seen.
	tangle *tangle
}

// IsFault reports whether its time is up.
func (t Told) IsFault() bool { return t.FaultAt.IsZero() }

// holdsUp reports whether the answer may lie at the other end of the wait. An unread detail hides only detail.
func holdsUp(wait Wait) bool { return wait.On.IsUnmet() || !wait.On.Detail }

func waitsForNothing(need *Need) bool {
	for _, wait := range need.Waits {
		if holdsUp(wait) {
			return false
		}
	}
	return true
}

// toldOf returns what there is to say of one need: the plainest loop that it is on, and its own fault.
func (r *resolver) toldOf(need *Need) []Told {
	if told, done := r.told[need]; done {
		return told
	}
	var told []Told
	for _, tangles := range r.tangles {
		if loop := tangles.through(need); loop != nil {
			told = append(told, Told{Need: need, Loop: loop, Policy: r.judge.OfLoop(loop), Since: need.Since, tangle: tangles.of[need]})
			break
		}
	}
	if own, isTold := r.ownFault(need); isTold {
		// Whatever is still at work on a need cannot succeed while the need is on a loop.
		if len(told) > 0 && own.Trail == nil {
			own.FaultAt = time.Time{}
		}
		told = append(told, own)
	}
	r.told[need] = told
	return told
}

func (r *resolver) ownFault(need *Need) (Told, bool) {
	if need.Detail {
		return Told{}, false
	}
	told := Told{Need: need, Trail: r.paths.beneath(need), Policy: r.judge.OfNeed(need), Since: need.Since}
	isEnd := told.Trail != nil || waitsForNothing(need)
	if !isEnd && !told.OnPath {
		return Told{}, false
	}
	told.Aftermath = told.Aftermath && !isEnd
	// A detail's clock can outlive the retries that keep its need young. That of a ranked one only orders it.
	for _, detail := range told.Trail {
		if detail.Rank == 0 {
			told.Since = facts.Earliest(told.Since, detail.Since)
		}
	}
	faultAt := need.Until
	if told.Timer == WhenStuck || told.Timer == WhileRetried && need.Retried {
		began := facts.Earliest(told.Since, r.Now)
		if told.Since.IsZero() {
			began = facts.Earliest(r.Seen, r.Now)
		}
		faultAt = facts.Latest(faultAt, began.Add(r.StuckAfter))
	}
	if faultAt.After(r.Now) {
		told.FaultAt = faultAt
	}
	return told, true
}

// reachedBy gives a need the severity of its goal, and stops its timer beneath a controller that has given up on it.
func (t Told) reachedBy(severity report.Severity, gaveUp time.Time) Told {
	t.Severity = severity
	if severity == report.Info || !t.Since.IsZero() && !t.Since.After(gaveUp) {
		t.FaultAt = time.Time{}
	}
	return t
}

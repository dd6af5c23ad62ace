package metrics

import (
	"maps"
	"regexp"
	"slices"

	"cozy-diagnose/internal/report"
)

// status is what labels an entry's release_status series.
type status struct {
	verdict   report.Verdict
	rootCause report.Code
}

// state is all that is kept of an entry between passes. It holds no message.
type state struct {
	status
	// stuckSince is in Unix seconds, or zero.
	stuckSince int64
	workers    *report.Workers
	// cause is the root cause's, without its message.
	cause report.Cause
	// earlier are other faults of earlier passes, which no pass has yet shown to be cured.
	earlier []status
}

// oneWord keeps free text out of a label, since any operator may have written a reason.
var oneWord = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{0,63}$`)

func stateOf(release *report.Release) state {
	s := state{status: status{release.Verdict, release.RootCause}}
	if release.StuckSince != nil {
		s.stuckSince = release.StuckSince.Unix()
	}
	if release.RootCause != "" && len(release.Findings) > 0 {
		s.cause = report.Cause{Object: release.Findings[0].Cause.Object, Reason: release.Findings[0].Cause.Reason}
		if !oneWord.MatchString(s.cause.Reason) {
			s.cause.Reason = "Other"
		}
	}
	if release.Tenant != nil {
		s.workers = release.Tenant.Workers
	}
	return s
}

// after returns the entry's next state. A pass with a failed read can add a fault, but cannot end one.
func (s state) after(release *report.Release) state {
	next := stateOf(release)
	wasRead := release.Verdict != report.Unknown && len(release.FailedReads()) == 0
	if wasRead || s.rootCause == "" {
		return next
	}
	if next.rootCause == "" {
		return s
	}
	faults := append(slices.Clone(s.earlier), s.status)
	next.earlier = slices.DeleteFunc(faults, func(fault status) bool { return fault == next.status })
	return next
}

// statesAfter applies a report. An entry that an incomplete one lacks may not be gone, so it stays.
func statesAfter(before map[report.Entry]state, r *report.Report) map[report.Entry]state {
	states := make(map[report.Entry]state, len(r.Releases))
	if r.Incomplete {
		maps.Copy(states, before)
	}
	for release := range r.All {
		id := release.Entry()
		states[id] = before[id].after(release)
	}
	return states
}

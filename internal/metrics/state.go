package metrics

import (
	"maps"

	"cozy-diagnose/internal/report"
)

// identity tells entries apart. A Kustomization and its HelmRelease often share namespace and name.
type identity struct{ namespace, name, kind string }

// state is all that is kept of an entry between passes. It holds no message.
type state struct {
	verdict   report.Verdict
	rootCause report.Code
	// stuckSince is in Unix seconds, or zero.
	stuckSince int64
	workers    *report.Workers
	// held says that this is the state of an earlier pass, kept against a doubtful one.
	held bool
}

func stateOf(release *report.Release) state {
	s := state{verdict: release.Verdict, rootCause: release.RootCause}
	if release.StuckSince != nil {
		s.stuckSince = release.StuckSince.Unix()
	}
	if release.Tenant != nil {
		s.workers = release.Tenant.Workers
	}
	return s
}

// statesAfter applies a report. What could not be read has not recovered, so it must not resolve an alert.
func statesAfter(before map[identity]state, r *report.Report) map[identity]state {
	states := make(map[identity]state, len(r.Releases))
	if r.Incomplete {
		maps.Copy(states, before)
	}
	for i := range r.Releases {
		release := &r.Releases[i]
		id := identity{release.Namespace, release.Name, release.Kind}
		old, known := before[id]
		eased := known && old.rootCause != "" && !release.Verdict.AtLeast(old.verdict)
		// An outage may have begun in mid-pass. If so the next pass fails, and this one's word would stand throughout.
		if doubtful := len(release.Unread)+len(r.Unread) > 0; eased && doubtful && !old.held {
			old.held = true
			states[id] = old
		} else {
			states[id] = stateOf(release)
		}
	}
	return states
}

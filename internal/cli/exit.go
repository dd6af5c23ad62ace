package cli

import (
	"slices"

	"cozy-diagnose/internal/report"
)

const (
	exitHealthy   = 0
	exitBroken    = 1
	exitCannotRun = 2
	exitUndecided = 3
)

// exitRanks orders the statuses from the mildest.
var exitRanks = []int{exitHealthy, exitUndecided, exitBroken, exitCannotRun}

func worse(a, b int) int {
	return exitRanks[max(slices.Index(exitRanks, a), slices.Index(exitRanks, b))]
}

func (o *options) exitStatus(r *report.Report) int {
	status := exitHealthy
	if r.Incomplete {
		status = o.statusOfVerdict(report.Unknown)
	}
	for release := range r.All {
		status = worse(status, o.statusOf(release))
	}
	return status
}

func (o *options) statusOf(release *report.Release) int {
	switch {
	case release.Fix.Unsuccessful():
		return exitCannotRun
	case o.fix && o.waits && release.Tenant != nil && !release.Tenant.Workers.AllJoined():
		return exitBroken
	case release.Fix.Verified:
		return exitHealthy
	// What --wait was asked to see has happened. Add-ons may still be starting.
	case o.waits && release.Verdict == report.Progressing && recovered(release):
		return exitHealthy
	}
	return o.statusOfVerdict(release.Verdict)
}

// statusOfLoss is for a release that was deleted while --wait followed it, and so will never recover.
func (o *options) statusOfLoss() int {
	if o.fix {
		return exitBroken
	}
	return o.statusOfVerdict(report.Blocked)
}

func (o *options) statusOfVerdict(verdict report.Verdict) int {
	switch {
	case verdict == report.Healthy || o.failOn == failNever || !verdict.AtLeast(o.failOn):
		return exitHealthy
	case verdict.AtLeast(report.Degraded):
		return exitBroken
	}
	return exitUndecided
}

package diagnose

import (
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

// spreadCauses gives each entry that only waits on another the cause of the one where the fault is.
func spreadCauses(all []*assessment) {
	linkWaiters(all)
	blocked := func(a *assessment) bool { return a.has(report.Error) }
	spread(all, blocked, carryCause)
	spread(all, func(a *assessment) bool { return !blocked(a) && a.verdict() == report.Unknown }, func(_, _ *assessment) {})
	// Giving up is the root cause only when nothing else is wrong, and nothing that might be is unread.
	for _, a := range all {
		if blocked(a) || a.verdict() != report.Unknown {
			a.findings = append(a.findings, a.aftermath...)
		}
	}
	spread(all, blocked, carryCause)
}

func carryCause(waiter, origin *assessment) {
	cause := origin.findings[slices.IndexFunc(origin.findings, func(o rules.Observation) bool { return o.Severity == report.Error })]
	if cause.Cycle == nil {
		cause.Cycle = origin.cycle()
	}
	waiter.findings = slices.Insert(waiter.findings, 0, cause)
}

func linkWaiters(all []*assessment) {
	owners := map[*facts.Release]*assessment{}
	for _, a := range all {
		for _, release := range a.Releases() {
			if !release.Settled() {
				owners[release] = a
			}
		}
	}
	for _, a := range all {
		for _, release := range a.unsettled() {
			for _, awaited := range awaitedReleases(release) {
				if other := owners[awaited]; other != nil && other != a {
					other.waiters = append(other.waiters, a)
				}
			}
		}
	}
}

func awaitedReleases(release *facts.Release) []*facts.Release {
	awaited := release.UnreadyDependencies()
	for _, blocker := range release.Blockers() {
		if blocker.Release != nil {
			awaited = append(awaited, blocker.Release)
		}
	}
	return awaited
}

// spread walks breadth first from every source at once, so each waiter is visited once and gets its nearest source.
func spread(all []*assessment, isSource func(*assessment) bool, carry func(waiter, origin *assessment)) {
	queue := slices.DeleteFunc(slices.Clone(all), func(a *assessment) bool { return !isSource(a) })
	reached := make(map[*assessment]bool, len(queue))
	for _, a := range queue {
		reached[a] = true
	}
	for ; len(queue) > 0; queue = queue[1:] {
		origin := queue[0]
		if origin.origin != nil && isSource(origin.origin) {
			origin = origin.origin
		}
		for _, waiter := range queue[0].waiters {
			if !reached[waiter] && !waiter.has(report.Error) {
				reached[waiter], waiter.origin = true, origin
				carry(waiter, origin)
				queue = append(queue, waiter)
			}
		}
	}
}

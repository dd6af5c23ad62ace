package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/waits"
)

func (a *assessment) write(repair rules.Repair, cycles cycleWriter) report.Release {
	r := a.Release
	release := report.Release{
		Namespace: r.Ref.Namespace, Name: r.Ref.Name, Verdict: a.verdict(),
		Findings: []report.Finding{}, Unread: a.writeUnread(),
		Fix:          report.Fix{Available: repair.State == rules.Repairable, NeedsReplace: repair.NeedsReplace, Reason: repair.Reason},
		Consequences: a.Consequences(), Hints: a.Hints(), Awaiting: a.awaiting,
		ChartVersion: r.ChartVersion, Failures: r.Failures, InstallFailures: r.InstallFailures, UpgradeFailures: r.UpgradeFailures,
	}
	a.writeFindings(&release)
	cycle := a.cycle()
	release.Cycle, release.CycleLength = cycles.write(cycle), len(cycle)
	if a.origin != nil {
		origin := rules.ObjectOf(a.origin.Release.Ref)
		release.WaitsOn = &origin
	}
	if release.Verdict == report.Progressing {
		release.Awaiting = append(release.Awaiting, a.underWay()...)
	}
	if a.Tenant != nil {
		release.Tenant = a.writeTenant(&release)
	}
	release.Summary = a.summary(&release)
	return release
}

func (a *assessment) writeFindings(release *report.Release) {
	faulty := a.has(report.Error) || a.has(report.Warning)
	var since time.Time
	for _, o := range a.findings {
		// The root cause comes first, so a note that would precede it becomes a hint.
		if o.Severity == report.Info && faulty && len(release.Findings) == 0 {
			release.Hints = append(release.Hints, o.Summary)
			continue
		}
		// Waiters share their origin's finding, and a report's text is cleaned in place.
		o.Evidence, o.NextSteps = append([]report.Evidence{}, o.Evidence...), append([]report.Step{}, o.NextSteps...)
		release.Findings = append(release.Findings, o.Finding)
		if o.Severity != report.Info {
			since = facts.Earliest(since, o.Since)
		}
	}
	if faulty {
		release.RootCause = release.Findings[0].Code
	}
	if since = since.UTC(); !since.IsZero() {
		release.StuckSince = &since
	}
}

func (a *assessment) writeUnread() []report.Unread {
	unread := []report.Unread{}
	for _, u := range a.Unread {
		unread = append(unread, report.Unread{What: u.What, Reason: u.Reason})
	}
	if a.origin != nil && a.verdict() == report.Unknown {
		for _, u := range a.origin.Unread {
			if u.Needed {
				unread = append(unread, report.Unread{What: u.What + ", for " + a.origin.Release.Ref.Full(), Reason: u.Reason})
			}
		}
	}
	return unread
}

func (a *assessment) cycle() waits.Cycle {
	for _, o := range a.findings {
		if o.Cycle != nil {
			return o.Cycle
		}
	}
	return nil
}

// cycleWriter gives a long cycle in full only once, or a loop of n releases would make a report of n² edges.
type cycleWriter map[*waits.Edge]bool

func (written cycleWriter) write(cycle waits.Cycle) []report.Edge {
	const longest, excerpt = 32, 3
	if len(cycle) > longest {
		if written[cycle[0]] {
			cycle = cycle[:excerpt]
		}
		written[cycle[0]] = true
	}
	edges := make([]report.Edge, len(cycle))
	for i, edge := range cycle {
		edges[i] = report.Edge{
			From: rules.ObjectOf(edge.From), To: rules.ObjectOf(edge.To), Kind: edge.Kind, Because: edge.Because,
			Evidence: report.Evidence{Object: rules.ObjectOf(edge.Witness), Field: edge.Field, Observed: edge.Observed},
		}
	}
	return edges
}

// underWay says what is being waited for where no timer runs.
func (a *assessment) underWay() []report.Awaited {
	var awaited []report.Awaited
	if len(a.awaiting) > 0 {
		return nil
	}
	for _, pool := range a.pools() {
		if !pool.Settled() {
			awaited = append(awaited, report.Awaited{What: fmt.Sprintf("%s to roll out", cmp.Or(pool.Ref, a.Tenant.ClusterRef))})
		}
	}
	const most = 3
	for _, r := range a.unsettled() {
		if len(awaited) < most && !a.Excused(r) || len(awaited) == 0 {
			awaited = append(awaited, a.releaseUnderWay(r))
		}
	}
	return awaited
}

func (a *assessment) pools() []*facts.Pool {
	if a.Tenant == nil {
		return nil
	}
	return a.Tenant.Pools.OrZero()
}

func (a *assessment) releaseUnderWay(r *facts.Release) report.Awaited {
	if dependencies := r.UnreadyDependencies(); len(dependencies) > 0 {
		return report.Awaited{What: fmt.Sprintf("%s, on which %s depends", dependencies[0].Ref.Full(), r.Ref.Name)}
	}
	if r.Running == "" {
		return report.Awaited{What: fmt.Sprintf("Flux to reconcile %s", r.Ref)}
	}
	awaited := report.Awaited{What: fmt.Sprintf("Helm's %s of %s", r.Running, r.Ref.Name)}
	attempt, _ := r.Attempt()
	if started := cmp.Or(attempt.Started, r.Reconciling.Since); !started.IsZero() && r.Failure == nil {
		timesOut := started.Add(r.CurrentAction().Timeout).UTC()
		awaited.FaultAt = &timesOut
	}
	if blockers := r.Blockers(); len(blockers) > 0 {
		blocker := blockers[max(0, slices.IndexFunc(blockers, func(o facts.Object) bool { return len(o.Pods.OrZero()) > 0 }))]
		awaited.What += ", which waits for " + blocker.Ref.String()
		if pods := blocker.Pods.OrZero(); len(pods) > 0 {
			awaited.What += fmt.Sprintf(" (%s)", pods[0].Trouble())
		}
	}
	return awaited
}

func (a *assessment) summary(release *report.Release) string {
	r := a.Release
	if release.WaitsOn != nil {
		return "it waits on " + a.origin.Release.Ref.Path()
	}
	if tenant := release.Tenant; tenant != nil && tenant.Workers != nil {
		switch workers := tenant.Workers; {
		case workers.Wanted == 0 && workers.Joined == 0:
			return "no workers are requested"
		case workers.AllJoined() && workers.Ready < workers.Joined:
			return fmt.Sprintf("%d of %d workers are Ready", workers.Ready, workers.Wanted)
		case !workers.AllJoined() || r.Failure == nil:
			return fmt.Sprintf("%d of %d workers have joined", workers.Joined, workers.Wanted)
		}
	}
	return a.releaseState()
}

func (a *assessment) releaseState() string {
	switch r := a.Release; {
	case r.Undecodable:
		return "it cannot be decoded"
	case r.Deleting():
		return "being deleted"
	case r.Settled():
		return "Ready"
	case r.Failure != nil && r.UpgradeFailures > 0:
		return rules.Count(r.UpgradeFailures, "upgrade failure")
	case r.Failure != nil && r.Failures > 0:
		return rules.Count(r.Failures, "failed attempt")
	case r.Running != "":
		return r.Running + " under way"
	case r.SeenGeneration == 0:
		return "never reconciled"
	case r.Ready.IsTrue():
		return "its new spec is not applied yet"
	default:
		return "not Ready (" + cmp.Or(r.Ready.Reason, "no reason given") + ")"
	}
}

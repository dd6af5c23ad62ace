package diagnose

import (
	"cmp"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

func (a *assessment) write(loops loopWriter) report.Release {
	release := report.Release{
		Kind: a.Ref.Kind, Namespace: a.Ref.Namespace, Name: a.Ref.Name, Verdict: a.verdict(),
		Findings: []report.Finding{}, Unread: a.writeUnread(), NotChecked: a.notChecked(),
		Fix: a.repair.fix(), Consequences: a.consequences(), Hints: a.hints(), Awaiting: a.awaiting(),
	}
	if r := a.Release; r != nil {
		release.ChartVersion, release.Failures = r.ChartVersion, r.Failures
		release.InstallFailures, release.UpgradeFailures = r.InstallFailures, r.UpgradeFailures
	}
	findings := a.explain(a.Faults)
	a.writeFindings(&release, findings)
	if origin := a.origin(); origin != nil {
		release.WaitsOn = new(rules.ObjectOf(origin.Ref))
	}
	release.Cycle, release.CycleLength = loops.write(a.shownLoop())
	if a.Tenant != nil {
		release.Tenant = a.writeTenant(findings)
	}
	release.Summary = a.summary(&release, findings)
	return release
}

// shownLoop is the entry's own loop, or else that of the entry that it waits on.
func (a *assessment) shownLoop() *cause.Loop {
	loop := a.loop()
	if origin := a.origin(); loop == nil && origin != nil {
		return origin.loop()
	}
	return loop
}

func (a *assessment) writeFindings(release *report.Release, findings []rules.Finding) {
	var since time.Time
	for at, finding := range findings {
		release.Findings = append(release.Findings, finding.Finding)
		if finding.Severity != report.Info {
			since = facts.Earliest(since, a.Faults[at].Since)
		}
	}
	if release.Verdict.AtLeast(report.Degraded) {
		release.RootCause, release.StuckSince = release.Findings[0].Code, new(facts.Earliest(cmp.Or(since, a.Seen), a.Now).UTC())
	}
}

func (a *assessment) awaiting() (all []report.Awaited) {
	for at, finding := range a.explain(a.Awaited) {
		awaited := report.Awaited{What: finding.Awaited, Code: finding.Code, FaultAt: new(a.Awaited[at].FaultAt.UTC())}
		if owner := a.ownerOf(a.Awaited[at].Need); owner != a {
			awaited.What = owner.Ref.Full() + ", which waits for " + awaited.What
		}
		all = append(all, awaited)
	}
	return all
}

func (a *assessment) writeUnread() []report.Unread {
	unread := []report.Unread{}
	// Failed reads come first, since a table gives only the first as the reason for an unknown verdict.
	for _, notChecked := range []bool{false, true} {
		for _, u := range a.Unread {
			if u.NotChecked == notChecked && !u.Optional {
				unread = append(unread, report.Unread{What: u.What, Reason: u.Reason})
			}
		}
	}
	if a.verdict() != report.Unknown {
		return unread
	}
	if origin := a.origin(); origin != nil {
		for _, u := range origin.Unread {
			if !u.Optional {
				unread = append(unread, report.Unread{What: u.What + ", for " + origin.Ref.Full(), Reason: u.Reason})
			}
		}
	}
	if len(unread) == 0 {
		first := a.Unknown[0]
		unread = append(unread, report.Unread{
			What: first.Object.Full(), Reason: cmp.Or(first.Evidence.Message, "it was not read"),
		})
	}
	return unread
}

func (a *assessment) notChecked() (all []string) {
	for _, u := range a.Unread {
		if u.NotChecked {
			all = append(all, u.What)
		}
	}
	if a.Tenant != nil {
		all = append(all, a.Tenant.NotChecked...)
	}
	return all
}

// consequences lists what looks broken in a tenant, and only follows from the state of its workers.
func (a *assessment) consequences() (all []report.Consequence) {
	if a.Tenant == nil {
		return nil
	}
	for _, member := range needs.Followers(a.Entry, a.goals) {
		all = append(all, report.Consequence{
			Object: rules.ObjectOf(member.Ref), Observed: cmp.Or(member.Ready.Reason, "not Ready"),
		})
	}
	for _, pool := range a.Tenant.Pools.OrZero() {
		if check := pool.HealthCheck.OrZero(); check.Halted {
			all = append(all, report.Consequence{Object: rules.ObjectOf(check.Ref), Observed: "TooManyUnhealthy"})
		}
	}
	return all
}

// loopWriter gives a long loop in full only once, or a loop of n releases would make a report of n² edges.
type loopWriter map[*cause.Loop]bool

func (written loopWriter) write(loop *cause.Loop) (edges []report.Edge, length int) {
	const longest, excerpt = 32, 3
	if loop == nil {
		return []report.Edge{}, 0
	}
	shown, edges := loop.Edges, []report.Edge{}
	if len(shown) > longest && written[loop] {
		shown = shown[:excerpt]
	}
	written[loop] = true
	for _, edge := range shown {
		e := edge.Evidence
		edges = append(edges, report.Edge{
			From: rules.ObjectOf(edge.From.Object), To: rules.ObjectOf(edge.On.Object), Kind: edge.Kind, Because: edge.Because,
			Evidence: report.Evidence{Object: rules.ObjectOf(e.Object), Field: e.Field, Observed: e.Text()},
		})
	}
	return edges, len(loop.Edges)
}

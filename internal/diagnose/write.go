package diagnose

import (
	"cmp"
	"fmt"
	"slices"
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
		Findings: []report.Finding{}, Unread: a.writeUnread(), Fix: a.repair.fix(), Consequences: a.consequences(), Hints: a.hints(),
	}
	release.NotChecked = a.notChecked()
	if r := a.Release; r != nil {
		release.ChartVersion, release.Failures, release.InstallFailures, release.UpgradeFailures = r.ChartVersion, r.Failures, r.InstallFailures, r.UpgradeFailures
	}
	findings, awaited := a.explain(a.Faults), a.explain(a.Awaited)
	a.writeFindings(&release, findings)
	a.writeAwaiting(&release, awaited)
	if origin := a.origin(); origin != nil {
		release.WaitsOn = new(rules.ObjectOf(origin.Ref))
	}
	release.Cycle, release.CycleLength = loops.write(a.shownLoop())
	if a.Tenant != nil {
		release.Tenant = chain{a, findings}.write()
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
	faulty := a.has(report.Error) || a.has(report.Warning)
	var since time.Time
	for at, finding := range findings {
		release.Findings = append(release.Findings, finding.Finding)
		if finding.Severity != report.Info {
			since = facts.Earliest(since, a.Faults[at].Since)
		}
	}
	if faulty {
		release.RootCause, release.StuckSince = release.Findings[0].Code, new(facts.Earliest(cmp.Or(since, a.Seen), a.Now).UTC())
	}
}

func (a *assessment) writeAwaiting(release *report.Release, awaited []rules.Finding) {
	for at, finding := range awaited {
		result := a.Awaited[at]
		what := finding.Awaited
		if owner := a.ownerOf(result.Need); owner != a {
			what = fmt.Sprintf("%s, which waits for %s", owner.Ref.Full(), what)
		}
		release.Awaiting = append(release.Awaiting, report.Awaited{What: what, Code: finding.Code, FaultAt: new(result.FaultAt.UTC())})
	}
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
		unread = append(unread, report.Unread{What: first.Object.Full(), Reason: cmp.Or(first.Evidence.Message, "it was not read")})
	}
	return unread
}

// notChecked lists what the verdict does not cover.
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
		all = append(all, report.Consequence{Object: rules.ObjectOf(member.Ref), Observed: cmp.Or(member.Ready.Reason, "not Ready")})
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
	shown := loop.Edges
	if len(shown) > longest && written[loop] {
		shown = shown[:excerpt]
	}
	written[loop] = true
	edges = slices.Grow(edges, len(shown))
	for _, edge := range shown {
		evidence := edge.Evidence
		edges = append(edges, report.Edge{
			From: rules.ObjectOf(edge.From.Object), To: rules.ObjectOf(edge.On.Object), Kind: edge.Kind, Because: edge.Because,
			Evidence: report.Evidence{Object: rules.ObjectOf(evidence.Object), Field: evidence.Field, Observed: evidence.Text()},
		})
	}
	return edges, len(loop.Edges)
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

const pollInterval = time.Second

// recovered is what --wait waits for.
func recovered(release *report.Release) bool {
	if tenant := release.Tenant; tenant != nil && release.Verdict != report.Unknown {
		return tenant.ReleaseReady && tenant.Workers.AllJoined()
	}
	return release.Verdict == report.Healthy
}

// entryKey identifies an entry. A Kustomization and a HelmRelease often share their namespace and name.
func entryKey(entry facts.Ref) facts.Ref {
	return facts.Ref{Kind: entry.Kind, Namespace: entry.Namespace, Name: entry.Name}
}

func keyOf(release *report.Release) facts.Ref {
	return facts.Ref{Kind: release.Kind, Namespace: release.Namespace, Name: release.Name}
}

// refresh diagnoses some of a report's releases again, in place. It drops and returns those that are gone.
func refresh(ctx context.Context, t *target, r *report.Report, releases []facts.Ref) (gone []facts.Ref, err error) {
	result, err := t.Run(ctx, collect.Only(releases...))
	// A pass that was cut short knows less than the one before it.
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return nil, err
	}
	fresh := map[facts.Ref]*report.Release{}
	for _, release := range releases {
		fresh[entryKey(release)] = nil
	}
	for release := range result.Report.All {
		fresh[keyOf(release)] = release
	}
	// Without the Clusters, a tenant that has no Cozystack labels passes for a plain release, and a healthy one.
	lostTenant := func(old report.Release) bool {
		return old.Tenant != nil && fresh[keyOf(&old)] != nil && fresh[keyOf(&old)].Tenant == nil
	}
	if unread := result.Report.Unread; len(unread) > 0 && slices.ContainsFunc(r.Releases, lostTenant) {
		return nil, errors.New(unread[0].Reason)
	}
	kept := r.Releases[:0]
	for _, old := range r.Releases {
		switch now, asked := fresh[keyOf(&old)]; {
		case !asked:
			kept = append(kept, old)
		case now == nil:
			gone = append(gone, keyOf(&old))
			r.Notes = append(r.Notes, old.Path()+" was deleted during this run.")
		default:
			if old.Fix.Outcome != "" {
				now.Fix.FixResult = old.Fix.FixResult
			}
			kept = append(kept, *now)
		}
	}
	r.Releases, r.ReadAt = kept, result.Report.ReadAt
	r.Sort()
	return gone, nil
}

// follower is one run of --wait.
type follower struct {
	*app
	target  *target
	report  *report.Report
	started time.Time
	// shown is the last state printed for each entry, and under the zero key for the management cluster.
	shown map[facts.Ref]string
	// unreadable is why the last pass failed, or nil if the report is current.
	unreadable error
	lastPass   time.Duration
}

// follow runs --wait. It prints a line whenever a release's state changes, and leaves the last state in the report.
// It reports whether a release was deleted that was meant to recover.
func (a *app) follow(parent context.Context, t *target, r *report.Report) (lost bool) {
	ctx, cancel := context.WithTimeout(parent, a.wait)
	defer cancel()
	f := &follower{app: a, target: t, report: r, started: time.Now(), shown: map[facts.Ref]string{}}
	// For a release whose deletion had already begun, being gone is the recovery.
	wasDeleting := map[facts.Ref]bool{}
	for release := range r.All {
		wasDeleting[keyOf(release)] = isBeingDeleted(release)
	}
	for pending := f.showStates(); len(pending) > 0; pending = f.showStates() {
		select {
		case <-ctx.Done():
			f.markStale()
			if parent.Err() == nil {
				a.giveUpWaiting(r)
			}
			return lost
		// A slow server is asked less often.
		case <-time.After(max(pollInterval, 2*f.lastPass)):
		}
		for _, entry := range f.readAgain(ctx, pending) {
			f.show(entry, "deleted")
			lost = lost || !wasDeleting[entry]
		}
	}
	return lost
}

func (f *follower) show(entry facts.Ref, state string) {
	if f.shown[entry] != state {
		f.shown[entry] = state
		f.say("[%s] %s: %s", time.Since(f.started).Round(time.Second), cmp.Or(entry.Path(), "management cluster"), state)
	}
}

// showStates prints what has changed, and returns the entries that are still awaited.
func (f *follower) showStates() (pending []facts.Ref) {
	for release := range f.report.All {
		if isAwaited(release) {
			pending = append(pending, keyOf(release))
		}
		if isAwaited(release) || f.shown[keyOf(release)] != "" {
			f.show(keyOf(release), stateOf(release))
		}
	}
	return pending
}

func (f *follower) readAgain(ctx context.Context, pending []facts.Ref) (gone []facts.Ref) {
	began := time.Now()
	gone, err := refresh(ctx, f.target, f.report, pending)
	took := time.Since(began)
	switch overdue := took > pollInterval+2*f.lastPass; {
	case err == nil && f.unreadable != nil:
		f.unreadable = nil
		f.show(facts.Ref{}, "answers again")
	case err != nil && ctx.Err() == nil:
		f.unreadable = err
		f.show(facts.Ref{}, err.Error())
	case err != nil && f.unreadable == nil && overdue:
		f.unreadable = fmt.Errorf("the last reading had not finished after %s", took.Round(time.Second))
	}
	f.lastPass = took
	return gone
}

// markStale notes that the report is an old reading, if the last pass failed.
func (f *follower) markStale() {
	if f.unreadable == nil {
		return
	}
	r, at := f.report, f.report.ReadAt.Format(time.RFC3339)
	unread := report.Unread{What: "its state since " + at, Reason: f.scrubber.Text(f.unreadable.Error())}
	for release := range r.All {
		if isAwaited(release) {
			release.Unread = append(release.Unread, unread)
		}
	}
	note := fmt.Sprintf("--wait could no longer read the management cluster. This is the last reading, from %s, and may be out of date.", at)
	unread.What = "the management cluster since " + at
	r.Notes, r.Unread, r.Incomplete = append(r.Notes, note), append(r.Unread, unread), true
	f.say("%s", note)
}

func isBeingDeleted(release *report.Release) bool {
	return release.Has(rules.DeletionBlocked) && release.WaitsOn == nil ||
		slices.ContainsFunc(release.Awaiting, func(awaited report.Awaited) bool {
			return awaited.Code == rules.DeletionBlocked
		})
}

func isAwaited(release *report.Release) bool {
	return !recovered(release) && !release.Fix.Unsuccessful()
}

// stateOf holds no age or counter, so that it changes only when the state does.
func stateOf(release *report.Release) string {
	state := []string{facts.Explain(string(release.Verdict), string(release.RootCause))}
	if tenant := release.Tenant; tenant != nil {
		if workers := tenant.Workers; workers != nil {
			state = append(state, fmt.Sprintf("%d of %d workers joined", workers.Joined, workers.Wanted))
		}
		if tenant.ReleaseReady {
			return strings.Join(append(state, "release Ready"), ", ")
		}
		state = append(state, "release not Ready")
	}
	return strings.Join(state, ", ")
}

func (a *app) giveUpWaiting(r *report.Report) {
	for release := range r.All {
		if isAwaited(release) {
			a.say("%s: timed out after %s, still missing: %s", release.Path(), a.wait,
				strings.Join(stillMissing(release), "; "))
		}
	}
	r.Notes = append(r.Notes, fmt.Sprintf("--wait timed out after %s.", a.wait))
}

func stillMissing(release *report.Release) []string {
	var missing []string
	tenant := release.Tenant
	if tenant != nil && tenant.Workers != nil && !tenant.Workers.AllJoined() {
		w := tenant.Workers
		missing = []string{fmt.Sprintf("%d of %d workers have not joined", max(w.Waiting, w.Wanted-w.Joined), w.Wanted)}
	}
	if tenant == nil || !tenant.ReleaseReady {
		missing = append(missing, "the release is not Ready")
	}
	switch {
	case release.RootCause != "":
		return append(missing, "root cause "+string(release.RootCause))
	case release.Verdict == report.Unknown && len(release.Unread) > 0:
		return append(missing, release.Unread[0].What+" is unread")
	case len(release.Awaiting) > 0:
		return append(missing, "waiting for "+release.Awaiting[0].What)
	}
	return missing
}

package cli

import (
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

// refresh diagnoses some of a report's releases again, in place. Releases that are gone are dropped.
func refresh(ctx context.Context, t *target, r *report.Report, releases []facts.Ref) error {
	result, err := t.Run(ctx, collect.Only(releases...))
	// A pass that was cut short knows less than the one before it.
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		return err
	}
	fresh := map[string]*report.Release{}
	for _, release := range releases {
		fresh[release.Path()] = nil
	}
	for i := range result.Report.Releases {
		fresh[result.Report.Releases[i].Path()] = &result.Report.Releases[i]
	}
	// Without the Clusters, a tenant that has no Cozystack labels passes for a plain release, and a healthy one.
	if unread := result.Report.Unread; len(unread) > 0 && slices.ContainsFunc(r.Releases, func(old report.Release) bool {
		return old.Tenant != nil && fresh[old.Path()] != nil && fresh[old.Path()].Tenant == nil
	}) {
		return errors.New(unread[0].Reason)
	}
	kept := r.Releases[:0]
	for _, old := range r.Releases {
		switch now, asked := fresh[old.Path()]; {
		case !asked:
			kept = append(kept, old)
		case now == nil:
			r.Notes = append(r.Notes, old.Path()+" was deleted during this run.")
		default:
			if old.Fix.Outcome != "" {
				now.Fix.Outcome, now.Fix.Reason, now.Fix.Verified, now.Fix.Undo = old.Fix.Outcome, old.Fix.Reason, old.Fix.Verified, old.Fix.Undo
			}
			kept = append(kept, *now)
		}
	}
	r.Releases, r.ReadAt = kept, result.Report.ReadAt
	r.Sort()
	return nil
}

// follow runs --wait. It prints a line whenever a release's state changes, and leaves the last state in the report.
// It reports whether a release was deleted that was meant to recover.
func (a *app) follow(parent context.Context, t *target, r *report.Report) (lost bool) {
	ctx, cancel := context.WithTimeout(parent, a.wait)
	defer cancel()
	started := time.Now()
	shown := map[string]string{}
	show := func(key, state string) {
		if shown[key] != state {
			shown[key] = state
			a.say("[%s] %s: %s", time.Since(started).Round(time.Second), key, state)
		}
	}
	// For a release whose deletion had already begun, being gone is the recovery.
	leaving := map[string]bool{}
	for i := range r.Releases {
		leaving[r.Releases[i].Path()] = isBeingDeleted(&r.Releases[i])
	}
	for pause := pollInterval; ; {
		var pending []facts.Ref
		for i := range r.Releases {
			release := &r.Releases[i]
			if awaited := isAwaited(release); awaited || shown[release.Path()] != "" {
				show(release.Path(), stateOf(release))
				if awaited {
					pending = append(pending, facts.Ref{Namespace: release.Namespace, Name: release.Name})
				}
			}
		}
		if len(pending) == 0 {
			return lost
		}
		select {
		case <-ctx.Done():
			if parent.Err() == nil {
				a.giveUpWaiting(r)
			}
			return lost
		case <-time.After(pause):
		}
		began := time.Now()
		const server = "management cluster"
		switch err := refresh(ctx, t, r, pending); {
		case err != nil && ctx.Err() == nil:
			show(server, err.Error())
		case err == nil && shown[server] != "":
			show(server, "answers again")
		}
		for _, path := range droppedFrom(r, pending) {
			show(path, "deleted")
			lost = lost || !leaving[path]
		}
		// A slow server is asked less often.
		pause = max(pollInterval, 2*time.Since(began))
	}
}

func droppedFrom(r *report.Report, releases []facts.Ref) (dropped []string) {
	remains := make(map[string]bool, len(r.Releases))
	for i := range r.Releases {
		remains[r.Releases[i].Path()] = true
	}
	for _, release := range releases {
		if !remains[release.Path()] {
			dropped = append(dropped, release.Path())
		}
	}
	return dropped
}

func isBeingDeleted(release *report.Release) bool {
	return release.Has(rules.DeletionBlocked) && release.WaitsOn == nil ||
		slices.ContainsFunc(release.Awaiting, func(awaited report.Awaited) bool { return awaited.Code == rules.DeletionBlocked })
}

func isAwaited(release *report.Release) bool {
	return !recovered(release) && release.Fix.Outcome != report.Refused && release.Fix.Outcome != report.Failed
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
	for i := range r.Releases {
		if release := &r.Releases[i]; isAwaited(release) {
			a.say("%s: timed out after %s, still missing: %s", release.Path(), a.wait, strings.Join(stillMissing(release), "; "))
		}
	}
	r.Notes = append(r.Notes, fmt.Sprintf("--wait timed out after %s.", a.wait))
}

func stillMissing(release *report.Release) []string {
	var missing []string
	tenant := release.Tenant
	if tenant != nil && tenant.Workers != nil && !tenant.Workers.AllJoined() {
		workers := tenant.Workers
		missing = append(missing, fmt.Sprintf("%d of %d workers have not joined", max(workers.Waiting, workers.Wanted-workers.Joined), workers.Wanted))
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

package flux

import (
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ReadHelmState reads a release's records, hooks and awaited objects from the cluster that holds them.
func (s *Reader) ReadHelmState(api read.API, r *Release) *facts.HelmState {
	newest, failed := s.readRecords(api, r)
	newest = facts.Map(newest, func(latest *record) *record { return asOfStatus(r, latest, s.Now) })
	attempt := failed
	if running, ok := newest.Get(); ok && running.Pending() {
		attempt = newest
	}
	plain := func(r *record) facts.Record { return r.Record }
	state := &facts.HelmState{Newest: facts.Map(newest, plain), Attempt: facts.Map(attempt, plain)}
	if version := r.unsettled.lastDeployed; version > 0 {
		state.Deployed = api.Ref(source.Secret, r.StorageNamespace, recordName(r, version))
	}
	read.Together(
		func() { state.RanHooks = s.readHookRuns(api, r, newest, failed) },
		func() { state.Objects = s.readAwaited(api, r, attempt) },
		func() { state.RolledBack = s.readRolledBack(api, r, attempt) },
		func() { readRefusal(api, r, attempt) },
	)
	if attempted, ok := attempt.Get(); ok {
		attempted.noteMentions(state.Objects)
		state.Producers = s.readProducers(api, r, attempted, state.Objects)
	}
	return state
}

// asOfStatus returns a record that has just timed out as pending, while the release's status still says that it runs.
// Helm writes its record before Flux writes the status, and until then the wait is what explains the release.
func asOfStatus(r *Release, latest *record, now time.Time) *record {
	overrun := now.Sub(latest.Started) - r.RunningTimeout
	justTimedOut := latest.Status == "failed" && r.RunningTimeout > 0 && overrun >= 0 && overrun < time.Minute
	if !justTimedOut || r.Failure != nil || r.ClaimsRunning != "install" && r.ClaimsRunning != "upgrade" {
		return latest
	}
	pending := *latest
	pending.Status = "pending-" + r.ClaimsRunning
	return &pending
}

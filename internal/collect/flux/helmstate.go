package flux

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// attempt reads what a release's running or last failed Helm action has left in the cluster that it deploys to.
type attempt struct {
	*Release
	reader *Reader
	api    read.API
	// record is nil, and manifest empty, if Helm's record of the action is gone or unread.
	record   *record
	manifest []facts.Object
}

// ReadHelmState reads a release's records, hooks and awaited objects from the cluster that holds them.
func (s *Reader) ReadHelmState(api read.API, r *Release) *facts.HelmState {
	newest, failed := s.readRecords(api, r)
	newest = facts.Map(newest, func(latest *record) *record { return asOfStatus(r, latest, s.Now) })
	current := failed
	if running, ok := newest.Get(); ok && running.Pending() {
		current = newest
	}
	plain := func(r *record) facts.Record { return r.Record }
	state := &facts.HelmState{Newest: facts.Map(newest, plain), Attempt: facts.Map(current, plain)}
	if version := r.unsettled.lastDeployed; version > 0 {
		state.Deployed = api.Ref(source.Secret, r.StorageNamespace, recordName(r, version))
	}
	a := &attempt{Release: r, reader: s, api: api, record: current.OrZero()}
	a.manifest = a.objectsIn(a.record)
	read.Together(
		func() { state.RanHooks = a.readHookRuns(newest.OrZero(), failed.OrZero()) },
		func() { state.Objects = a.readAwaited(state.Attempt.OrZero()) },
		func() { state.RolledBack = a.readRolledBack() },
		a.readRefusal,
	)
	var missing []facts.Ref
	for _, object := range state.Objects {
		missing = append(missing, object.Problem.MissingObjects()...)
	}
	if a.record != nil && len(missing) > 0 {
		a.record.noteMentions(missing)
		state.Producers = a.readProducers(missing)
	}
	return state
}

// objectsIn returns the objects of a record's manifest, unread. The record may be nil.
func (a *attempt) objectsIn(stored *record) (objects []facts.Object) {
	if stored == nil {
		return nil
	}
	for _, each := range stored.manifest {
		ref := a.api.Ref(kindIn(each), cmp.Or(each.Namespace, a.TargetNamespace), each.Name)
		objects = append(objects, facts.Object{Ref: ref, MakesToken: a.reader.makesToken(each)})
	}
	return objects
}

func includes(objects []facts.Object, ref facts.Ref) bool {
	return slices.ContainsFunc(objects, func(object facts.Object) bool { return object.Ref == ref })
}

// asOfStatus returns a record that has just timed out as pending, while the release's status still says that it runs.
// Helm writes its record before Flux writes the status, and until then the wait is what explains the release.
func asOfStatus(r *Release, latest *record, now time.Time) *record {
	overrun := now.Sub(latest.Started) - r.RunningTimeout
	justTimedOut := latest.Status == "failed" && r.RunningTimeout > 0 && overrun >= 0 && overrun < time.Minute
	if !justTimedOut || r.Failure != nil || !r.ClaimsToDeploy() {
		return latest
	}
	pending := *latest
	pending.Status = "pending-" + r.ClaimsRunning
	return &pending
}

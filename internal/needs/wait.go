package needs

import (
	"fmt"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// What Helm's wait, and what follows it, hangs on.
var (
	// Current is that an object of the manifest is ready, as Helm judges it.
	Current = Key[Awaited]{Aspect: "Current"}
	// HookRan is that Helm has got as far as a hook.
	HookRan = Key[UnrunHook]{Aspect: "HookRan"}
)

// Awaited is an object that holds up Helm's wait.
type Awaited struct {
	facts.Object
	By *facts.Release
	// Makes is what a Pod lacks, and this object should have made.
	Makes facts.Ref
	// OnlySlow says that its rollout is sound, and takes longer than Helm waits.
	OnlySlow bool
}

// UnrunHook is a hook that its revision's record shows never ran.
type UnrunHook struct {
	facts.Hook
	Of *facts.Release
	// Unreached says that each attempt fails before it, on something that does not need it.
	Unreached bool
	// BehindOldWait says that only the attempt under way still waits. The next one will run the hook.
	BehindOldWait bool
}

// awaitedObjects returns what the wait hangs or hung on.
func awaitedObjects(r *facts.Release) []facts.Object {
	objects := r.Blockers()
	if r.Helm != nil && r.WaitFailed() {
		attempt, recorded := r.Helm.Attempt.Get()
		undone := r.Remediated.IsTrue() && !attempt.Pending()
		if undone && len(r.Helm.RolledBack) > 0 {
			return slices.Clone(r.Helm.RolledBack)
		}
		for _, object := range r.Helm.Objects {
			// After a rollback, or for a kind that was not read, Flux's error is all there is.
			onlyNamed := undone || recorded && object.Status.IsUnknown() && !object.HasPods
			if onlyNamed && r.Failure.Names(object.Ref) {
				objects = append(objects, facts.Object{Ref: object.Ref, MakesToken: object.MakesToken})
			}
		}
	}
	return objects
}

// addWait reports whether anything is known to hold up the wait.
func (b *builder) addWait(r *facts.Release, top *cause.Need) bool {
	objects := awaitedObjects(r)
	// Child releases come last, so that of two equally short loops the one through the workers is reported.
	slices.SortStableFunc(objects, func(a, b facts.Object) int { return facts.FalseFirst(a.Release != nil, b.Release != nil) })
	for _, object := range objects {
		need := b.mirroredBy(r, object)
		if need == nil {
			need = b.current(r, object)
		}
		top.Add(cause.Wait{
			On: need, Kind: report.HelmWait, Because: "waits for " + object.Ref.String(),
			Evidence: awaitedEvidence(r, object),
		})
	}
	return len(objects) > 0
}

// mirroredBy returns the need whose state an awaited object only repeats, as that of a child release, or nil.
func (b *builder) mirroredBy(r *facts.Release, object facts.Object) *cause.Need {
	switch {
	case object.Release != nil:
		return b.readiness(object.Release)
	case object.Ref.Kind == "HelmRelease" && object.Ref.ClusterID == facts.Management &&
		object.Status.IsUnknown() && !r.Remediated.IsTrue():
		return unknown(b, Released, object.Ref, object.Status.Reason())
	}
	return b.clusterBehindObject(r, object)
}

func awaitedEvidence(r *facts.Release, object facts.Object) facts.Evidence {
	if object.Status.IsUnknown() || object.FailedAndGone {
		return r.FailureEvidence()
	}
	status, exists := object.Status.Get()
	switch {
	case !exists:
		return facts.NotFoundEvidence(object.Ref)
	case object.Problem != nil && !object.HasPods:
		return object.Problem.Statement()
	}
	return status.Evidence(object.Ref)
}

func (b *builder) current(r *facts.Release, object facts.Object) *cause.Need {
	return once(b, Current, object.Ref, func() *cause.Need {
		fact := Awaited{Object: object, By: r, OnlySlow: r.WaitFailed() && isOnlySlow(object)}
		for lacked, writer := range r.Helm.Producers {
			if writer.Ref == object.Ref && (fact.Makes.IsZero() || lacked.Name < fact.Makes.Name) {
				fact.Makes = lacked
			}
		}
		need := unmet(b, Current, object.Ref, fact, r.FailingSince, awaitedEvidence(r, object))
		if r.WaitFailed() && !isJustReapplied(r, object) {
			need.Retried = mayHeal(r) && !object.Problem.IsPermanent()
			need.Until = b.retryAfterNodesCame(r)
		} else {
			need.Since, need.Until = running(r)
		}
		if !fact.OnlySlow {
			need.WaitFor(b.problem(object.Problem, func(p *facts.Problem) []*cause.Need { return b.explainAwaited(r, p) }))
		}
		return need
	})
}

// isJustReapplied holds for an object that only waits for its controller to see what the running retry wrote.
// Applying an older API version raises the generation each time, so this is no part of the earlier failure.
// Helm 3's wait names nothing, so there it cannot be told from a controller that is down.
func isJustReapplied(r *facts.Release, object facts.Object) bool {
	return object.Status.OrZero().Unobserved && r.Running != "" && !r.LegacyWait && !r.Failure.Names(object.Ref)
}

// explainAwaited returns what a problem beneath Helm's wait follows from, where that lies elsewhere in the release.
func (b *builder) explainAwaited(r *facts.Release, p *facts.Problem) []*cause.Need {
	switch {
	case p.IsMissing():
		return []*cause.Need{b.producerOf(r, p.Object)}
	// A claim that binds on first use waits for the workload whose Pod has no Node yet.
	case p.Is(facts.ReasonWaitForFirstConsumer) && len(p.Causes) > 0:
		isConsumer := func(other *facts.Problem) bool { return other.Object == p.Causes[0].Object }
		for _, consumer := range r.Blockers() {
			if consumer.HasPods && consumer.Problem.Has(isConsumer) {
				return []*cause.Need{b.current(r, consumer)}
			}
		}
	}
	return b.workersBehind(r, p)
}

// isOnlySlow holds for a rollout that moves, and shows no fault.
func isOnlySlow(object facts.Object) bool {
	// A probe fails for as long as its container is starting.
	return object.Rollout.UnderWay && object.Rollout.Sound && object.Problem.WorstRank() < facts.CannotRun
}

// producerOf is the need of the release's own hook that is a missing object, or of its custom resource that makes it.
func (b *builder) producerOf(r *facts.Release, missing facts.Ref) *cause.Need {
	hooks := r.HooksBehindWait()
	if at := slices.IndexFunc(hooks, func(hook facts.Hook) bool { return hook.Ref == missing }); at >= 0 {
		return b.hookRan(UnrunHook{Hook: hooks[at], Of: r})
	}
	if producer, found := r.Helm.Producers[missing]; found {
		return b.current(r, producer)
	}
	return nil
}

func isBehindWait(r *facts.Release, hook facts.Hook) bool {
	return slices.ContainsFunc(r.HooksBehindWait(), func(other facts.Hook) bool { return other.Ref == hook.Ref }) &&
		len(awaitedObjects(r)) > 0
}

func (b *builder) hookRan(hook UnrunHook) *cause.Need {
	r := hook.Of
	return once(b, HookRan, hook.Ref, func() *cause.Need {
		attempt := r.Attempt()
		evidence := attempt.Ref.Field("hooks["+hook.Ref.Name+"].last_run", "never ran").As("HookNeverRan")
		need := unmet(b, HookRan, hook.Ref, hook, facts.Earliest(r.FailingSince, attempt.Started), evidence)
		need.Retried = hook.Unreached && mayHeal(r)
		if isBehindWait(r, hook.Hook) {
			need.Add(cause.Wait{
				On: b.tops[r.Ref], Kind: report.AfterWait, Evidence: evidence,
				Because: fmt.Sprintf("is a post-%s hook, and runs only after Helm's wait ends", r.CurrentAction().Name),
			})
		}
		return need
	})
}

// addEndedWait is for a wait that failed, where nothing is seen to hold it up now.
func (b *builder) addEndedWait(r *facts.Release, top *cause.Need) {
	if needs := b.clusterBehindWait(r); len(needs) > 0 {
		top.WaitFor(needs...)
		return
	}
	if until := b.retryAfterNodesCame(r); !until.IsZero() {
		top.Until = until
		return
	}
	if at, has := recovery(r); has {
		b.recovered(r, top, at)
		release, _ := Released.Of(top)
		release.Slow = slowest(r)
		return
	}
	top.WaitFor(b.failure(r))
}

// recovery needs every awaited object to be read and ready. While Flux still retries, one of them must also have
// changed since the attempt began, or the next attempt would only fail alike.
func recovery(r *facts.Release) (at time.Time, has bool) {
	if r.Helm == nil || !r.Helm.Attempt.IsPresent() || r.Remediated.IsTrue() || len(r.Helm.Objects) == 0 {
		return at, false
	}
	for _, object := range r.Helm.Objects {
		status, known := object.Status.Get()
		mattered := len(r.Failure.Named) == 0 || r.Failure.Names(object.Ref)
		if !known && mattered || object.Blocks() {
			return at, false
		}
		at = facts.Latest(at, status.Changed)
	}
	changed := !at.Before(facts.Earliest(r.Attempt().Started, r.Failure.Since))
	return at, changed || len(r.Failure.Named) > 0 || r.GaveUp()
}

// slowest returns the workload whose Pods took longer to start than Helm, or its own deadline, allows.
func slowest(r *facts.Release) *facts.Object {
	for i, object := range r.Helm.Objects {
		rollout := object.Rollout
		ofThatAttempt := !rollout.Began.Before(r.FailingSince)
		if ofThatAttempt && (rollout.Span() > r.CurrentAction().Timeout || rollout.Deadline > 0 && rollout.Slowest > rollout.Deadline) {
			return &r.Helm.Objects[i]
		}
	}
	return nil
}

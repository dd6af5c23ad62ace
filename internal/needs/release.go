package needs

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// What must hold of a HelmRelease itself.
var (
	// Released is that it is Ready for its current spec.
	Released = Key[*Release]{Aspect: "Released"}
	Resumed  = Key[*facts.Release]{Aspect: "Resumed"}
	// Served is that a helm-controller acts on it.
	Served = Key[*facts.Release]{Aspect: "Served"}
	// SoleWriter is that no other HelmRelease writes its Helm release.
	SoleWriter  = Key[*facts.Release]{Aspect: "SoleWriter"}
	Uninstalled = Key[Uninstall]{Aspect: "Uninstalled"}
)

// Release is a release that is not Ready.
type Release struct {
	*facts.Release
	// Recovered says that what made its last attempt fail has been seen to work since.
	Recovered bool
	// Slow is a workload that is ready now, and took longer than it was given.
	Slow *facts.Object
}

// Uninstall is a release that is being deleted.
type Uninstall struct {
	*facts.Release
	// Hook is the delete hook that has not succeeded, if there is one.
	Hook *facts.HookRun
	// OfCluster says that the release is a tenant cluster's.
	OfCluster bool
}

func (b *builder) top(r *facts.Release) *cause.Need {
	if r.Undecodable {
		return unknown(b, Released, r.Ref, "it cannot be decoded")
	}
	evidence := r.Ready.Evidence(r.Ref)
	if r.GaveUp() && r.Stalled.Type != "" {
		evidence = r.Stalled.Evidence(r.Ref)
	}
	return unmet(b, Released, r.Ref, &Release{Release: r}, time.Time{}, evidence)
}

func (b *builder) addRelease(r *facts.Release) {
	top := b.tops[r.Ref]
	switch {
	// Its members go with a release that is being deleted, in whatever state they are.
	case r != b.Release && b.Release != nil && b.Release.Deleting():
		if top != nil {
			top.WaitFor(b.tops[b.Release.Ref])
		}
		return
	case top == nil:
		b.goal(report.Warning, b.served(r), b.soleWriter(r))
		b.goal(report.Info, b.resumed(r))
		b.addObstacles(r)
		b.addFaults(r)
		return
	case !top.IsUnmet():
	case r.Deleting():
		top.WaitFor(b.uninstalled(r), b.served(r))
	default:
		b.explainRelease(r, top)
	}
	if b.idles(r) {
		b.goal(report.Info, top)
		b.goal(report.Warning, b.served(r))
		return
	}
	b.goal(report.Error, top)
	b.addFaults(r)
}

func (b *builder) explainRelease(r *facts.Release, top *cause.Need) {
	top.Since = waitingSince(r)
	if r.GaveUp() {
		top.GaveUp = r.Stalled.Since
	}
	top.WaitFor(b.resumed(r), b.served(r), b.soleWriter(r))
	b.addInputs(r, top)
	if held := b.heldByCluster(r); held != nil {
		for _, wait := range held {
			top.Add(wait)
		}
		return
	}
	if r.Kubeconfig.Lacks() {
		top.WaitFor(b.input(HasKubeconfig, r, *r.Kubeconfig))
		return
	}
	b.addAttempt(r, top)
}

func unsettledSince(r *facts.Release) time.Time { return facts.Latest(r.Created, r.Ready.Since) }

// waitingSince is when Flux last got what it needs to go on. It times a release that waits for nothing else.
func waitingSince(r *facts.Release) time.Time {
	if r.Ready.IsTrue() && r.Ready.Generation >= r.Generation {
		// The attempt has succeeded, and the rest of the status follows.
		return r.Ready.Since
	}
	if r.SeenGeneration < r.Generation || r.Ready.IsTrue() {
		// The status is about an older spec, and so are its times.
		return r.Changed
	}
	since := facts.Latest(cmp.Or(r.FailingSince, unsettledSince(r)), r.Changed, r.Source.State.OrZero().Since)
	for _, dependency := range r.DependsOn {
		if other, read := dependency.Release.Get(); read && other.Ready.IsTrue() {
			since = facts.Latest(since, other.Ready.Since)
		}
	}
	for _, input := range r.ValuesFrom {
		since = facts.Latest(since, input.State.OrZero().Since)
	}
	return since
}

func (b *builder) resumed(r *facts.Release) *cause.Need {
	if !r.Suspended {
		return nil
	}
	return unmetOnce(b, Resumed, r.Ref, r, unsettledSince(r), facts.SuspendedEvidence(r.Ref))
}

// served is nil also when the controllers are unread, so that rights in one namespace are enough for "healthy".
func (b *builder) served(r *facts.Release) *cause.Need {
	controller, known := r.Controller.Get()
	isServed := r.SeenGeneration > 0 && (!known || controller.Running)
	if isServed || r.Suspended || sourceIsOutOfBounds(r) {
		return nil
	}
	// A dead shard takes every add-on with it, and is reported once.
	return once(b, Served, facts.Ref{Name: r.Shard}, func() *cause.Need {
		shard := field("metadata.labels[sharding.fluxcd.io/key]", cmp.Or(r.Shard, "not set")).As("NoController")
		switch {
		case known && controller.Ref.IsZero():
			return unmet(b, Served, r.Ref, r, unsettledSince(r), shard)
		case known && !controller.Running:
			need := unmet(b, Served, controller.Ref, r, controller.Since,
				field("status.readyReplicas", "0").As("ControllerDown"))
			b.blame(need, controller.Problem)
			return need
		}
		return unmet(b, Served, r.Ref, r, r.Created, shard)
	})
}

func (b *builder) soleWriter(r *facts.Release) *cause.Need {
	if len(r.Rivals) == 0 {
		return nil
	}
	return unmet(b, SoleWriter, r.Ref, r, r.Created, facts.Evidence{
		Message: "several HelmReleases write the one Helm release " + r.StorageNamespace + "/" + r.HelmName,
		Label:   "ReleaseNameShared",
	})
}

func (b *builder) uninstalled(r *facts.Release) *cause.Need {
	fact := Uninstall{Release: r, OfCluster: b.Tenant != nil && r == b.Release}
	if r.Helm != nil {
		if at := slices.IndexFunc(r.Helm.RanHooks, isDeleteHook); at >= 0 {
			fact.Hook = &r.Helm.RanHooks[at]
		}
	}
	evidence := deletionEvidence(r.DeletedAt)
	if r.Ready.IsFalse() {
		evidence = r.Ready.Evidence(r.Ref)
	}
	need := unmet(b, Uninstalled, r.Ref, fact, r.DeletedAt, evidence)
	if fact.Hook != nil {
		b.blameHook(need, *fact.Hook)
	} else {
		b.blame(need, r.Faults...)
	}
	return need
}

func isDeleteHook(run facts.HookRun) bool {
	return slices.Contains(run.Events, "pre-delete") || slices.Contains(run.Events, "post-delete")
}

// readiness is the need of another release that this entry waits for.
func (b *builder) readiness(other *facts.Release) *cause.Need {
	if top := b.tops[other.Ref]; top != nil {
		return top
	}
	// A suspended release counts as settled, though it holds up others until it has seen its new spec.
	return b.resumed(other)
}

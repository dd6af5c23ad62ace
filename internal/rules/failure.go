package rules

import (
	"slices"

	"cozy-diagnose/internal/facts"
)

// account says what is to be made of a release's last failure.
type account uint8

const (
	// accountedElsewhere: another release, a cycle, an input or the tenant's chain tells the story.
	accountedElsewhere account = iota
	// accountedByKind: the code for that kind of failure applies.
	accountedByKind
	// cleared: what failed has since recovered.
	cleared
	// unexplained: only Flux's own message is left.
	unexplained
)

func (c *Case) accountFor(r *facts.Release) account {
	failure := r.Failure
	if failure == nil || c.Excused(r) || lacks(r.Kubeconfig) {
		return accountedElsewhere
	}
	switch failure.Kind {
	case facts.FailedRendering, facts.FailedApplying, facts.FailedOnImmutableField:
		return accountedByKind
	case facts.FailedInPreHook, facts.FailedInPostHook:
		return c.accountForHook(r)
	case facts.FailedWaiting:
		return c.accountForWait(r)
	case facts.FailedInStorage:
		if _, stuck := c.stuckRecord(r); stuck {
			return accountedElsewhere
		}
	case facts.FailedOtherwise:
	}
	return unexplained
}

func (c *Case) accountForHook(r *facts.Release) account {
	if t := c.Tenant; t != nil && r == c.Release {
		_, isTokenHook := c.failedTokenHook()
		if r.Failure.Kind == facts.FailedInPostHook && !c.controlPlaneUp() || isTokenHook && mayLackToken(t) {
			return accountedElsewhere
		}
	}
	if r.Helm != nil && len(r.Helm.RanHooks) > 0 && r.GaveUp() &&
		!slices.ContainsFunc(r.Helm.RanHooks, func(run facts.HookRun) bool { return !run.Job.OrZero().Complete.IsTrue() }) {
		return cleared
	}
	return accountedByKind
}

func (c *Case) accountForWait(r *facts.Release) account {
	ofTenant := c.Tenant != nil && !r.IntoTenant
	switch {
	case ofTenant && !c.controlPlaneUp():
		return accountedElsewhere
	case len(c.culprits(r)) > 0:
		return accountedByKind
	case ofTenant && !c.Tenant.WorkersSettled() || c.failedBeforeRecovery(r):
		return accountedElsewhere
	}
	blockers := r.Blockers()
	if len(blockers) > 0 {
		// Add-ons that wait for a Node are no fault, but with none requested the parent's wait can never end.
		if slices.ContainsFunc(blockers, func(o facts.Object) bool {
			return c.undecided(r, o) || o.Release != nil && c.Excused(o.Release) && c.Tenant.Wanted() == 0
		}) {
			return unexplained
		}
		return accountedElsewhere
	}
	if hasRecovered(r) {
		return cleared
	}
	return unexplained
}

func (c *Case) failedBeforeRecovery(r *facts.Release) bool {
	return c.Tenant != nil && r == c.Release && c.failedBeforeNodesCame(r)
}

// hasRecovered needs every awaited object to be read and ready. While Flux still retries, one of
// them must also have changed since the attempt began, or the next attempt would only fail alike.
func hasRecovered(r *facts.Release) bool {
	attempt, read := r.Attempt()
	if !read || r.Remediated.IsTrue() || len(r.Helm.Objects) == 0 {
		return false
	}
	changed := len(r.Failure.Named) > 0 || r.GaveUp()
	for _, object := range r.Helm.Objects {
		status, known := object.Status.Get()
		if !known && (len(r.Failure.Named) == 0 || r.Failure.Names(object.Ref)) || object.Blocks() {
			return false
		}
		changed = changed || !status.Changed.Before(facts.Earliest(attempt.Started, r.Failure.Since))
	}
	return changed
}

// culprits are the objects that failed a release's wait by their own fault.
func (c *Case) culprits(r *facts.Release) []facts.Object {
	if !r.Failure.Is(facts.FailedWaiting) || r.Helm == nil || c.Excused(r) || c.failedBeforeRecovery(r) {
		return nil
	}
	candidates := r.Blockers()
	attempt, recorded := r.Attempt()
	undone := r.Remediated.IsTrue() && !attempt.Pending()
	for _, object := range r.Helm.Objects {
		// After a rollback, or for a kind that was not read, Flux's word is all there is.
		onlyNamed := undone || recorded && object.Status.IsUnknown() && !object.HasPods
		if r.Failure.Names(object.Ref) && onlyNamed {
			candidates = append(candidates, facts.Object{Ref: object.Ref, Release: object.Release, MakesToken: object.MakesToken})
		}
	}
	return slices.DeleteFunc(candidates, func(object facts.Object) bool {
		delegated := object.Ref.Kind == "HelmRelease" && !object.Status.IsAbsent() && !undone && object.Ref.Site == facts.Management
		return delegated || c.toldByChain(object) || len(c.Loops.behindHook[object.Ref]) > 0 || c.undecided(r, object)
	})
}

// undecided holds for a blocker that may be a hook's victim, where a fact that would tell is unread.
func (c *Case) undecided(r *facts.Release, object facts.Object) bool {
	if !object.HasPods || len(c.Loops.behindHook[object.Ref]) > 0 {
		return false
	}
	if r.Helm.Attempt.IsUnknown() {
		return object.Pods.IsUnknown() || slices.ContainsFunc(object.Pods.OrZero(), func(pod facts.Pod) bool { return len(pod.Lacks) > 0 || pod.MayLack })
	}
	makesInput := slices.ContainsFunc(r.HooksBehindWait(), func(h facts.Hook) bool { return h.Ref.Kind == "Secret" || h.Ref.Kind == "ConfigMap" })
	return makesInput && (object.Pods.IsUnknown() || slices.ContainsFunc(object.Pods.OrZero(), func(pod facts.Pod) bool { return pod.MayLack }))
}

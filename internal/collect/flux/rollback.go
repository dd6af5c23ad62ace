package flux

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// window is the time from the first attempt of the run of failures until the last was over.
func (a *attempt) window() kube.Window {
	from := a.FailingSince
	// After a rollback the history begins with the restored revision, so only the timeout tells when the attempt began.
	if a.Remediated.IsTrue() {
		from = facts.Earliest(from, a.Failure.Since.Add(-a.CurrentAction().Timeout-time.Minute))
	}
	return kube.Window{From: from, Until: facts.Latest(a.Failure.Since, a.Remediated.Since, a.Stalled.Since)}
}

// awaitedWithoutPods are the kinds besides workloads that a wait can hang on without naming them.
var awaitedWithoutPods = []source.Kind{source.PersistentVolumeClaim, source.Service}

// readRolledBack finds from Events which objects failed a wait, once a rollback or an uninstall has undone it.
func (a *attempt) readRolledBack() (failed []facts.Object) {
	if !a.WaitFailed() || !a.Remediated.IsTrue() {
		return nil
	}
	var worst facts.Rank
	for _, ref := range a.suspects() {
		if problem := kube.CheckEvents(a.api, ref, a.window()); problem != nil && a.holdsUpWait(ref, problem) {
			failed = append(failed, facts.Object{Ref: ref, HasPods: kube.HasPods(ref), Problem: problem})
			worst = max(worst, problem.Rank)
		}
	}
	// Unless the error names them, those that only crashed or were slow may have been fine by the end.
	return slices.DeleteFunc(failed, func(o facts.Object) bool { return len(a.Failure.Named) == 0 && o.Problem.Rank < worst })
}

// holdsUpWait counts a Service's Warning only if it is about its address, and the wait is one that needs that.
func (a *attempt) holdsUpWait(ref facts.Ref, problem *facts.Problem) bool {
	return !is(ref, source.Service) || saysOnlyDeadline(a.Failure.Message) && balancerFailed.MatchString(problem.Reason)
}

// suspects are what the attempt waited for, from the best account that is left of them.
func (a *attempt) suspects() (awaited []facts.Ref) {
	var refs []facts.Ref
	switch {
	case len(a.Failure.Named) > 0:
		refs = a.Failure.Named
	case a.record != nil:
		refs = facts.MapSlice(a.manifest, func(object facts.Object) facts.Ref { return object.Ref })
	case a.inventory != nil:
		refs = a.Applied(a.api.ClusterID)
	default:
		return a.vanished()
	}
	for _, named := range refs {
		ref := a.resolve(named)
		if kube.HasPods(ref) || is(ref, awaitedWithoutPods...) || a.Failure.Names(ref) && !is(ref, nameable...) {
			awaited = append(awaited, ref)
		}
	}
	return awaited
}

// vanished are the objects that made Pods or were warned of during the attempt, and are gone.
// If other releases share the namespace, an object must also bear this one's name.
func (a *attempt) vanished() []facts.Ref {
	alone := !slices.ContainsFunc(a.reader.Releases.Found(a.Ref.Namespace), func(other *Release) bool {
		return other != a.Release && other.TargetNamespace == a.TargetNamespace
	})
	active := kube.WorkloadsActiveIn(a.api, a.TargetNamespace, a.window())
	active = append(active, kube.WarnedIn(a.api, a.TargetNamespace, a.window(), awaitedWithoutPods)...)
	return slices.DeleteFunc(active, func(ref facts.Ref) bool {
		namesake := strings.Contains(ref.Name, a.Ref.Name) || strings.Contains(ref.Name, cmp.Or(a.ChartName, a.HelmName))
		state := read.Exists(a.api, ref)
		return state.IsPresent() || !namesake && (!alone || !state.IsAbsent())
	})
}

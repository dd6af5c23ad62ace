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

// failedAttempts is the time from the first attempt of the run of failures until the last was over.
func failedAttempts(r *Release) kube.Window {
	from := r.FailingSince
	// After a rollback the history begins with the revision that was restored, so only the timeout tells when the attempt began.
	if r.Remediated.IsTrue() {
		from = facts.Earliest(from, r.Failure.Since.Add(-r.CurrentAction().Timeout-time.Minute))
	}
	return kube.Window{From: from, Until: facts.Latest(r.Failure.Since, r.Remediated.Since, r.Stalled.Since)}
}

// readRolledBack finds from Events which objects failed a wait, once a rollback or an uninstall has undone it.
func (s *Reader) readRolledBack(api read.API, r *Release, attempt facts.Fact[*record]) (failed []facts.Object) {
	if !r.Failure.Is(facts.FailedWaiting) || !r.Remediated.IsTrue() {
		return nil
	}
	window := failedAttempts(r)
	var worst facts.Rank
	for _, ref := range s.suspects(api, r, attempt, window) {
		if problem := kube.CheckEvents(api, ref, window); problem != nil && holdsUpWait(r, ref, problem) {
			failed = append(failed, facts.Object{Ref: ref, HasPods: kube.HasPods(ref), Problem: problem})
			worst = max(worst, problem.Rank)
		}
	}
	// Unless the error names them, those that only crashed or were slow may have been fine by the end.
	return slices.DeleteFunc(failed, func(object facts.Object) bool { return len(r.Failure.Named) == 0 && object.Problem.Rank < worst })
}

// holdsUpWait leaves out the Warnings of a Service that say nothing of its address, and all of them if the wait needs none.
func holdsUpWait(r *Release, ref facts.Ref, problem *facts.Problem) bool {
	return ref.Kind != source.Service.Name || saysOnlyDeadline(r.Failure.Message) && balancerFailed.MatchString(problem.Reason)
}

// awaitedWithoutPods are the kinds besides workloads that a wait can hang on without naming them.
var awaitedWithoutPods = []source.Kind{source.PersistentVolumeClaim, source.Service}

// suspects are what the attempt waited for, from the best account that is left of them.
func (s *Reader) suspects(api read.API, r *Release, attempt facts.Fact[*record], window kube.Window) (refs []facts.Ref) {
	switch attempted, recorded := attempt.Get(); {
	case len(r.Failure.Named) > 0:
		refs = r.Failure.Named
	case recorded:
		for _, member := range attempted.manifest {
			refs = append(refs, facts.Ref{Kind: member.Kind, Namespace: member.Namespace, Name: member.Name})
		}
	case r.inventory != nil:
		refs = r.Applied(api.ClusterID)
	default:
		return s.vanished(api, r, window)
	}
	var awaited []facts.Ref
	for _, named := range refs {
		ref := resolveNamed(api, r, named)
		kind := read.KindOf(ref)
		if among(kube.PodOwners, kind) || among(awaitedWithoutPods, kind) || r.Failure.Names(ref) && !among(nameable, kind) {
			awaited = append(awaited, ref)
		}
	}
	return awaited
}

// vanished are the objects that made Pods or were warned of during the attempt and are gone. Beside other releases, one must also bear this one's name.
func (s *Reader) vanished(api read.API, r *Release, window kube.Window) []facts.Ref {
	alone := !slices.ContainsFunc(s.Releases.Found(r.Ref.Namespace), func(other *Release) bool {
		return other != r && other.TargetNamespace == r.TargetNamespace
	})
	active := slices.Concat(kube.WorkloadsActiveIn(api, r.TargetNamespace, window), kube.WarnedIn(api, r.TargetNamespace, window, awaitedWithoutPods))
	return slices.DeleteFunc(active, func(ref facts.Ref) bool {
		namesake := strings.Contains(ref.Name, r.Ref.Name) || strings.Contains(ref.Name, cmp.Or(r.ChartName, r.HelmName))
		state := read.Exists(api, ref)
		return state.IsPresent() || !namesake && (!alone || !state.IsAbsent())
	})
}

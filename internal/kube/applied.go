package kube

import (
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Flux puts these labels on everything that a release applies.
const (
	LabelRelease          = "helm.toolkit.fluxcd.io/name"
	labelReleaseNamespace = "helm.toolkit.fluxcd.io/namespace"
)

// ReleaseOf returns the release that applied the object with these labels, or the zero Ref.
func ReleaseOf(labels map[string]string) facts.Ref {
	if labels[LabelRelease] == "" {
		return facts.Ref{}
	}
	return read.Ref(source.HelmRelease, labels[labelReleaseNamespace], labels[LabelRelease])
}

// CheckApplied returns the faults of the objects that a release applied, and of all that they own.
// It goes by lists that all releases share, so objects that are fine cost no request of their own.
func CheckApplied(api read.API, objects []facts.Ref) []*facts.Problem {
	objects = withoutUnlisted(api, objects)
	scopeOf := func(ref facts.Ref) source.Query { return read.KindOf(ref).In(api.Scope(ref.Namespace)) }
	kinds, owned := map[source.Query]*kindSurvey{}, map[string]*Survey{}
	var lists []func()
	for _, ref := range objects {
		scope := scopeOf(ref)
		if kinds[scope] == nil {
			kinds[scope] = &kindSurvey{}
			lists = append(lists, func() { *kinds[scope] = surveyKind(api, scope.Kind, scope.Namespace) })
		}
		if mayOwnPods(scope.Kind) && owned[scope.Namespace] == nil {
			owned[scope.Namespace] = &Survey{}
			lists = append(lists, func() { *owned[scope.Namespace] = *SurveyOf(api, scope.Namespace) })
		}
	}
	read.Together(lists...)
	return CheckSuspects(api, facts.Filter(objects, func(ref facts.Ref) bool {
		scope := scopeOf(ref)
		if mayOwnPods(scope.Kind) && len(owned[scope.Namespace].beneath[ref]) > 0 {
			return true
		}
		if object, isListed := kinds[scope].byRef[ref]; isListed {
			return object.unwell
		}
		// A Job or a Pod may be removed once it has finished.
		return kinds[scope].complete && scope.Kind != source.Job && scope.Kind != source.Pod
	}))
}

var errSecretsUnlisted = source.Because(source.ErrNotSaved, "Secrets are never listed across the cluster")

// withoutUnlisted leaves out the Secrets in a run over all namespaces, and notes them as not checked.
func withoutUnlisted(api read.API, objects []facts.Ref) []facts.Ref {
	return slices.DeleteFunc(slices.Clone(objects), func(ref facts.Ref) bool {
		isUnlisted := read.KindOf(ref) == source.Secret && api.Scope(ref.Namespace) == ""
		if isUnlisted {
			api.NoteUnlessAbsent("whether its Secrets still exist", errSecretsUnlisted)
		}
		return isUnlisted
	})
}

// CheckLabelled is CheckApplied for a release that keeps no list of its objects. It finds only those that have a
// workload, Pod or claim at fault.
func CheckLabelled(api read.API, release facts.Ref, namespace string) []*facts.Problem {
	return CheckSuspects(api, SurveyOf(api, namespace).byRelease[release])
}

// CheckSuspects reads each of a release's objects, and returns the faults. One that is gone is a fault too.
func CheckSuspects(api read.API, suspects []facts.Ref) []*facts.Problem {
	found := read.Map(suspects, func(ref facts.Ref) *facts.Problem { return checkSuspect(newContext(api, ref)) })
	return facts.Filter(found, (*facts.Problem).IsFault)
}

func checkSuspect(c *context) *facts.Problem {
	found := c.check()
	if !found.IsAbsent() || HasPods(c.ref) && !isWorkload(c.ref) {
		return found.OrZero()
	}
	return c.notFound().done()
}

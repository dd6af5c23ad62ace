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
	type scope struct {
		kind      source.Kind
		namespace string
	}
	surveys := map[scope]*kindSurvey{}
	owned := map[string]**Survey{}
	var lists []func()
	for _, ref := range objects {
		where := scope{read.KindOf(ref), api.Scope(ref.Namespace)}
		if surveys[where] == nil {
			found := new(kindSurvey)
			surveys[where] = found
			lists = append(lists, func() { *found = surveyKind(api, where.kind, where.namespace) })
		}
		if mayOwnPods(where.kind) && owned[where.namespace] == nil {
			found := new(*Survey)
			owned[where.namespace] = found
			lists = append(lists, func() { *found = SurveyOf(api, where.namespace) })
		}
	}
	read.Together(lists...)

	var suspects []facts.Ref
	for _, ref := range objects {
		kind, namespace := read.KindOf(ref), api.Scope(ref.Namespace)
		survey := surveys[scope{kind, namespace}]
		switch object, isListed := survey.byRef[ref]; {
		case isListed && object.unwell, mayOwnPods(kind) && len((*owned[namespace]).beneath[ref]) > 0:
			suspects = append(suspects, ref)
		// A Job or a Pod may be removed once it has finished.
		case !isListed && survey.complete && kind != source.Job && kind != source.Pod:
			suspects = append(suspects, ref)
		}
	}
	return CheckSuspects(api, suspects)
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
	if !found.IsAbsent() || HasPods(c.ref) && !isWorkload(read.KindOf(c.ref)) {
		return found.OrZero()
	}
	p := c.problem(facts.NotFoundEvidence(c.ref).Label, facts.CannotRun)
	p.Impact = facts.Down
	p.Quote(facts.NotFoundEvidence(c.ref))
	return p.done()
}

package kube

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Selector picks the objects of a namespace that have one label. Without a label, it picks all of the cluster.
type Selector struct{ Namespace, Label, Value string }

type selected struct {
	ref facts.Ref
	raw []byte
}

// list shares one list among all selectors with the same label.
func (s Selector) list(api read.API, kind source.Kind) []selected {
	query := source.Query{Kind: kind, Namespace: api.Scope(s.Namespace), Labels: s.Label}
	found := map[Selector][]selected{}
	decode := func(raw []byte) (struct{}, error) {
		object, err := read.Decode[read.Object](raw)
		// A VM's disks are diagnosed with the VM.
		if err != nil || ownerIn(&object.Metadata, api.ClusterID).Kind == source.VirtualMachine.Name {
			return struct{}{}, err
		}
		meta, key := &object.Metadata, Selector{}
		if s.Label != "" {
			key = Selector{meta.Namespace, s.Label, meta.Labels[s.Label]}
		}
		found[key] = append(found[key], selected{api.Ref(kind, meta.Namespace, meta.Name), read.WithKind(raw, kind)})
		return struct{}{}, nil
	}
	all, _ := read.ListOptional(api, query, decode, func([]struct{}) map[Selector][]selected { return found })
	return all[s]
}

// listOptional returns what arrived of a small list.
func listOptional[T any](api read.API, query source.Query) ([]*T, error) {
	return read.ListOptional(api, query, read.Decode[T], slices.Clip)
}

func CheckSelected(api read.API, kind source.Kind, selector Selector) (problems []*facts.Problem) {
	for _, object := range selector.list(api, kind) {
		if found := CheckFetched(api, object.ref, object.raw, nil).OrZero(); found != nil {
			problems = append(problems, found)
		}
	}
	return problems
}

// IsOverQuota reports whether a problem quotes the refusal of a ResourceQuota.
func IsOverQuota(p *facts.Problem) bool { return overQuota.MatchString(p.Summary) }

// CheckWorkloads returns the faults of the wanted workloads of a whole cluster. It lists only workloads and Pods,
// and follows no other. Besides a workload, wanted is given its owner and the release whose labels it has.
func CheckWorkloads(api read.API, wanted func(workload, owner, release facts.Ref) bool) []*facts.Problem {
	var suspects []facts.Ref
	for _, survey := range read.Map(workloadKinds, func(kind source.Kind) kindSurvey { return surveyKind(api, kind, "") }) {
		for _, object := range survey.unwell {
			suspects = append(suspects, object.ref)
		}
	}
	for _, pod := range podsIn(api, "").all {
		if pod.object != nil && isWorkload(pod.Owner) && !slices.Contains(suspects, pod.Owner) {
			suspects = append(suspects, pod.Owner)
		}
	}
	suspects = slices.DeleteFunc(suspects, func(ref facts.Ref) bool {
		workload := cmp.Or(surveyKind(api, read.KindOf(ref), "").byRef[ref], &listed{})
		return !wanted(ref, workload.owner, workload.release)
	})
	// A Pod may outlast its workload.
	return slices.DeleteFunc(CheckSuspects(api, suspects), (*facts.Problem).IsMissing)
}

// CheckDeleted returns a problem for each workload that a release applied and that is gone. If its ServiceAccounts are
// gone too, so is its namespace with Helm's record, and Flux installs it again by itself.
func CheckDeleted(api read.API, applied []facts.Ref) []*facts.Problem {
	isListed := func(ref facts.Ref) bool { return surveyKind(api, read.KindOf(ref), "").byRef[ref] != nil }
	gone := facts.Filter(applied, func(ref facts.Ref) bool {
		return isWorkload(ref) && !isListed(ref) && surveyKind(api, read.KindOf(ref), "").complete
	})
	remains := func(ref facts.Ref) bool { return ref.Kind == source.ServiceAccount.Name && isListed(ref) }
	if len(gone) == 0 || !slices.ContainsFunc(applied, remains) {
		return nil
	}
	return CheckSuspects(api, gone)
}

package flux

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// definition is a CRD, as far as it decides what is accepted.
type definition struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Versions []definedVersion `json:"versions"`
	} `json:"spec"`
	Status struct {
		Conditions []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

type definedVersion struct {
	Name   string `json:"name"`
	Served bool   `json:"served"`
	Schema struct {
		Root map[string]any `json:"openAPIV3Schema"`
	} `json:"schema"`
}

// findDefinition finds the CRD of the refused kind by its name, which is the kind's plural and its group.
// If none is found, the Ref is the name that it would most likely have.
func findDefinition(api read.API, refusal *facts.Refusal) (crd, release facts.Ref, exists facts.Existence) {
	group, _, _ := strings.Cut(refusal.APIVersion, "/")
	query := source.Query{Kind: source.CustomResourceDefinition, MetadataOnly: true}
	some, all := read.ListSome(api, query, func(head *read.Head) *read.Head { return head })
	guess, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: refusal.APIKind})
	for _, head := range some {
		plural, itsGroup, _ := strings.Cut(head.Metadata.Name, ".")
		if cmp.Or(group, itsGroup) == itsGroup && (plural == guess.Resource || plural == strings.ToLower(refusal.APIKind)+"s") {
			return api.Ref(query.Kind, "", head.Metadata.Name), kube.ReleaseOf(head.Metadata.Labels), facts.Known(struct{}{})
		}
	}
	exists = facts.Then(all, func([]*read.Head) facts.Existence { return facts.Absent[struct{}]() })
	return api.Ref(query.Kind, "", guess.Resource+"."+group), release, exists
}

// readDefinition reads what defines the refused kind: a CRD, or else an aggregated API.
func readDefinition(api read.API, r *Release) {
	refusal := &r.Failure.Refusal
	if refusal.IsBuiltIn() {
		return
	}
	crd, release, exists := findDefinition(api, refusal)
	if refusal.Exists = exists; !exists.IsPresent() {
		if refusal.Kind == facts.MissingAPI {
			readAPIService(api, r, refusal.APIVersion)
		}
		return
	}
	refusal.Object, refusal.OwnChart = crd, release == r.Ref
	// Which values a schema allows is for the API server to judge.
	if refusal.Kind != facts.AgainstSchema {
		_, version, _ := strings.Cut(refusal.APIVersion, "/")
		readServed(api, r, version)
	}
}

// readServed reads whether the CRD serves what was refused now, in any version if that is empty.
func readServed(api read.API, r *Release, version string) {
	refusal := &r.Failure.Refusal
	crd, isRead := read.Get[definition](api, refusal.Object).Get()
	if !isRead {
		return
	}
	names := read.ConditionOf(crd.Status.Conditions, "NamesAccepted")
	switch served := crd.serving(version); {
	case len(served) == 0 && names.IsFalse():
		refusal.Kind, refusal.Detail = facts.NotEstablished, names.Text()
	case len(served) == 0:
	case refusal.Kind != facts.OutdatedCRD:
		cure(r, read.LastWritten(&crd.Metadata), "%s serves %s now", refusal.Object, served[0].Name)
	case !untouchedSince(&crd.Metadata, r.Failure.Since) && declaresAll(served, undeclaredFields(r.Failure.Message)):
		cure(r, read.LastWritten(&crd.Metadata), "%s has the field %s now", refusal.Object, refusal.Detail)
	}
}

// readAPIService follows a group's version to the server of its aggregated API, if it has one.
func readAPIService(api read.API, r *Release, groupVersion string) {
	type apiService struct {
		Spec struct {
			Service Reference `json:"service"`
		} `json:"spec"`
		Status struct {
			Conditions read.Conditions `json:"conditions"`
		} `json:"status"`
	}
	refusal := &r.Failure.Refusal
	group, version, _ := strings.Cut(groupVersion, "/")
	ref := api.Ref(source.APIService, "", version+"."+group)
	live, isRead := read.GetOptional[apiService](api, ref).Get()
	if !isRead || live.Spec.Service.Name == "" {
		return
	}
	service, available := live.Spec.Service, live.Status.Conditions.Get("Available")
	if available.IsFalse() {
		refusal.Kind, refusal.Object, refusal.Detail = facts.DiscoveryFails, ref, available.Text()
		refusal.Problems = kube.ReadBackend(api, api.Ref(source.Service, service.Namespace, service.Name)).OrZero().Problems
	} else if available.Since.After(r.Failure.Since) {
		cure(r, available.Since, "%s is available now", ref)
	}
}

// serving returns the version of this name if it is served, or all that are if the name is empty.
func (d *definition) serving(name string) []definedVersion {
	if d.Metadata.DeletionTimestamp != nil || read.ConditionOf(d.Status.Conditions, "Established").IsFalse() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(d.Spec.Versions), func(v definedVersion) bool { return !v.Served || name != "" && v.Name != name })
}

func declaresAll(versions []definedVersion, paths [][]string) bool {
	for _, version := range versions {
		for _, path := range paths {
			// No CRD has a say in metadata.
			if len(path) == 0 || path[0] == "metadata" || !declares(version.Schema.Root, path) {
				return false
			}
		}
	}
	return len(paths) > 0
}

// declares reports whether a schema accepts the field at the path. Lists are looked through.
func declares(node map[string]any, path []string) bool {
	if len(path) == 0 {
		return true
	}
	properties, _ := node["properties"].(map[string]any)
	if items, isList := node["items"].(map[string]any); isList {
		return declares(items, path)
	}
	for _, child := range []any{properties[path[0]], node["additionalProperties"]} {
		if child, found := child.(map[string]any); found {
			return declares(child, path[1:])
		}
	}
	return node["x-kubernetes-preserve-unknown-fields"] == true
}

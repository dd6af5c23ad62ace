package flux

import (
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

// readDefinition finds the CRD of the refused kind by its name, which is the kind's plural and its group.
func readDefinition(api read.API, r *Release) {
	refusal := &r.Failure.Refusal
	if refusal.IsBuiltIn() {
		return
	}
	group, version, _ := strings.Cut(refusal.APIVersion, "/")
	some, all := read.ListSome(api, source.Query{Kind: source.CustomResourceDefinition, MetadataOnly: true},
		func(crd *metav1.PartialObjectMetadata) *metav1.PartialObjectMetadata {
			return &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: crd.Name, Labels: crd.Labels}}
		})
	guess, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: refusal.APIKind})
	at := slices.IndexFunc(some, func(crd *metav1.PartialObjectMetadata) bool {
		plural, itsGroup, _ := strings.Cut(crd.Name, ".")
		return (group == "" || itsGroup == group) && (plural == guess.Resource || plural == strings.ToLower(refusal.APIKind)+"s")
	})
	if at < 0 {
		refusal.Exists = facts.Then(all, func([]*metav1.PartialObjectMetadata) facts.Existence { return facts.Absent[struct{}]() })
		return
	}
	refusal.Object, refusal.Exists = api.Ref(source.CustomResourceDefinition, "", some[at].Name), facts.Known(struct{}{})
	refusal.OwnChart = kube.ReleaseOf(some[at].Labels) == r.Ref
	// Which values a schema allows is for the API server to judge.
	if refusal.Kind == facts.AgainstSchema {
		return
	}
	crd, isRead := read.Get[definition](api, refusal.Object).Get()
	if !isRead {
		return
	}
	switch served := crd.serving(version); {
	case len(served) == 0:
	case refusal.Kind == facts.MissingAPI:
		cure(r, read.LastWritten(&crd.Metadata), "%s serves %s now", refusal.Object, version)
	case !untouchedSince(&crd.Metadata, r.Failure.Since) && declaresAll(served, undeclaredFields(r.Failure.Message)):
		cure(r, read.LastWritten(&crd.Metadata), "%s has the field %s now", refusal.Object, refusal.Detail)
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

package flux

import (
	"cmp"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	crdv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// findDefinition finds the CRD of the refused kind by its name, which is the kind's plural and its group.
// If none is found, the Ref is the name that it would most likely have.
func (r *refusal) findDefinition() (crd, release facts.Ref, exists facts.Existence) {
	group, _, _ := strings.Cut(r.APIVersion, "/")
	some, all := listHeads(r.api, source.CustomResourceDefinition)
	guess := source.Plural(r.APIKind)
	crd = r.api.Ref(source.CustomResourceDefinition, "", guess+"."+group)
	for _, head := range some {
		plural, itsGroup, _ := strings.Cut(head.Metadata.Name, ".")
		if cmp.Or(group, itsGroup) == itsGroup && (plural == guess || plural == strings.ToLower(r.APIKind)+"s") {
			crd.Name = head.Metadata.Name
			return crd, kube.ReleaseOf(head.Metadata.Labels), facts.Known(struct{}{})
		}
	}
	return crd, release, facts.Then(all, func([]*read.Head) facts.Existence { return facts.Absent[struct{}]() })
}

// listHeads lists the names and labels of a kind in all namespaces.
func listHeads(api read.API, kind source.Kind) (some []*read.Head, all facts.Fact[[]*read.Head]) {
	return read.ListWhole[read.Head](api, source.Query{Kind: kind, MetadataOnly: true})
}

// readDefinition reads what defines the refused kind: a CRD, or else an aggregated API.
func (r *refusal) readDefinition() {
	if r.IsBuiltIn() {
		return
	}
	crd, release, exists := r.findDefinition()
	if r.Exists = exists; !exists.IsPresent() {
		if r.Kind == facts.MissingAPI {
			r.readAPIService(r.APIVersion)
		}
		return
	}
	r.Object, r.OwnChart = crd, release == r.Ref
	// Which values a schema allows is for the API server to judge.
	if r.Kind != facts.AgainstSchema {
		_, version, _ := strings.Cut(r.APIVersion, "/")
		r.readServed(version)
	}
}

// readServed reads whether the CRD serves what was refused now, in any version if that is empty.
func (r *refusal) readServed(version string) {
	crd, isRead := read.Get[crdv1.CustomResourceDefinition](r.api, r.Object).Get()
	if !isRead {
		return
	}
	served := facts.Filter(crd.Spec.Versions, func(v crdv1.CustomResourceDefinitionVersion) bool {
		return v.Served && cmp.Or(version, v.Name) == v.Name
	})
	switch {
	case len(served) == 0 || crd.DeletionTimestamp != nil || apihelpers.IsCRDConditionFalse(crd, crdv1.Established):
		if names := apihelpers.FindCRDCondition(crd, crdv1.NamesAccepted); names != nil && names.Status == crdv1.ConditionFalse {
			r.Kind, r.Detail = facts.NotEstablished, facts.Explain(names.Reason, names.Message)
		}
	case r.Kind != facts.OutdatedCRD:
		r.cure(read.LastWritten(&crd.ObjectMeta), "%s serves %s now", r.Object, served[0].Name)
	case !r.unchangedSinceError(&crd.ObjectMeta) && declaresAll(served, undeclaredFields(r.Failure.Message)):
		r.cure(read.LastWritten(&crd.ObjectMeta), "%s has the field %s now", r.Object, r.Detail)
	}
}

// readAPIService follows a group's version to the server of its aggregated API, if it has one.
func (r *refusal) readAPIService(groupVersion string) {
	type apiService struct {
		Spec struct {
			Service source.Reference `json:"service"`
		} `json:"spec"`
		Status struct {
			Conditions read.Conditions `json:"conditions"`
		} `json:"status"`
	}
	group, version, _ := strings.Cut(groupVersion, "/")
	ref := r.api.Ref(source.APIService, "", version+"."+group)
	live, isRead := read.GetOptional[apiService](r.api, ref).Get()
	if !isRead || live.Spec.Service.Name == "" {
		return
	}
	service, available := live.Spec.Service, live.Status.Conditions.Get("Available")
	if available.IsFalse() {
		r.Kind, r.Object, r.Detail = facts.DiscoveryFails, ref, available.Text()
		r.Problems = kube.ReadBackend(r.api, r.api.Ref(source.Service, service.Namespace, service.Name)).OrZero().Problems
	} else if available.Since.After(r.Failure.Since) {
		r.cure(available.Since, "%s is available now", ref)
	}
}

func declaresAll(versions []crdv1.CustomResourceDefinitionVersion, paths [][]string) bool {
	for _, version := range versions {
		root := ptr.Deref(version.Schema, crdv1.CustomResourceValidation{}).OpenAPIV3Schema
		for _, path := range paths {
			// No CRD has a say in metadata.
			if root == nil || len(path) == 0 || path[0] == "metadata" || !declares(root, path) {
				return false
			}
		}
	}
	return len(paths) > 0
}

// declares reports whether a schema accepts the field at the path. Lists are looked through.
func declares(node *crdv1.JSONSchemaProps, path []string) bool {
	if len(path) == 0 {
		return true
	}
	switch property, isNamed := node.Properties[path[0]]; {
	case node.Items != nil && node.Items.Schema != nil:
		return declares(node.Items.Schema, path)
	case isNamed:
		return declares(&property, path[1:])
	case node.AdditionalProperties != nil && node.AdditionalProperties.Schema != nil:
		return declares(node.AdditionalProperties.Schema, path[1:])
	}
	return ptr.Deref(node.XPreserveUnknownFields, false)
}

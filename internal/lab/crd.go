package lab

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"cozy-diagnose/internal/source"
)

// CRD is a custom kind, served in one version with no schema. It has no status subresource, so an
// ordinary write sets the status.
type CRD struct {
	Group, Version, Kind, Plural string
	ClusterScoped                bool
	// provider gives the CRD the label by which Cluster API finds the version that follows its v1beta1 contract.
	provider bool
}

var crdKind = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}

// clusterAPIKinds are those that moved from v1beta1 to v1beta2 together.
var clusterAPIKinds = []source.Kind{
	source.Cluster, source.MachineDeployment, source.MachineSet, source.Machine, source.MachineHealthCheck, source.MachinePool,
	source.KubeadmConfig, source.KubeadmConfigTemplate,
}

// providerKinds are those of the providers that Cozystack uses, and of what is beneath them.
var providerKinds = []source.Kind{
	source.TalosConfig, source.TalosConfigTemplate,
	source.KamajiControlPlane, source.TenantControlPlane, source.DataStore,
	source.KubevirtCluster, source.KubevirtMachine, source.KubevirtMachineTemplate,
	source.VirtualMachine, source.VirtualMachineInstance, source.DataVolume,
}

var otherCustomKinds = []source.Kind{
	source.HelmRelease, source.HelmChart, source.OCIRepository, source.ExternalArtifact,
	{Group: "cert-manager.io", Version: "v1", Name: "Certificate", Resource: "certificates"},
	{Group: "cert-manager.io", Version: "v1", Name: "Issuer", Resource: "issuers"},
}

// CRDOf returns the CRD that serves a kind in its first-choice version.
func CRDOf(kind source.Kind) CRD {
	return CRD{Group: kind.Group, Version: kind.Version, Kind: kind.Name, Plural: kind.Resource, ClusterScoped: kind.ClusterScoped}
}

// DefaultCRDs returns what the management cluster starts with: every custom kind that the plugin
// knows, and cert-manager's Certificate and Issuer.
func DefaultCRDs() []CRD {
	var crds []CRD
	for _, kind := range slices.Concat(clusterAPIKinds, providerKinds, otherCustomKinds) {
		crds = append(crds, CRDOf(kind))
	}
	return crds
}

// ClusterAPICRDs returns the Cluster API and kubeadm kinds in a version, such as "v1beta2".
func ClusterAPICRDs(version string) []CRD {
	crds := make([]CRD, len(clusterAPIKinds))
	for i, kind := range clusterAPIKinds {
		crds[i] = CRDOf(kind)
		crds[i].Version = version
	}
	return crds
}

// CRDsFor returns the CRDs that loading these objects needs.
func CRDsFor(objects []*unstructured.Unstructured) []CRD {
	var crds []CRD
	for _, object := range objects {
		kind := object.GroupVersionKind()
		if scheme.Scheme.IsGroupRegistered(kind.Group) || kind.Group == crdKind.Group || kind.Group == "apiregistration.k8s.io" {
			continue
		}
		plural, _ := meta.UnsafeGuessKindToResource(kind)
		crd := CRD{Group: kind.Group, Version: kind.Version, Kind: kind.Kind, Plural: plural.Resource, ClusterScoped: object.GetNamespace() == ""}
		if !slices.Contains(crds, crd) {
			crds = append(crds, crd)
		}
	}
	return crds
}

func (d CRD) name() string { return d.Plural + "." + d.Group }

func (d CRD) groupKind() schema.GroupKind { return schema.GroupKind{Group: d.Group, Kind: d.Kind} }

func (d CRD) resource() resource {
	return resource{
		GroupVersionResource: schema.GroupVersionResource{Group: d.Group, Version: d.Version, Resource: d.Plural},
		namespaced:           !d.ClusterScoped,
		folder:               d.Group + "/" + d.Plural,
	}
}

// object returns the definition as established long ago: the server delays creates by 2 s under a new one.
func (d CRD) object() *unstructured.Unstructured {
	type fields = map[string]any
	names := fields{"kind": d.Kind, "listKind": d.Kind + "List", "plural": d.Plural, "singular": strings.ToLower(d.Kind)}
	version := fields{
		"name": d.Version, "served": true, "storage": true,
		"schema": fields{"openAPIV3Schema": fields{"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
	}
	if d.Group == source.HelmRelease.Group && d.Kind == source.HelmRelease.Name {
		names["shortNames"] = []any{"hr"}
		version["additionalPrinterColumns"] = []any{
			fields{"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"},
			fields{"name": "Ready", "type": "string", "jsonPath": `.status.conditions[?(@.type=="Ready")].status`},
			fields{"name": "Status", "type": "string", "jsonPath": `.status.conditions[?(@.type=="Ready")].message`},
		}
	}
	scope := "Namespaced"
	if d.ClusterScoped {
		scope = "Cluster"
	}
	condition := func(name, reason, message string) fields {
		return fields{"type": name, "status": "True", "reason": reason, "message": message, "lastTransitionTime": "2020-01-01T00:00:00Z"}
	}
	metadata := fields{"name": d.name(), "generation": int64(1)}
	if d.provider {
		metadata["labels"] = fields{contractLabel + "v1beta1": d.Version}
	}
	return &unstructured.Unstructured{Object: fields{
		"apiVersion": crdKind.Group + "/v1",
		"kind":       crdKind.Kind,
		"metadata":   metadata,
		"spec":       fields{"group": d.Group, "names": names, "scope": scope, "versions": []any{version}},
		"status": fields{
			"acceptedNames":  names,
			"storedVersions": []any{d.Version},
			"conditions": []any{
				condition("NamesAccepted", "NoConflicts", "no conflicts found"),
				condition("Established", "InitialNamesAccepted", "the initial names have been accepted"),
			},
		},
	}}
}

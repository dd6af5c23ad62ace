// Package parent reads what creates releases: Cozystack's Packages and Flux's Kustomizations.
package parent

import (
	"maps"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Parent is a facts.Parent with what only collectors need.
type Parent struct {
	facts.Parent
	Labels map[string]string
	// kustomization is kept only for one that is not Ready.
	kustomization *kustomizev1.Kustomization
	source        facts.Ref
}

func (p *Parent) Namespace() string { return p.Ref.Namespace }

func newParent(kind source.Kind, metadata *metav1.ObjectMeta, ready facts.Condition) *Parent {
	return &Parent{Labels: metadata.Labels, Parent: facts.Parent{
		Ref: read.RefOf(kind, metadata), Created: metadata.CreationTimestamp.Time, Ready: ready,
	}}
}

func (p *Parent) dependOn(kind source.Kind, namespace, name, field string) {
	p.Dependencies = append(p.Dependencies, facts.ParentDependency{Ref: read.Ref(kind, namespace, name), Field: field})
}

type cozystackPackage struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Status   struct {
		Conditions   read.Conditions `json:"conditions"`
		Dependencies map[string]struct {
			Ready bool `json:"ready"`
		} `json:"dependencies"`
	} `json:"status"`
}

const reasonDependenciesNotReady = "DependenciesNotReady"

// Decoder returns the function that reduces a Package or a Kustomization.
func Decoder(kind source.Kind) func([]byte) (*Parent, error) {
	if kind.Is(source.Package) {
		return read.Decoder(newPackage)
	}
	return read.Decoder(newKustomization)
}

func newPackage(object *cozystackPackage) *Parent {
	p := newParent(source.Package, &object.Metadata, object.Status.Conditions.Get(meta.ReadyCondition))
	// For any other reason, the operator has not looked at the dependencies again.
	if p.Ready.Reason != reasonDependenciesNotReady {
		return p
	}
	for _, name := range slices.Sorted(maps.Keys(object.Status.Dependencies)) {
		if !object.Status.Dependencies[name].Ready {
			p.dependOn(source.Package, "", name, "status.dependencies")
		}
	}
	return p
}

// Package maker reads what creates releases: Cozystack's Packages and Flux's Kustomizations.
package maker

import (
	"maps"
	"slices"

	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Maker is a facts.Maker with what only collectors need.
type Maker struct {
	facts.Maker
	Labels map[string]string
	// kustomization is kept only for one that is not Ready.
	kustomization *kustomization
}

// Namespace places the maker in an index.
func (m *Maker) Namespace() string { return m.Ref.Namespace }

func newMaker(kind source.Kind, metadata *metav1.ObjectMeta, conditions read.Conditions) *Maker {
	return &Maker{Labels: metadata.Labels, Maker: facts.Maker{
		Ref: read.RefOf(kind, metadata), Created: metadata.CreationTimestamp.Time, Ready: conditions.Get(meta.ReadyCondition),
	}}
}

func (m *Maker) dependOn(kind source.Kind, namespace, name, field string) {
	m.Dependencies = append(m.Dependencies, facts.MakerDependency{Ref: read.RefIn(facts.Management, kind, namespace, name), Field: field})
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

// DecodePackage reduces a Package.
func DecodePackage(raw []byte) (*Maker, error) {
	p, err := read.Decoded[cozystackPackage](raw, nil)
	if err != nil {
		return nil, err
	}
	m := newMaker(source.Package, &p.Metadata, p.Status.Conditions)
	// For any other reason, the operator has not looked at the dependencies again.
	if m.Ready.Reason != reasonDependenciesNotReady {
		return m, nil
	}
	for _, name := range slices.Sorted(maps.Keys(p.Status.Dependencies)) {
		if !p.Status.Dependencies[name].Ready {
			m.dependOn(source.Package, "", name, "status.dependencies")
		}
	}
	return m, nil
}

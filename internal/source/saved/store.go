// Package saved reads the saved output of kubectl get -o yaml or -o json as if it were a cluster.
// What was not saved is unknown, never absent.
package saved

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"cozy-diagnose/internal/source"
)

// Store holds the saved objects of one cluster. It never changes once it is loaded.
type Store struct {
	role     Role
	complete map[groupKind]bool
	objects  map[identity]*object
	shelves  map[shelf][]*object
	// covered has every namespace with an object in it. It is false for one with Flux sources alone,
	// which are saved from other namespaces than the one of interest.
	covered map[string]bool
	latest  time.Time
	skipped []string
}

var _ source.Reader = (*Store)(nil)

// shelf names the sorted objects of a kind, narrowed by a namespace and one label where those are set.
type shelf struct {
	kind                    groupKind
	namespace, label, value string
}

func newStore(role Role, objects []*object, skipped []string) (*Store, error) {
	if err := checkRole(role, objects); err != nil {
		return nil, err
	}
	s := &Store{
		role:     role,
		complete: map[groupKind]bool{},
		objects:  make(map[identity]*object, len(objects)),
		shelves:  map[shelf][]*object{},
		covered:  map[string]bool{},
		skipped:  skipped,
	}
	for _, kind := range CompleteKinds(role) {
		s.complete[groupKindOf(kind)] = true
	}
	for _, o := range objects {
		if kept := s.objects[o.identity]; kept == nil || o.supersedes(kept) {
			s.objects[o.identity] = o
		}
	}
	for _, o := range slices.SortedFunc(maps.Values(s.objects), byNamespaceAndName) {
		s.latest = later(s.latest, o.latest)
		s.shelve(o, "")
		if o.namespace != "" {
			s.shelve(o, o.namespace)
			s.covered[o.namespace] = s.covered[o.namespace] || !isFluxSource(o.kind)
		}
	}
	return s, nil
}

func byNamespaceAndName(a, b *object) int {
	return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name))
}

func (s *Store) shelve(o *object, namespace string) {
	all := shelf{kind: o.kind, namespace: namespace}
	s.shelves[all] = append(s.shelves[all], o)
	for label, value := range o.labels {
		if narrow := (shelf{o.kind, namespace, label, value}); narrow != all {
			s.shelves[narrow] = append(s.shelves[narrow], o)
		}
	}
}

// Latest returns the newest time at which something happened, or the zero time if no object tells.
func (s *Store) Latest() time.Time { return s.latest }

// Skipped returns the files in folders that were passed over for not being Kubernetes objects.
// The paths are safe to print.
func (s *Store) Skipped() []string { return slices.Clone(s.skipped) }

// Get returns an object of any kind that the input has. For one that it lacks, the error is
// source.ErrNotFound only if the input is complete for that kind and namespace.
func (s *Store) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	kind, namespace = resolve(kind, namespace)
	found := s.objects[identity{groupKindOf(kind), namespace, name}]
	if found == nil && kind.Resource == "" {
		found = s.objects[identity{groupKindOf(kind), "", name}]
	}
	if found != nil {
		return bytes.Clone(found.json), nil
	}
	if err := s.unread(kind, namespace); err != nil {
		return nil, err
	}
	return nil, source.ErrNotFound
}

// List delivers what the input has, and then fails unless the input is complete for the kind and namespace. each must not change the bytes.
func (s *Store) List(ctx context.Context, query source.Query, each func(object []byte) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	selector, err := labels.Parse(query.Labels)
	if err != nil {
		return fmt.Errorf("label selector: %w", err)
	}
	kind, namespace := resolve(query.Kind, query.Namespace)
	for _, o := range s.candidates(groupKindOf(kind), namespace, selector) {
		if !selector.Matches(labels.Set(o.labels)) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := each(slices.Clip(o.json)); err != nil {
			return err
		}
	}
	return s.unread(kind, namespace)
}

// candidates returns the shortest shelf that has every match.
func (s *Store) candidates(kind groupKind, namespace string, selector labels.Selector) []*object {
	shortest := s.shelves[shelf{kind: kind, namespace: namespace}]
	requirements, _ := selector.Requirements()
	for _, required := range requirements {
		operator, values := required.Operator(), required.ValuesUnsorted()
		if len(values) != 1 || operator != selection.Equals && operator != selection.DoubleEquals && operator != selection.In {
			continue
		}
		if narrow := s.shelves[shelf{kind, namespace, required.Key(), values[0]}]; len(narrow) < len(shortest) {
			shortest = narrow
		}
	}
	return shortest
}

func resolve(kind source.Kind, namespace string) (source.Kind, string) {
	if kind.Resource == "" && !kind.ClusterScoped {
		kind = source.KindOf(kind.Group, kind.Version, kind.Name)
	}
	if kind.ClusterScoped {
		namespace = ""
	}
	return kind, namespace
}

// unread says why the input cannot tell that an object does not exist, or returns nil if it can.
func (s *Store) unread(kind source.Kind, namespace string) error {
	key := groupKindOf(kind)
	covered, mentioned := s.covered[namespace]
	switch {
	case !s.complete[key] && kind.Resource == "":
		return fmt.Errorf("%s objects are not in the saved input", printable(kind.String()))
	case !s.complete[key]:
		return fmt.Errorf("%s are not in the saved input", kind)
	case s.role == Tenant && kind.Is(source.Secret) && namespace != tenantSecretNamespace:
		return fmt.Errorf("%s outside %s are not in the saved input", kind, tenantSecretNamespace)
	case s.role == Tenant, namespace == "", covered, mentioned && isFluxSource(key):
		return nil
	}
	return fmt.Errorf("namespace %s is not in the saved input", printable(namespace))
}

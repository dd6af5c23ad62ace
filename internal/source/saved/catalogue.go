package saved

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"cozy-diagnose/internal/source"
)

// catalogue finds objects by name or by label. Whether a miss means "absent" is for its caller to say.
type catalogue struct {
	sorted  []*object
	byName  map[identity]*object
	byGroup map[grouping][]*object
}

// grouping is the key of an index: a kind, and optionally a namespace and one label.
type grouping struct {
	scope
	label, value string
}

// scope is a kind in one namespace, or in all.
type scope struct {
	kind      groupKind
	namespace string
}

func scopeOf(kind source.Kind, namespace string) scope { return scope{groupKindOf(kind), namespace} }

func newCatalogue(objects []*object) *catalogue {
	c := &catalogue{byName: make(map[identity]*object, len(objects)), byGroup: map[grouping][]*object{}}
	for _, o := range objects {
		if kept := c.byName[o.identity]; kept == nil || o.supersedes(kept) {
			c.byName[o.identity] = o
		}
	}
	c.sorted = slices.SortedFunc(maps.Values(c.byName), func(a, b *object) int {
		return cmp.Or(
			cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name), cmp.Compare(a.kind.name, b.kind.name),
		)
	})
	for _, o := range c.sorted {
		c.group(o, "")
		if o.namespace != "" {
			c.group(o, o.namespace)
		}
	}
	return c
}

func (c *catalogue) group(o *object, namespace string) {
	all := grouping{scope: scope{o.kind, namespace}}
	c.byGroup[all] = append(c.byGroup[all], o)
	for label, value := range o.labels {
		if narrow := (grouping{all.scope, label, value}); narrow != all {
			c.byGroup[narrow] = append(c.byGroup[narrow], o)
		}
	}
}

func (c *catalogue) in(where scope) []*object { return c.byGroup[grouping{scope: where}] }

func (c *catalogue) list(kind source.Kind, namespace string) []*object {
	return c.in(scopeOf(kind, namespace))
}

func (c *catalogue) find(kind source.Kind, namespace, name string) *object {
	found := c.byName[identity{groupKindOf(kind), namespace, name}]
	// A kind that is not in the table may have no namespaces.
	if found == nil && kind.Resource == "" {
		return c.byName[identity{groupKindOf(kind), "", name}]
	}
	return found
}

func (c *catalogue) eachMatch(ctx context.Context, query source.Query, each func(object []byte) error) error {
	selector, err := labels.Parse(query.Labels)
	if err != nil {
		return fmt.Errorf("label selector: %w", err)
	}
	for _, o := range c.candidates(scopeOf(query.Kind, query.Namespace), selector) {
		if ctx.Err() != nil {
			break
		}
		if !selector.Matches(labels.Set(o.labels)) {
			continue
		}
		if err := each(slices.Clip(o.json)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// candidates returns the smallest grouping that has every match.
func (c *catalogue) candidates(where scope, selector labels.Selector) []*object {
	smallest := c.in(where)
	requirements, _ := selector.Requirements()
	for _, required := range requirements {
		operator, values := required.Operator(), required.ValuesUnsorted()
		isEquality := operator == selection.Equals || operator == selection.DoubleEquals || operator == selection.In
		if len(values) != 1 || !isEquality {
			continue
		}
		if narrow := c.byGroup[grouping{where, required.Key(), values[0]}]; len(narrow) < len(smallest) {
			smallest = narrow
		}
	}
	return smallest
}

// Discover implements source.Discoverer, from the kinds of the objects and the CRDs among them.
func (c *catalogue) Discover(_ context.Context, word string) (kinds []metav1.GroupKind, err error) {
	type definition struct {
		Spec struct {
			Group string `json:"group"`
			Names struct {
				Kind       string   `json:"kind"`
				Plural     string   `json:"plural"`
				ShortNames []string `json:"shortNames"`
			} `json:"names"`
		} `json:"spec"`
	}
	names := map[groupKind][]string{}
	for _, o := range c.list(source.CustomResourceDefinition, "") {
		spec := decoded[definition](o).Spec
		names[groupKind{spec.Group, spec.Names.Kind}] = append(spec.Names.ShortNames, spec.Names.Plural)
	}
	for _, o := range c.sorted {
		kind := metav1.GroupKind{Group: o.kind.group, Kind: o.kind.name}
		if !slices.Contains(kinds, kind) && o.kind.kind().IsSpelled(word, names[o.kind]...) {
			kinds = append(kinds, kind)
		}
	}
	return kinds, nil
}

// resolve fills in what the table knows of a kind, and drops the namespace of one that has none.
func resolve(kind source.Kind, namespace string) (source.Kind, string) {
	if kind.Resource == "" && !kind.ClusterScoped {
		kind = source.KindOf(kind.Group, kind.Version, kind.Name)
	}
	if kind.ClusterScoped {
		namespace = ""
	}
	return kind, namespace
}

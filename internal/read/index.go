package read

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// Namespaced is an item of an Index.
type Namespaced interface{ Namespace() string }

// Index holds one kind of the management cluster for a whole run, reduced as each page arrives.
// The scope is listed once; a namespace outside it is listed when something points there.
type Index[T Namespaced] struct {
	kind        source.Kind
	clusterWide bool
	load        func(namespace string) *Listing[T]
	loaded      Memo
}

// Listing is the result of one list. After an error it holds what had arrived.
type Listing[T Namespaced] struct {
	// Namespaces are in the order listed.
	Namespaces  []string
	ByNamespace map[string][]T
	Err         error
}

// StartIndex begins to list the scope, which is a namespace or empty for all.
func StartIndex[T Namespaced](r *Run, kind source.Kind, scope string, decode func([]byte) (T, error)) *Index[T] {
	l := &Index[T]{kind: kind, clusterWide: scope == ""}
	l.load = func(namespace string) *Listing[T] {
		result := &Listing[T]{ByNamespace: map[string][]T{}}
		result.Err = r.Source.List(r.Context, source.Query{Kind: kind, Namespace: namespace}, func(raw []byte) error {
			item, err := decode(raw)
			if err != nil {
				return inObject(raw, err)
			}
			in := item.Namespace()
			if result.ByNamespace[in] == nil {
				result.Namespaces = append(result.Namespaces, in)
			}
			result.ByNamespace[in] = append(result.ByNamespace[in], item)
			return nil
		})
		return result
	}
	go l.Of(scope)
	return l
}

// Of returns the listing that covers the namespace, once it is complete.
func (l *Index[T]) Of(namespace string) *Listing[T] {
	if l.clusterWide {
		namespace = ""
	}
	loaded, _ := Remember(&l.loaded, namespace, func() (*Listing[T], error) { return l.load(namespace), nil })
	return loaded
}

// Found returns what was listed in the namespace, which after an error may not be all.
func (l *Index[T]) Found(namespace string) []T { return l.Of(namespace).ByNamespace[namespace] }

// In returns everything in the namespace, or records why it cannot.
func (l *Index[T]) In(api API, namespace string) facts.Fact[[]T] {
	if err := l.Of(namespace).Err; err != nil {
		return Unread[[]T](api, describeList(l.kind, namespace), err)
	}
	return facts.Known(l.Found(namespace))
}

package read

import (
	"maps"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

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
	Items       []T
	ByNamespace map[string][]T
	Err         error
	whole       map[facts.Ref][]byte
}

// StartIndex begins to list what the query selects. It also keeps objects whole, for Raw, in
// the namespaces that wholeIn picks. That may be nil, and is asked once the list has ended.
func StartIndex[T Namespaced](
	r *Run, query source.Query, decode func([]byte) (T, error), wholeIn func(namespace string) bool,
) *Index[T] {
	kind, scope := query.Kind, query.Namespace
	l := &Index[T]{kind: kind, clusterWide: scope == ""}
	l.load = func(namespace string) *Listing[T] {
		result := &Listing[T]{ByNamespace: map[string][]T{}, whole: map[facts.Ref][]byte{}}
		narrowed := query
		narrowed.Namespace = namespace
		items, err := FetchAll(r.Context, r.Source, narrowed, func(raw []byte) (T, error) {
			var head Head
			if wholeIn != nil && source.Decode(raw, &head) == nil {
				result.whole[Ref(kind, head.Metadata.Namespace, head.Metadata.Name)] = WithKind(raw, kind)
			}
			return decode(raw)
		})
		for _, item := range items {
			result.ByNamespace[item.Namespace()] = append(result.ByNamespace[item.Namespace()], item)
		}
		result.Items, result.Err = items, markRefusal(facts.Management, source.RoleLists(kind), err)
		maps.DeleteFunc(result.whole, func(ref facts.Ref, _ []byte) bool { return !wholeIn(ref.Namespace) })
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
	return Cached(&l.loaded, namespace, func() *Listing[T] { return l.load(namespace) })
}

// Found returns what was listed in the namespace, which after an error may not be all.
func (l *Index[T]) Found(namespace string) []T { return l.Of(namespace).ByNamespace[namespace] }

// All is Found for a scope, which is a namespace or empty for all.
func (l *Index[T]) All(scope string) []T {
	if scope == "" {
		return l.Of(scope).Items
	}
	return l.Found(scope)
}

// Raw returns an object as it was listed, if this index has kept it whole.
func (l *Index[T]) Raw(ref facts.Ref) ([]byte, bool) {
	if ref.ClusterID != facts.Management || !KindOf(ref).Is(l.kind) {
		return nil, false
	}
	raw, kept := l.Of(ref.Namespace).whole[ref]
	return raw, kept
}

// NoteFailure notes that the namespace's list failed, if it did. It is for a caller that makes do with Found.
func (l *Index[T]) NoteFailure(api API, namespace string) {
	api.NoteUnlessAbsent(DescribeList(l.kind.In(namespace)), l.Of(namespace).Err)
}

// In returns everything in the namespace, or records why it cannot.
func (l *Index[T]) In(api API, namespace string) facts.Fact[[]T] {
	if err := l.Of(namespace).Err; err != nil {
		return Unread[[]T](api, DescribeList(l.kind.In(namespace)), err)
	}
	return facts.Known(l.Found(namespace))
}

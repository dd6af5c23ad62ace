package read

import (
	"context"
	"reflect"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// List reads a collection once, keeping only what reduce returns. A query has one reduce for each T.
func List[Object, T any](api API, query source.Query, reduce func(*Object) T) facts.Fact[[]T] {
	_, all := ListSome(api, query, reduce)
	return all
}

// ListSome is List for a caller that can use what arrived of a list that failed, as of a kind that was saved in part.
// Only all can show that something does not exist.
func ListSome[Object, T any](api API, query source.Query, reduce func(*Object) T) (some []T, all facts.Fact[[]T]) {
	some, err := ListInto(api, query, Decoder(reduce), slices.Clip)
	if err != nil {
		return some, Unread[[]T](api, DescribeList(query), err)
	}
	return some, facts.Known(some)
}

// ListWhole is ListSome for a collection that is small enough to keep as it is.
func ListWhole[T any](api API, query source.Query) ([]*T, facts.Fact[[]*T]) {
	return ListSome(api, query, func(object *T) *T { return object })
}

type listKey struct {
	cluster facts.ClusterID
	query   source.Query
	result  reflect.Type
}

// ListInto reads a collection once, and keeps what build makes of its items, such as an index. After an error that
// is made of what had arrived, and the caller notes the error. A query has one decode and one build for each Result.
func ListInto[T, Result any](
	api API, query source.Query, decode func([]byte) (T, error), build func([]T) Result,
) (Result, error) {
	if api.reader == nil {
		return build(nil), errUnreached
	}
	key := listKey{api.ClusterID, query, reflect.TypeFor[Result]()}
	return Remember(api.memo(), key, func() (_ Result, err error) {
		var items []T
		api.yieldIfSlow(func() { items, err = FetchAll(api.ctx, api.reader, query, decode) })
		return build(items), markRefusal(api.ClusterID, source.RoleLists(query.Kind), err)
	})
}

// ListOptional is ListInto for a collection on which no finding rests. It notes the error too.
func ListOptional[T, Result any](
	api API, query source.Query, decode func([]byte) (T, error), build func([]T) Result,
) (Result, error) {
	result, err := ListInto(api, query, decode, build)
	if err != nil {
		api.NoteUnlessAbsent(DescribeList(query), err)
	}
	return result, err
}

// FetchAll lists a collection outside any session. After an error, it returns what had arrived.
func FetchAll[T any](
	ctx context.Context, from source.Reader, query source.Query, decode func([]byte) (T, error),
) (items []T, err error) {
	err = from.List(ctx, query, func(raw []byte) error {
		item, err := decode(raw)
		if err != nil {
			return inObject(raw, err)
		}
		items = append(items, item)
		return nil
	})
	return items, err
}

// DescribeList names a list in the report, as in "Pods in tenant-blue".
func DescribeList(query source.Query) string {
	// The resource is in lower case, and all but the kind's last letter is the same in the plural.
	stem := max(0, len(query.Kind.Name)-1)
	name := query.Kind.Name[:stem] + source.Plural(query.Kind.Name)[stem:]
	if query.Namespace == "" {
		return name
	}
	return name + " in " + query.Namespace
}

package read

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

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
	if api.reader == nil {
		return nil, facts.Unknown[[]T](errUnreached.Error())
	}
	// Releases in one namespace would otherwise each list the same Pods, Jobs and Events.
	reads := &api.Session.lists
	if api.Site != facts.Management {
		reads = &api.Session.reads
	}
	items, err := Remember(reads, fmt.Sprint("list ", api.Site.ID, query, reflect.TypeFor[T]()), func() (items []T, err error) {
		api.yieldIfSlow(func() {
			err = api.reader.List(api.ctx, query, func(raw []byte) error {
				object, err := Decoded[Object](raw, nil)
				if err != nil {
					return inObject(raw, err)
				}
				items = append(items, reduce(object))
				return nil
			})
		})
		return items, markRefusal(api.Site, source.RoleLists(query.Kind), err)
	})
	if err != nil {
		return items, Unread[[]T](api, describeList(query.Kind, query.Namespace), err)
	}
	return items, facts.Known(items)
}

// ListDecoded is List for a kind whose Go type depends on the version of each item.
func ListDecoded[T any](api API, query source.Query, decode func([]byte) (T, error)) facts.Fact[[]T] {
	results := List(api, query, func(raw *jsontext.Value) outcome[T] {
		value, err := decode(*raw)
		return outcome[T]{value, err}
	})
	return facts.Then(results, func(results []outcome[T]) facts.Fact[[]T] {
		values := make([]T, len(results))
		for i, result := range results {
			if result.err != nil {
				return Unread[[]T](api, describeList(query.Kind, query.Namespace), result.err)
			}
			values[i] = result.value
		}
		return facts.Known(values)
	})
}

type outcome[T any] struct {
	value T
	err   error
}

func describeList(kind source.Kind, namespace string) string {
	plural := kind.Name + "s"
	if stem, found := strings.CutSuffix(kind.Name, "ry"); found {
		plural = stem + "ries"
	}
	if namespace == "" {
		return plural
	}
	return plural + " in " + namespace
}

package snapshot

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
)

// quotes knows which messages the diagnoses depend on. Only those can be masked safely, since secrets are read only
// for the entries that are examined, not for other objects in the same list.
type quotes struct {
	run     *scrub.Scrubber
	entries []*entryTexts
	masked  read.Memo
	// byText and byObject give the entries whose facts hold a string, or name an object.
	byText   map[string][]*entryTexts
	byObject map[objectKey][]*entryTexts
	// byRelease gives the entry that examined a release.
	byRelease map[objectKey]*entryTexts
}

// entryTexts has the strings in the facts of one entry, and the scrubber that can mask them.
type entryTexts struct {
	entry    *facts.Entry
	scrubber *scrub.Scrubber
	texts    []string
	// keepsUnquoted is set if its answer depends on a message that is not in its facts.
	keepsUnquoted bool
}

func quotesOf(collected collect.Result, run *scrub.Scrubber) *quotes {
	q := &quotes{
		run:    run,
		byText: map[string][]*entryTexts{}, byObject: map[objectKey][]*entryTexts{}, byRelease: map[objectKey]*entryTexts{},
	}
	for _, entry := range collected.Entries {
		e := &entryTexts{entry: entry, scrubber: collected.Scrubbers[entry.Ref]}
		q.entries = append(q.entries, e)
		visited := map[visit]bool{}
		roots := []reflect.Value{reflect.ValueOf(entry).Elem()}
		if entry.Parent != nil {
			roots = append(roots, reflect.ValueOf(entry.Parent).Elem())
		}
		for _, release := range entry.Releases() {
			roots = append(roots, reflect.ValueOf(release).Elem())
			isQuoted := func(o facts.Obstacle) bool { return o.Evidence.Object == release.Ref }
			if !release.Settled() || slices.ContainsFunc(release.Obstacles, isQuoted) {
				q.byRelease[keyOf(release.Ref)] = e
			}
		}
		for _, root := range roots {
			q.index(e, root, visited)
		}
	}
	return q
}

type visit struct {
	address uintptr
	to      reflect.Type
}

// notFollowed are times, and the pointers by which one entry's facts lead to another's.
var notFollowed = []reflect.Type{
	reflect.TypeFor[time.Time](), reflect.TypeFor[*facts.Entry](),
	reflect.TypeFor[*facts.Release](), reflect.TypeFor[*facts.Parent](),
}

// index walks an entry's facts by reflection, so that a new fact needs no line here.
func (q *quotes) index(e *entryTexts, value reflect.Value, visited map[visit]bool) {
	if !value.IsValid() || slices.Contains(notFollowed, value.Type()) {
		return
	}
	switch value.Kind() {
	case reflect.String:
		if text := value.String(); addOnce(q.byText, text, e) {
			e.texts = append(e.texts, text)
		}
	case reflect.Pointer:
		if at := (visit{value.Pointer(), value.Type()}); !visited[at] {
			visited[at] = true
			q.index(e, value.Elem(), visited)
		}
	case reflect.Interface:
		q.index(e, value.Elem(), visited)
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, item := range value.Seq2() {
			q.index(e, item, visited)
		}
	case reflect.Struct:
		if value.Type() == reflect.TypeFor[facts.Ref]() {
			field := func(name string) string { return value.FieldByName(name).String() }
			addOnce(q.byObject, objectKey{field("Group"), field("Kind"), field("Namespace"), field("Name")}, e)
			return
		}
		for i := range value.NumField() {
			q.index(e, value.Field(i), visited)
		}
	}
}

// addOnce reports whether it added the entry. Entries are indexed in turn, so only the last can be a duplicate.
func addOnce[K comparable](index map[K][]*entryTexts, key K, e *entryTexts) bool {
	if known := index[key]; len(known) > 0 && known[len(known)-1] == e {
		return false
	}
	index[key] = append(index[key], e)
	return true
}

// keepUnquoted lets the named entries, and those that were not selected, keep the messages that they only read.
func (q *quotes) keepUnquoted(names []string) {
	for _, e := range q.entries {
		_, isNamed := slices.BinarySearch(names, e.entry.Ref.Path())
		e.keepsUnquoted = isNamed || !e.entry.Selected
	}
}

// quote returns a message masked as in the report, or false if no diagnosis depends on it.
func (q *quotes) quote(from origin, message string) (string, bool) {
	if e := q.byRelease[from.about]; e != nil {
		return e.scrubber.Text(message), true
	}
	// Any other release is settled, or its values were not read.
	if from.about.group == source.HelmRelease.Group {
		return "", false
	}
	var scrubbers []*scrub.Scrubber
	holds := func(text string) bool { return strings.Contains(text, message) }
	for _, e := range q.byObject[from.about] {
		if e.keepsUnquoted && !from.isContainer || slices.ContainsFunc(e.texts, holds) {
			scrubbers = append(scrubbers, e.scrubber)
		}
	}
	if e := q.byRelease[from.release]; e != nil && e.keepsUnquoted && !from.isContainer {
		scrubbers = append(scrubbers, e.scrubber)
	}
	switch {
	case len(scrubbers) > 0:
		return scrub.Joining(scrubbers...).Text(message), true
	case len(q.byText[message]) > 0, from.isNode:
		return q.mask(message), true
	}
	return "", false
}

// mask is for text that is kept whether or not an entry holds it, such as an address or the error of a read.
func (q *quotes) mask(text string) string {
	// Every entry of a fleet may hold the same text.
	return read.Cached(&q.masked, text, func() string {
		scrubbers := []*scrub.Scrubber{q.run}
		for _, e := range q.byText[text] {
			scrubbers = append(scrubbers, e.scrubber)
		}
		return scrub.Joining(scrubbers...).Text(text)
	})
}

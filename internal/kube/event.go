package kube

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// EventLifetime is the API server's default. Events expire, so a missing one proves nothing.
const EventLifetime = time.Hour

// eventIndex has the Events of a namespace that could be read, oldest first.
type eventIndex struct {
	all    []facts.Event
	byName map[string][]facts.Event
	// names are the keys of byName, sorted.
	names []string
	// bySet has the Events of claims, under the name of each StatefulSet that could have made the claim.
	bySet map[string][]facts.Event
}

func eventsIn(api read.API, namespace string) eventIndex {
	query := source.Event.In(namespace)
	decode := read.Decoder(func(event *corev1.Event) facts.Event { return newEvent(api, event) })
	index, _ := read.ListOptional(api, query, decode, func(events []facts.Event) eventIndex {
		slices.SortStableFunc(events, oldestFirst)
		byName, bySet := map[string][]facts.Event{}, map[string][]facts.Event{}
		for _, event := range events {
			byName[event.About.Name] = append(byName[event.About.Name], event)
			for _, set := range setsOfClaim(event.About) {
				bySet[set] = append(bySet[set], event)
			}
		}
		return eventIndex{events, byName, slices.Sorted(maps.Keys(byName)), bySet}
	})
	return index
}

func oldestFirst(a, b facts.Event) int { return a.At.Compare(b.At) }

func newEvent(api read.API, event *corev1.Event) facts.Event {
	about := event.InvolvedObject
	// A container's path is like spec.containers{name}.
	_, container, _ := strings.Cut(strings.TrimSuffix(about.FieldPath, "}"), "{")
	reduced := facts.Event{
		About: api.Ref(source.KindOf(about.GroupVersionKind().Group, "", about.Kind), event.Namespace, about.Name),
		UID:   string(about.UID), Container: container,
		Warning: event.Type == corev1.EventTypeWarning, Reason: event.Reason, Message: event.Message,
		Count: max(1, int(event.Count)),
		First: facts.Earliest(event.FirstTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time),
		At:    facts.Latest(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time),
	}
	if series := event.Series; series != nil {
		reduced.Count, reduced.At = int(series.Count), facts.Latest(reduced.At, series.LastObservedTime.Time)
	}
	return reduced
}

// EventsOf returns an object's Events, oldest first.
func EventsOf(api read.API, about facts.Ref) []facts.Event {
	namesakes := slices.Clone(eventsIn(api, about.Namespace).byName[about.Name])
	return facts.Filter(namesakes, func(event facts.Event) bool { return event.IsAbout(about) })
}

// EventsWithPrefix returns the Events of the objects whose names begin with the prefix, oldest first.
func EventsWithPrefix(api read.API, namespace, prefix string) (events []facts.Event) {
	index := eventsIn(api, namespace)
	for _, name := range withPrefix(index.names, prefix, func(name string) string { return name }) {
		events = append(events, index.byName[name]...)
	}
	slices.SortStableFunc(events, oldestFirst)
	return events
}

func Last(events []facts.Event, wanted func(facts.Event) bool) facts.Fact[facts.Event] {
	for _, event := range slices.Backward(events) {
		if wanted(event) {
			return facts.Known(event)
		}
	}
	return facts.Unknown[facts.Event]("no Event says")
}

func LastWarning(api read.API, about facts.Ref) facts.Fact[facts.Event] {
	return Last(EventsOf(api, about), func(event facts.Event) bool { return event.Warning })
}

// lastEventOf returns an object's newest Warning, or else its newest Event, or else the zero one.
func lastEventOf(api read.API, about facts.Ref) facts.Event {
	newest := Last(EventsOf(api, about), func(facts.Event) bool { return true })
	return cmp.Or(LastWarning(api, about).OrZero(), newest.OrZero())
}

// podEvents leaves out the Events of an earlier Pod of the same name, as a StatefulSet has.
func (c *context) podEvents(pod *corev1.Pod) []facts.Event {
	return slices.DeleteFunc(EventsOf(c.api, c.ref), func(event facts.Event) bool {
		return event.At.Before(pod.CreationTimestamp.Time)
	})
}

// podWarning returns the newest wanted Warning that stands against the Pod or a container, and follows from no other.
func (c *context) podWarning(
	pod *corev1.Pod, container string, wanted func(facts.Event) bool,
) (newest facts.Event, found bool) {
	for _, warning := range standingWarnings(c.podEvents(pod)) {
		if wanted(warning) && agree(warning.Container, container) && !followsFrom(warning, newest) {
			newest, found = warning, true
		}
	}
	return newest, found
}

func followsFrom(warning, older facts.Event) bool {
	// A container that a probe keeps killing is killed again within this time.
	const killsRecur = 15 * time.Minute
	if saysOnlyMountTimedOut(warning) {
		return stageFailed(older) == mounting && !saysOnlyMountTimedOut(older)
	}
	return older.Fatal && !warning.Fatal && warning.At.Sub(older.At) < killsRecur
}

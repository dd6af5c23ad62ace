package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// EventsIn returns the Events of a namespace that could be read, oldest first. They expire, so a missing one proves nothing.
func EventsIn(api read.API, namespace string) []facts.Event {
	events, _ := read.ListSome(api, source.Query{Kind: source.Event, Namespace: namespace}, func(event *corev1.Event) facts.Event {
		about := event.InvolvedObject
		version, _ := schema.ParseGroupVersion(about.APIVersion)
		reduced := facts.Event{
			About:   api.Ref(source.KindOf(version.Group, "", about.Kind), event.Namespace, about.Name),
			Warning: event.Type == corev1.EventTypeWarning, Reason: event.Reason, Message: event.Message, Count: max(1, int(event.Count)),
			RefusedBy: refuserIn(event.Message), UID: string(about.UID), Container: containerIn(about.FieldPath),
			First: facts.Earliest(event.FirstTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time),
			At:    facts.Latest(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time),
		}
		if series := event.Series; series != nil {
			reduced.Count, reduced.At = int(series.Count), facts.Latest(reduced.At, series.LastObservedTime.Time)
		}
		return reduced
	})
	return slices.SortedStableFunc(slices.Values(events), func(a, b facts.Event) int { return a.At.Compare(b.At) })
}

// containerIn reads a path such as spec.containers{name}.
func containerIn(fieldPath string) string {
	_, name, _ := strings.Cut(fieldPath, "{")
	return strings.TrimSuffix(name, "}")
}

// LastEvent returns the newest wanted Event.
func LastEvent(api read.API, namespace string, wanted func(facts.Event) bool) facts.Fact[facts.Event] {
	for _, event := range slices.Backward(EventsIn(api, namespace)) {
		if wanted(event) {
			return facts.Known(event)
		}
	}
	return facts.Unknown[facts.Event]("no Event says")
}

// LastWarning returns an object's newest Warning.
func LastWarning(api read.API, about facts.Ref) facts.Fact[facts.Event] {
	return LastEvent(api, about.Namespace, func(event facts.Event) bool { return event.Warning && event.IsAbout(about) })
}

// LastWord returns an object's newest Warning, or else its newest Event.
func LastWord(api read.API, about facts.Ref) facts.Fact[facts.Event] {
	if warning := LastWarning(api, about); warning.IsPresent() {
		return warning
	}
	return LastEvent(api, about.Namespace, func(event facts.Event) bool { return event.IsAbout(about) })
}

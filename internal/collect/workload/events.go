package workload

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func lastWarning(api read.API, about facts.Ref) facts.Fact[facts.Event] {
	return LastEvent(api, about.Namespace, func(event facts.Event) bool {
		return event.Warning && event.About.Kind == about.Kind && event.About.Name == about.Name
	})
}

// LastEvent returns the newest wanted Event. Events expire, so no verdict rests on one.
func LastEvent(api read.API, namespace string, wanted func(facts.Event) bool) facts.Fact[facts.Event] {
	events := read.List(api.Detail(), source.Query{Kind: source.Event, Namespace: namespace}, func(event *corev1.Event) facts.Event {
		about := event.InvolvedObject
		version, _ := schema.ParseGroupVersion(about.APIVersion)
		return facts.Event{
			About:   api.Ref(source.Kind{Group: version.Group, Name: about.Kind}, namespace, about.Name),
			Warning: event.Type == corev1.EventTypeWarning, Reason: event.Reason, Message: event.Message,
			At: facts.Latest(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time),
		}
	})
	return facts.Then(events, func(all []facts.Event) facts.Fact[facts.Event] {
		last := facts.Absent[facts.Event]()
		for _, event := range all {
			if wanted(event) && !event.At.Before(last.OrZero().At) {
				last = facts.Known(event)
			}
		}
		return last
	})
}

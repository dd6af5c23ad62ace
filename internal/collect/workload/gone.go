package workload

import (
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Window is the time of one or more failed attempts.
type Window struct{ From, Until time.Time }

func (w Window) holds(event facts.Event) bool {
	return !event.At.Before(w.From) && !event.First.After(w.Until)
}

// WorkloadsActiveIn returns the workloads that Events show to have made Pods in the window.
func WorkloadsActiveIn(api read.API, namespace string, window Window) (found []facts.Ref) {
	for _, event := range EventsIn(api, namespace) {
		isOwner := event.About.Kind != source.Pod.Name && podSuffixes[event.About.Kind] != nil
		if isOwner && window.holds(event) && !slices.Contains(found, event.About) {
			found = append(found, event.About)
		}
	}
	return found
}

// GravestWarning returns what a workload's Pods complained of in the window. Those that have since become ready do not count.
func GravestWarning(api read.API, owner facts.Ref, window Window) facts.Fact[facts.Event] {
	events := EventsIn(api, owner.Namespace)
	pods, _ := listPods(api, owner.Namespace)
	passed := func(warning facts.Event) bool {
		recovered := slices.ContainsFunc(pods, func(pod Pod) bool { return warning.IsAbout(pod.Ref) && pod.Ready && !pod.Created.After(warning.First) })
		return recovered || warning.Reason == reasonFailedScheduling && slices.ContainsFunc(events, func(later facts.Event) bool {
			return later.Reason == "Scheduled" && later.About == warning.About && window.holds(later) && !later.At.Before(warning.At)
		})
	}
	gravest := facts.Unknown[facts.Event]("no Event says")
	for _, event := range events {
		if !event.Warning || !window.holds(event) || !isNamedAfter(event.About, owner) {
			continue
		}
		if known, found := gravest.Get(); (!found || gravity(event) >= gravity(known)) && !passed(event) {
			gravest = facts.Known(event)
		}
	}
	return gravest
}

// Gravest keeps those of the objects whose Event is of the gravest kind among them.
func Gravest(objects []facts.Object) []facts.Object {
	worst := 0
	for _, object := range objects {
		worst = max(worst, gravity(object.Event.OrZero()))
	}
	return slices.DeleteFunc(objects, func(object facts.Object) bool { return gravity(object.Event.OrZero()) < worst })
}

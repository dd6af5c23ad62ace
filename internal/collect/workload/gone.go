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

// WarnedIn returns the objects of these kinds that have a Warning in the window.
func WarnedIn(api read.API, namespace string, window Window, kinds []source.Kind) (found []facts.Ref) {
	for _, event := range EventsIn(api, namespace) {
		if event.Warning && window.holds(event) && slices.ContainsFunc(kinds, read.KindOf(event.About).Is) && !slices.Contains(found, event.About) {
			found = append(found, event.About)
		}
	}
	return found
}

// GravestWarning returns what an object, or a workload's Pods, complained of in the window. What a Pod got past does not count.
func GravestWarning(api read.API, owner facts.Ref, window Window) facts.Fact[facts.Event] {
	events := slices.DeleteFunc(EventsIn(api, owner.Namespace), func(event facts.Event) bool {
		return !window.holds(event) || !isNamedAfter(event.About, owner)
	})
	pods, _ := listPods(api, owner.Namespace)
	gravest := facts.Unknown[facts.Event]("no Event says")
	for _, warning := range standingWarnings(events) {
		recovered := slices.ContainsFunc(pods, func(pod Pod) bool { return warning.IsAbout(pod.Ref) && pod.Ready && !pod.Created.After(warning.First) })
		if known, found := gravest.Get(); (!found || gravity(warning) >= gravity(known)) && !recovered {
			gravest = facts.Known(warning)
		}
	}
	return gravest
}

// JobSucceeded tells from Events how a Job that is gone last ended, if it did so after the given time.
func JobSucceeded(api read.API, job facts.Ref, after time.Time) facts.Fact[bool] {
	ending := LastEvent(api, job.Namespace, func(event facts.Event) bool {
		_, ends := jobEndings[event.Reason]
		return ends && event.IsAbout(job) && !event.At.Before(after)
	})
	return facts.Map(ending, func(event facts.Event) bool { return jobEndings[event.Reason] })
}

// GravestFirst sorts objects by their Events.
func GravestFirst(objects []facts.Object) []facts.Object {
	slices.SortStableFunc(objects, func(a, b facts.Object) int { return gravity(b.Event.OrZero()) - gravity(a.Event.OrZero()) })
	return objects
}

// Gravest keeps those of the objects whose Event is of the gravest kind among them.
func Gravest(objects []facts.Object) []facts.Object {
	worst := 0
	for _, object := range objects {
		worst = max(worst, gravity(object.Event.OrZero()))
	}
	return slices.DeleteFunc(objects, func(object facts.Object) bool { return gravity(object.Event.OrZero()) < worst })
}

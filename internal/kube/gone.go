package kube

import (
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// This file is for objects that have been removed, of which only Events are left.

// Window is the time of one or more failed attempts.
type Window struct{ From, Until time.Time }

func (w Window) holds(event facts.Event) bool {
	return !event.At.Before(w.From) && !event.First.After(w.Until)
}

// WorkloadsActiveIn returns the workloads that Events show to have made Pods in the window.
func WorkloadsActiveIn(api read.API, namespace string, window Window) []facts.Ref {
	return objectsOfEvents(api, namespace, func(event facts.Event) bool {
		return event.About.Kind != source.Pod.Name && podSuffixes[event.About.Kind] != nil && window.holds(event)
	})
}

func WarnedIn(api read.API, namespace string, window Window, kinds []source.Kind) []facts.Ref {
	return objectsOfEvents(api, namespace, func(event facts.Event) bool {
		return event.Warning && window.holds(event) && slices.ContainsFunc(kinds, read.KindOf(event.About).Is)
	})
}

func objectsOfEvents(api read.API, namespace string, wanted func(facts.Event) bool) (found []facts.Ref) {
	seen := map[facts.Ref]bool{}
	for _, event := range eventsIn(api, namespace).all {
		if wanted(event) && !seen[event.About] {
			seen[event.About], found = true, append(found, event.About)
		}
	}
	return found
}

// eventsBeneath returns the Events of an object, and of the ReplicaSets, Pods and claims that are named after it.
func eventsBeneath(api read.API, owner facts.Ref) []facts.Event {
	events := facts.Filter(EventsWithPrefix(api, owner.Namespace, facts.GeneratedPrefix(owner.Name)), func(event facts.Event) bool {
		return isNamedAfter(event.About, owner)
	})
	if owner.Kind == source.StatefulSet.Name {
		events = append(events, eventsIn(api, owner.Namespace).bySet[owner.Name]...)
		slices.SortStableFunc(events, oldestFirst)
	}
	return events
}

// CheckEvents returns what an object, or a workload's Pods, complained of in the window, or nil.
// What a Pod got past does not count.
func CheckEvents(api read.API, owner facts.Ref, window Window) *facts.Problem {
	return newContext(api, owner).checkEvents(window).done()
}

func (c *context) checkEvents(window Window) *problem {
	events := facts.Filter(eventsBeneath(c.api, c.ref), window.holds)
	pods := c.pods()
	var worst facts.Event
	for _, warning := range standingWarnings(events) {
		pod := pods.byName[warning.About.Name]
		recovered := pod != nil && pod.Ready && !pod.Created.After(warning.First)
		if !recovered && (!worst.Warning || eventRank(warning) >= eventRank(worst)) {
			worst = warning
		}
	}
	if !worst.Warning {
		return nil
	}
	about := c.child(worst.About)
	if worst.Reason == reasonFailedCreate {
		return about.podsRefused(worst.Evidence())
	}
	p := about.problem(worst.Reason, rankOfEvent(worst))
	if saysProbeFailed(worst) {
		worst.Message = c.quotable(nil, worst.Message)
	}
	p.Quote(worst.Evidence())
	p.Say("%s reported: %s.", worst.About, worst.Evidence().Text())
	p.Step("Mend what that names. These are all its Events:", worst.About.Events()...)
	return p
}

// JobSucceeded tells from Events how a Job that is gone last ended, if it did so after the given time.
func JobSucceeded(api read.API, job facts.Ref, after time.Time) facts.Fact[bool] {
	ending := Last(EventsOf(api, job), func(event facts.Event) bool {
		_, ends := jobEndings[event.Reason]
		return ends && !event.At.Before(after)
	})
	return facts.Map(ending, func(event facts.Event) bool { return jobEndings[event.Reason] })
}

package kube

import (
	"slices"

	"cozy-diagnose/internal/facts"
)

// stage is a step on a Pod's way to running. A Warning of one stage is void once the Pod has passed it.
type stage uint8

const (
	noStage stage = iota
	scheduling
	mounting
	pulling
	starting
)

// milestone is all that an Event can show about an earlier Warning. Only the newest Event of each needs a look.
type milestone struct {
	about                           facts.Ref
	uid, container, reason, message string
	passed                          stage
}

func milestoneOf(event facts.Event) milestone {
	reached := milestone{event.About, event.UID, event.Container, event.Reason, "", stagePassed(event)}
	// Such a message names the volume that came, or the probe that killed.
	if !event.Warning && reached.passed == noStage {
		reached.message = event.Message
	}
	return reached
}

// standingWarnings returns the Warnings that no later Event voids, with the fatal probes marked.
// The Events must be oldest first.
func standingWarnings(events []facts.Event) (standing []facts.Event) {
	byObject := map[facts.Ref][]facts.Event{}
	seen := map[milestone]bool{}
	for _, event := range slices.Backward(events) {
		if reached := milestoneOf(event); !seen[reached] {
			seen[reached], byObject[event.About] = true, append(byObject[event.About], event)
		}
	}
	for _, warning := range events {
		if !warning.Warning {
			continue
		}
		followedBy := func(is func(warning, later facts.Event) bool) bool {
			return slices.ContainsFunc(byObject[warning.About], func(later facts.Event) bool {
				return agree(later.UID, warning.UID) && is(warning, later)
			})
		}
		if !followedBy(voids) {
			warning.Fatal = saysProbeFailed(warning) && followedBy(showsKill)
			standing = append(standing, warning)
		}
	}
	return standing
}

// agree holds unless both are given and differ.
func agree(a, b string) bool { return a == b || a == "" || b == "" }

func voids(warning, later facts.Event) bool {
	switch failed := stageFailed(warning); {
	case later.At.Before(warning.At):
		return false
	case failed == noStage || stagePassed(later) < failed:
		return saysVolumeCame(warning, later)
	case failed >= pulling:
		// Each container takes these stages for itself, and times are only to the second.
		return agree(later.Container, warning.Container) && later.At.After(warning.At)
	}
	return true
}

func showsKill(probe, later facts.Event) bool {
	return agree(later.Container, probe.Container) && !later.At.Before(probe.First) && saysProbeKilled(probe, later)
}

// eventRank orders Warnings. What keeps a Pod from running comes before a crash, which may follow from another
// workload's fault. Those of rank 1 and 2 are also common in a sound start.
func eventRank(event facts.Event) int {
	switch failed := stageFailed(event); {
	case saysWhyPullFailed(event):
		return 8
	case event.Reason == reasonFailedCreate, event.Reason == reasonProvisioningFailed, event.Reason == reasonEvicted:
		return 7
	case failed >= pulling:
		return 6
	case failed != noStage && !saysOnlyMountTimedOut(event):
		return 5
	case event.Fatal:
		return 4
	case event.Reason == reasonBackOff:
		return 3
	case saysProbeFailed(event):
		return 1
	}
	return 2
}

// rankOfEvent is the rank of a problem that only this Warning shows.
func rankOfEvent(warning facts.Event) facts.Rank {
	switch rank := eventRank(warning); {
	case rank >= 5:
		return facts.CannotRun
	case rank >= 3:
		return facts.Crashing
	}
	return facts.Starting
}

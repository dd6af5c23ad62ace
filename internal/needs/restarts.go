package needs

import (
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

const (
	// endingsOfALoop is how often a VM that does boot must end before its newest boot is no longer trusted.
	endingsOfALoop = 3
	// shortestTrial is how long such a VM must stay up, at least, to have got over it.
	shortestTrial = 10 * time.Minute
)

// history is what is left of a VM's earlier instances.
type history struct {
	count int
	// failedToStart says that KubeVirt itself counts more than one failure in a row.
	failedToStart bool
	since         time.Time
	last          Ending
}

func (h history) repeats() bool { return h.failedToStart || h.count >= endingsOfALoop }

// isUp reports whether the VM runs, and is not just between two deaths.
func (b *builder) isUp(w *facts.Worker) bool {
	vm := w.VM.OrZero()
	ended := endings(w)
	if vm.State != facts.VMRunning || !ended.repeats() {
		return vm.State == facts.VMRunning
	}
	usualLife := vm.Since.Sub(ended.since) / time.Duration(ended.count)
	return b.now.Sub(vm.Since) > max(shortestTrial, 2*usualLife)
}

func endings(w *facts.Worker) history {
	vm := w.VM.OrZero()
	var h history
	var crashes int
	var crash Ending
	endedPods := map[string]bool{}
	note := func(word cause.Word, first, last time.Time) {
		h.since = facts.Earliest(h.since, first)
		if !last.Before(h.last.At) {
			h.last = Ending{vm.Ref, word, last}
		}
	}
	for _, e := range vm.Events {
		isInstance := e.About.Kind == "VirtualMachineInstance" && e.Warning
		switch {
		case e.At.Before(w.Created):
		case isInstance && e.Reason == reasonCrashed:
			crashes, crash, h.since = crashes+e.Count, Ending{vm.Ref, event(e), e.At}, facts.Earliest(h.since, e.First)
		case isInstance:
			// An error that was overcome may be old, so only an ending starts the clock.
			note(event(e), undated, e.At)
		case reasonsOfEviction[e.Reason]:
			endedPods[e.About.Name] = true
			note(event(e), e.First, e.At)
		}
	}
	for _, pod := range vm.Launchers {
		if current, exists := vm.Instance.Get(); isFailing(pod) && (!exists || pod.Created.Before(current.Created)) {
			at := facts.Latest(pod.Created, pod.UnreadySince, pod.LastExit.At)
			endedPods[pod.Ref.Name] = true
			note(cause.Word{Object: pod.Ref, Field: "status", Reason: pod.Reason, Message: pod.Message}, at, at)
		}
	}
	if h.last.At.IsZero() {
		h.last = crash
	}
	definition := vm.Definition.OrZero()
	h.count, h.failedToStart = max(crashes, len(endedPods), definition.FailedStarts), definition.FailedStarts > 1
	if h.failedToStart {
		h.since = facts.Earliest(h.since, lastWorked(w))
	}
	return h
}

// lastWorked dates a run of failed starts, each of which renews the times on the VM and its instance.
func lastWorked(w *facts.Worker) time.Time {
	vm := w.VM.OrZero()
	switch {
	case w.NodeName == "":
		return facts.Latest(vm.Definition.OrZero().Created, disksReady(vm))
	case w.InfraReady.IsUnmet():
		return w.InfraReady.Since
	case w.NodeHealthy.IsUnmet():
		return w.NodeHealthy.Since
	}
	return undated
}

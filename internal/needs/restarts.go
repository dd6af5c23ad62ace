package needs

import (
	"cmp"
	"time"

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
	// The newest of each: the end of a launcher, an instance's error, and the bare news that one crashed.
	var ofPod, ofInstance, crash Ending
	endedPods := map[string]bool{}
	podEnded := func(status facts.Evidence, at time.Time) {
		endedPods[status.Object.Name], h.since = true, facts.Earliest(h.since, at)
		if !at.Before(ofPod.At) {
			ofPod = Ending{vm.Ref, status, at}
		}
	}
	for _, e := range vm.Events {
		switch {
		case e.At.Before(w.Created):
		case e.Warning && e.Reason == reasonCrashed:
			crashes, crash, h.since = crashes+e.Count, Ending{vm.Ref, e.Evidence(), e.At}, facts.Earliest(h.since, e.First)
		case isInstanceError(e):
			ofInstance = Ending{vm.Ref, e.Evidence(), e.At}
		case isEviction(e.Reason, e.Message):
			podEnded(e.Evidence(), e.At)
		}
	}
	for _, pod := range vm.Launchers {
		if current, exists := vm.Instance.Get(); isFailing(pod) && (!exists || pod.Created.Before(current.Created)) {
			podEnded(pod.Problem.Statement(), facts.Latest(pod.Created, pod.Problem.Since, pod.LastExit.At))
		}
	}
	definition := vm.Definition.OrZero()
	h.count, h.failedToStart = max(crashes, len(endedPods), definition.FailedStarts), definition.FailedStarts > 1
	// An instance that went on to boot overcame its error. One that did not takes its Pod down with it.
	h.last = cmp.Or(ofPod, ofInstance, crash)
	if h.failedToStart {
		h.since = facts.Earliest(h.since, lastWorked(w))
		if !isEviction(ofPod.Reason, ofPod.Message) && ofPod.Reason != "OOMKilled" {
			h.last = cmp.Or(ofInstance, h.last)
		}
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

package provider

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
)

// readEvents reads all that is left of the VM's earlier instances.
func (m *virtualMachine) readEvents() {
	api, vm := m.Management, m.ref
	prefix := facts.GeneratedPrefix("virt-launcher-" + vm.Name + "-")
	isOwn := func(event facts.Event) bool { return event.IsAbout(vm) || event.IsAbout(m.instanceRef) }
	m.events = facts.Filter(kube.EventsWithPrefix(api, vm.Namespace, vm.Name), isOwn)
	for _, event := range kube.EventsWithPrefix(api, vm.Namespace, prefix) {
		// Long names are truncated to one prefix, so the owner decides. A deleted Pod has only its name.
		if !strings.Contains(event.About.Name[len(prefix):], "-") &&
			cmp.Or(kube.OwnerOf(api, event.About).Name, vm.Name) == vm.Name {
			m.events = append(m.events, event)
		}
	}
	slices.SortStableFunc(m.events, func(a, b facts.Event) int { return a.At.Compare(b.At) })
}

// endings are the instances of a VM that have ended.
type endings struct {
	count int
	// failedToStart says that KubeVirt itself counts more than one failure in a row.
	failedToStart bool
	since         time.Time
	last          ending
}

type ending struct {
	facts.Evidence
	at time.Time
}

// repeats reports whether the VM has ended so often that its newest boot is not trusted.
func (e endings) repeats() bool { return e.failedToStart || e.count >= 3 }

// outlasted reports whether a VM that runs has stayed up for long enough to have got over them.
func (e endings) outlasted(upSince, now time.Time) bool {
	const shortestTrial = 10 * time.Minute
	if !e.repeats() {
		return true
	}
	usualLife := upSince.Sub(e.since) / time.Duration(e.count)
	return now.Sub(upSince) > max(shortestTrial, 2*usualLife)
}

func (m *virtualMachine) endings() (all endings) {
	var crashes int
	// The newest of each: the end of a launcher, an instance's error, and the bare news that one crashed.
	var ofPod, ofInstance, crash ending
	endedPods := map[string]bool{}
	podEnded := func(status facts.Evidence, at time.Time) {
		endedPods[status.Object.Name], all.since = true, facts.Earliest(all.since, at)
		if !at.Before(ofPod.at) {
			ofPod = ending{status, at}
		}
	}
	for _, e := range m.events {
		switch {
		case e.At.Before(m.worker.Created):
		case e.Warning && e.Reason == reasonCrashed:
			crashes, crash, all.since = crashes+e.Count, ending{e.Evidence(), e.At}, facts.Earliest(all.since, e.First)
		case isInstanceError(e):
			ofInstance = ending{e.Evidence(), e.At}
		case isEviction(e.Reason, e.Message):
			podEnded(e.Evidence(), e.At)
		}
	}
	for _, pod := range m.launchers {
		if isFailing(pod) && (!m.instance.exists() || pod.Created.Before(m.instance.created())) {
			podEnded(pod.Problem.Statement(), facts.Latest(pod.Created, pod.Problem.Since, pod.LastExit.At))
		}
	}
	failedStarts := m.definition.Status.StartFailure.Count
	all.count, all.failedToStart = max(crashes, len(endedPods), failedStarts), failedStarts > 1
	// An instance that went on to boot overcame its error. One that did not takes its Pod down with it.
	all.last = cmp.Or(ofPod, ofInstance, crash)
	if all.failedToStart {
		all.since = facts.Earliest(all.since, m.lastWorked())
		if !isEviction(ofPod.Reason, ofPod.Message) && ofPod.Reason != facts.ReasonOOMKilled {
			all.last = cmp.Or(ofInstance, all.last)
		}
	}
	return all
}

// lastWorked dates a run of failed starts, each of which renews the times on the VM and its instance.
func (m *virtualMachine) lastWorked() time.Time {
	if m.worker.NodeName == "" {
		return facts.Latest(m.definition.created(), m.disksReady())
	}
	return read.FirstUnmet(m.worker.InfraReady, m.worker.NodeHealthy).Since
}

// endingStalls has whatever ended the last instance. One that ended before the present one began may be the only one.
func (m *virtualMachine) endingStalls(ended endings) []facts.Stall {
	isOver := !m.instance.exists() || m.instance.Status.Phase == "Failed"
	isHalted := m.definition.Status.PrintableStatus == "Stopped"
	if ended.last.at.IsZero() || !ended.repeats() && (!isOver || isHalted) {
		return nil
	}
	p := quoted(ended.last.Object, ended.last.Evidence, vmRemedies...)
	p.StepAt(m.ref, "See what became of its instances.", m.ref.Events()...)
	since := facts.Earliest(ended.last.at, m.definition.condition("Ready").Since)
	return []facts.Stall{{Ref: m.ref, Faulty: true, Since: since, Problem: p}}
}

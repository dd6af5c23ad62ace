package needs

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// The details beneath a control plane.
var (
	// Stores is that its datastore answers.
	Stores = Key[facts.Datastore]{Aspect: "Stores", Detail: true}
	// StaysUp is that one of its Pods stops being restarted.
	StaysUp = Key[facts.Pod]{Aspect: "StaysUp", Detail: true}
	// Hosts is that one of its own Machines works.
	Hosts = Key[*facts.Worker]{Aspect: "Hosts", Detail: true}
)

// lookBeneath adds what a control plane stands on, the likeliest cause first.
func (c *cluster) lookBeneath(need *cause.Need) {
	plane := c.plane()
	// An API server without its datastore exits by itself. One that cannot start, or is killed, has a trouble of its own.
	ownTrouble := slices.ContainsFunc(plane.Pods, func(pod facts.Pod) bool { return !pod.HasLog || pod.LastExit.Reason == "OOMKilled" })
	if !ownTrouble {
		need.WaitFor(c.stores(plane.Datastore))
	}
	for _, pod := range plane.Restarting {
		need.WaitFor(c.b.staysUp(pod, c.b.restartingSince(pod)))
	}
	need.WaitFor(c.b.pods(plane.Pods)...)
	// Kamaji makes these last, so one that is missing is only a step not reached.
	for _, object := range []facts.Object{plane.Service, plane.Deployment} {
		if object.Status.IsPresent() {
			need.WaitFor(c.b.workload(object))
		}
	}
	for _, machine := range c.ControlPlaneMachines {
		switch {
		case machine.Departure.At.IsZero():
			need.WaitFor(c.hosts(machine))
		// A Machine that cannot leave is a finding of its own, but only while the API serves.
		case need.Aspect == Serves.Aspect:
			need.WaitFor(c.hold(machine))
		default:
			need.WaitFor(c.left(machine))
		}
	}
	need.WaitFor(c.controllerBehind(plane.Ref, need.Since), c.b.reconciles(plane.Operator))
	// Its provider does nothing until Cluster API has made the Cluster its owner.
	if !plane.Initialized && len(plane.Failing) == 0 {
		need.WaitFor(c.controllerBehind(c.ClusterRef, need.Since))
	}
}

func (c *cluster) stores(store facts.Datastore) *cause.Need {
	var says cause.Word
	switch down := store.Pods.OrZero(); {
	case store.Exists.IsAbsent():
		says = notFound(store.Ref)
	case store.Lost() && len(down) == 0 && store.Service.IsAbsent():
		says = notFound(store.ServiceRef)
	case store.Lost():
		says = cause.Word{Object: store.ServiceRef, Field: "spec.selector", Label: "DatastoreDown",
			Message: fmt.Sprintf("selects %d Pods, of which %d are ready", len(down)+store.ReadyPods, store.ReadyPods)}
	case store.Trouble.IsFalse():
		says = condition(store.Ref, store.Trouble)
	default:
		return nil
	}
	need := unmet(c.b, Stores, store.Ref, store, undated, says)
	need.WaitFor(c.b.pods(store.Pods.OrZero())...)
	return need
}

// restartingSince is the clock that each recovery takes from the conditions: the least time that the kubelet needs for so many restarts.
func (b *builder) restartingSince(pod facts.Pod) time.Time {
	const quickRestarts, longestPause = 5, 5 * time.Minute
	return facts.Latest(pod.Created, b.now.Add(-time.Duration(pod.Restarts-quickRestarts)*longestPause))
}

func (b *builder) staysUp(pod facts.Pod, since time.Time) *cause.Need {
	says := cause.Word{Field: "status.containerStatuses", Message: pod.LastExit.Text(), Label: cmp.Or(pod.LastExit.Reason, "Error")}
	return unmet(b, StaysUp, pod.Ref, pod, since, says)
}

func failingStep(machine *facts.Worker) (facts.Condition, bool) {
	for _, step := range []facts.Condition{machine.BootstrapReady, machine.InfraReady, machine.NodeHealthy, machine.Ready} {
		if step.IsUnmet() {
			return step, true
		}
	}
	return facts.Condition{}, false
}

func (c *cluster) hosts(machine *facts.Worker) *cause.Need {
	step, fails := failingStep(machine)
	if !fails {
		return nil
	}
	need := unmet(c.b, Hosts, machine.Ref, machine, undated, condition(machine.Ref, step))
	// Without bootstrap data there is no VM to look at.
	if machine.BootstrapReady.IsUnmet() {
		need.WaitFor(c.controllerBehind(machine.ConfigRef, machine.Created))
		return need
	}
	if !machine.Provisioned {
		need.WaitFor(c.controllerBehind(machine.InfraRef, machine.Created))
	}
	// Another provider's object may show no more than the Machine repeats.
	vm := machine.VM.OrZero()
	if word := vm.Provider.OrZero(); vm.Definition.IsPresent() || word.Failure != "" || word.Warning.IsPresent() || word.SaidBy == machine.InfraRef && word.Message != step.Message {
		need.WaitFor(c.b.vm(machine))
	}
	return need
}

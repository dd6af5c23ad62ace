package needs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// The details beneath a Machine whose VM does not run.
var (
	// VMUp is for the VirtualMachine, or for the provider's object where there is none to be read.
	VMUp       = Key[Stall]{Aspect: "VMUp", Detail: true}
	InstanceUp = Key[Boot]{Aspect: "InstanceUp", Detail: true}
	// KeepsRunning is unmet by whatever ended the last instance.
	KeepsRunning = Key[Ending]{Aspect: "KeepsRunning", Detail: true}
)

// VMStep is how far a machine has come.
type VMStep uint8

// The steps, of which the zero one is any that has no finding of its own.
const (
	AtStart VMStep = iota
	AtDisk
	AtHost
)

// Stall is where a machine stops.
type Stall struct {
	Step VMStep
	// Subject is the disk, instance or VM that stops there.
	Subject facts.Ref
	// Faulty is set when something reports an error, and not only a step under way.
	Faulty bool
	// Since is when the trouble began, which may be many instances ago.
	Since time.Time
	// Failures counts the instances that have ended, if more than one has.
	Failures int
	// Halted says that it has been told not to run.
	Halted bool

	// need is nil when nothing lies beneath the VM.
	need *cause.Need
}

// Boot is an instance that is not running.
type Boot struct {
	facts.Instance
	Handler facts.Fact[facts.Pod]
}

// WaitsForHandler reports whether its Pod is up, and nothing but the host's virt-handler is left to act.
func (b Boot) WaitsForHandler() bool { return b.Phase == "Scheduled" && b.Host != "" }

// Ending is the last word of an instance that is gone.
type Ending struct {
	VM facts.Ref
	facts.Evidence
	At time.Time
}

// vm is nil for a machine that is unread, or that runs and stays up.
func (b *builder) vm(w *facts.Worker) *cause.Need {
	vm, isRead := w.VM.Get()
	if !isRead || b.isUp(w) {
		return nil
	}
	own, evidence := ownStall(w)
	stalls := slices.Concat(b.diskStalls(vm), b.bootStalls(w), []Stall{own})
	// An instance also pends while a disk that binds late is imported, so the deepest error explains best.
	stall := stalls[max(0, slices.IndexFunc(stalls, func(s Stall) bool { return s.Faulty }))]
	if unread := slices.IndexFunc(vm.Disks, func(d facts.Disk) bool { return d.Status.IsUnknown() }); unread >= 0 && own.Step == AtDisk && !stall.Faulty {
		return unknown(b, VMUp, vm.Disks[unread].Ref, vm.Disks[unread].Status.Reason())
	}
	if ended := endings(w); ended.repeats() && stall.Step == AtStart {
		stall.Faulty, stall.Failures, stall.Since = true, ended.count, facts.Earliest(stall.Since, ended.since)
	}
	need := unmet(b, VMUp, own.Subject, stall, stall.Since, evidence)
	if !stall.Faulty {
		need.WaitFor(b.problem(vm.Operator, nil))
	}
	need.WaitFor(stall.need)
	return need
}

// ownStall goes by what the VM says of itself, or its provider of it.
func ownStall(w *facts.Worker) (Stall, facts.Evidence) {
	vm := w.VM.OrZero()
	definition, isDefined := vm.Definition.Get()
	provider, byProvider := vm.Provider.Get()
	switch {
	case vm.Provider.IsAbsent():
		return Stall{Subject: vm.Ref, Faulty: true, Since: w.Created}, facts.NotFoundEvidence(vm.Ref)
	case byProvider:
		evidence, known := provider.Evidence(provider.SaidBy), stepOfReason[provider.Reason]
		if provider.Failure != "" {
			evidence, known.faulty = facts.Evidence{Object: provider.SaidBy, Field: "status.failureMessage", Message: provider.Failure, Label: "MachineFailed"}, true
		} else if warning, isWarned := provider.Warning.Get(); isWarned && !warning.At.Before(provider.Since) {
			evidence = warning.Evidence()
		} else if evidence.Text() == "" {
			evidence = facts.Evidence{Field: "status", Message: "no controller has reported on it", Label: "NotProvisioned"}
		}
		since := w.Created
		// The condition's time moves with each change of its message, which for a machine that never ran is no progress.
		if w.Provisioned {
			since = facts.Latest(since, provider.Since)
		}
		return Stall{Step: known.step, Subject: vm.Ref, Faulty: known.faulty, Since: since}, evidence
	case !isDefined:
		return Stall{Subject: vm.Ref}, facts.Evidence{}
	}
	known := stepOfReason[definition.Status]
	stall := Stall{
		Step: known.step, Subject: definition.Ref, Faulty: known.faulty, Halted: definition.Status == "Stopped",
		Since: facts.Latest(definition.Created, definition.Ready.Since, disksReady(vm)),
	}
	evidence := facts.Evidence{Field: "status.printableStatus", Message: cmp.Or(definition.Status, "not set"), Label: definition.Status}
	for _, c := range []facts.Condition{definition.Scheduled, definition.Synchronized} {
		if c.IsFalse() && !vm.Instance.IsPresent() {
			stall.Faulty, evidence = true, c.Evidence(definition.Ref)
		}
	}
	if definition.Failure.IsTrue() {
		stall.Faulty, stall.Halted, evidence = true, false, definition.Failure.Evidence(definition.Ref)
	}
	return stall, evidence
}

// bootStalls are the present instance's, and then that of whatever ended the last one.
func (b *builder) bootStalls(w *facts.Worker) (stalls []Stall) {
	vm := w.VM.OrZero()
	instance, exists := vm.Instance.Get()
	if exists && vm.State != facts.VMRunning {
		stalls = append(stalls, b.instanceStall(vm, instance))
	}
	ended := endings(w)
	// One that ended before the present instance began may have been the only one.
	isOver := !exists || instance.Phase == "Failed"
	if ended.last.At.IsZero() || !ended.repeats() && (!isOver || vm.Definition.OrZero().Status == "Stopped") {
		return stalls
	}
	last := Stall{Subject: vm.Ref, Faulty: true, Since: ended.last.At, need: unmet(b, KeepsRunning, ended.last.Object, ended.last, undated, ended.last.Evidence)}
	if definition, isDefined := vm.Definition.Get(); isDefined {
		last.Since = facts.Earliest(last.Since, definition.Ready.Since)
	}
	return append(stalls, last)
}

func (b *builder) instanceStall(vm facts.VM, instance facts.Instance) Stall {
	stall := Stall{Subject: instance.Ref, Faulty: true, Since: instance.Created}
	if instance.Phase == "Running" {
		stall.Since = facts.Latest(stall.Since, instance.Ready.Since)
	}
	evidence := facts.Evidence{Field: "status.phase", Message: cmp.Or(instance.Phase, "not set"), Label: "Instance" + cmp.Or(instance.Phase, "Pending")}
	warning, isWarned := lastWarning(vm.Events, instance)
	switch {
	case instance.Paused.IsTrue():
		evidence, stall.Since = instance.Paused.Evidence(instance.Ref), cmp.Or(instance.Paused.Since, stall.Since)
	case instance.Scheduled.IsFalse() && stepOfReason[instance.Scheduled.Reason].step == AtHost:
		stall.Step, evidence = AtHost, instance.Scheduled.Evidence(instance.Ref)
	case instance.Synchronized.IsFalse():
		evidence = instance.Synchronized.Evidence(instance.Ref)
		// virt-handler's reason is a sentence.
		if strings.Contains(evidence.Reason, " ") {
			evidence.Label = "SyncFailed"
		}
	case isWarned:
		evidence = warning.Evidence()
	case instance.Phase == "Running":
		evidence, stall.Faulty = instance.Ready.Evidence(instance.Ref), false
	default:
		stall.Faulty = false
	}
	stall.need = unmet(b, InstanceUp, instance.Ref, Boot{instance, vm.Handler}, undated, evidence)
	pods := slices.DeleteFunc(slices.Clone(vm.Launchers), func(pod facts.Pod) bool { return pod.Created.Before(instance.Created) })
	if handler, isRead := vm.Handler.Get(); isRead && !handler.Ready {
		pods = append(pods, handler)
	}
	for _, pod := range pods {
		// The scheduler's refusal is on the instance already. Only a claim lies deeper.
		if isFailing(pod) && (!pod.Unschedulable() || len(pod.Problem.Causes) > 0) {
			stall.Faulty = true
			stall.need.WaitFor(b.problem(pod.Problem, nil))
		}
	}
	// It may have waited long at an earlier step, which is over.
	if !stall.Faulty {
		stall.Since = facts.Latest(stall.Since, instance.PhaseSince)
		for _, pod := range pods {
			stall.Since = facts.Latest(stall.Since, pod.Problem.Began())
		}
	}
	return stall
}

// isFailing tells a Pod that has an error to show from one that is only starting.
func isFailing(pod facts.Pod) bool {
	return !pod.Ready && pod.Problem.WorstRank() > facts.Starting
}

// lastWarning is the newest about this very instance, before it ran.
func lastWarning(events []facts.Event, instance facts.Instance) (facts.Event, bool) {
	for _, e := range slices.Backward(events) {
		isOwn := e.IsAbout(instance.Ref) && !e.At.Before(facts.Latest(instance.Created, instance.Ready.Since))
		if isOwn && isInstanceError(e) {
			return e, true
		}
	}
	return facts.Event{}, false
}

// vmLikeness is equal for machines that are down for one reason.
func (b *builder) vmLikeness(w *facts.Worker) string {
	need := b.vm(w)
	stall, _ := VMUp.Of(need)
	if !stall.Faulty {
		return fmt.Sprint(need.State, stall.Step)
	}
	for len(need.Waits) > 0 {
		need = need.Waits[0].On
	}
	return fmt.Sprint(stall.Step, generatedID.ReplaceAllString(need.Evidence.Text(), ""))
}

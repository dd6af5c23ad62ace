package provider

import (
	"cmp"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// readContractVM uses the Machine's copy of the provider's Ready, and reads the provider's object only if that is bad.
func (t *Reader) readContractVM(worker *facts.Worker) facts.VM {
	condition := worker.InfraReady
	unready := condition.IsFalse() || !worker.Provisioned && !condition.IsTrue()
	// A provider may report a lost machine by failureMessage alone. That is stale if the kubelet still reports.
	failed := worker.Failure != "" && !worker.Node.OrZero().Ready.IsFalse()
	if !unready && !failed {
		return facts.VM{Running: true, UpSince: facts.Latest(worker.Created, condition.Since)}
	}
	part := t.readUnreadyPart(worker.InfraRef).OrZero()
	switch {
	case part.FailureMessage == "" && (worker.Failure != "" || len(part.Failing) == 0):
		part.Ref, part.FailureMessage = worker.Ref, worker.Failure
	case len(part.Failing) > 0:
		// Ready's message may only count steps. The condition with the same reason has the detail.
		condition = facts.Prefer(part.Failing, func(c facts.Condition) bool { return c.Reason == condition.Reason })
	}
	if !unready {
		condition.Since = facts.Latest(condition.Since, worker.NodeHealthy.Since)
	}
	return reportedVM(worker, part, condition)
}

// reportedVM is a machine that is down according to the provider's object, or to the Machine that repeats it.
func reportedVM(worker *facts.Worker, said facts.Part, condition facts.Condition) facts.VM {
	vm, evidence := facts.VM{Stall: stallOfReason(condition.Reason)}, condition.Evidence(said.Ref)
	switch warning, isWarned := said.Warning.Get(); {
	case said.FailureMessage != "":
		vm.Faulty = true
		evidence = said.Ref.Field("status.failureMessage", said.FailureMessage).As("MachineFailed")
	case isWarned && !warning.At.Before(condition.Since):
		evidence = warning.Evidence()
	case evidence.Text() == "":
		evidence = facts.Evidence{Field: "status", Message: "no controller has reported on it", Label: "NotProvisioned"}
	}
	vm.Ref, vm.Since, vm.Problem = worker.InfraRef, worker.Created, quoted(worker.InfraRef, evidence, vmRemedies...)
	vm.Problem.StepDescribe(vm.Ref)
	// The condition's time moves with each change of its message, which for a machine that never ran is no progress.
	if worker.Provisioned {
		vm.Since = facts.Latest(vm.Since, condition.Since)
	}
	vm.AwaitsClusterAPI = said.Ref != vm.Ref || condition.Text()+said.FailureMessage == "" ||
		awaitsClusterAPI(condition.Reason)
	return vm
}

func (t *Reader) explainMissingData(worker *facts.Worker) {
	worker.DataProblem = worker.BootstrapReady.Text()
	if worker.ConfigRef.IsZero() {
		return
	}
	config := read.Get[partObject](t.Management, worker.ConfigRef)
	if object, known := config.Get(); known {
		conditions := object.Status.Conditions
		unmet := read.FirstUnmet(conditions.Get("DataSecretAvailable"), conditions.Get("Ready"))
		worker.DataProblem = cmp.Or(object.Status.FailureMessage, unmet.Text(), "no bootstrap controller has acted on it")
	} else if config.IsAbsent() {
		worker.DataProblem = "it does not exist"
	}
}

package provider

import (
	"cmp"
	"errors"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// readVM goes by the Machine's copy of the provider's Ready, and asks the provider's object only about a machine in trouble.
func (contract) readVM(t *Reader, worker *facts.Worker) facts.Fact[facts.VM] {
	vm := facts.VM{State: facts.VMRunning, Ref: worker.InfraRef, Since: facts.Latest(worker.Created, worker.InfraReady.Since)}
	unready := worker.InfraReady.IsFalse() || !worker.Provisioned && !worker.InfraReady.IsTrue()
	// A provider may report a lost machine by its failureMessage alone. A kubelet that still reports shows that to be stale.
	failed := worker.Failure != "" && !worker.Node.OrZero().Ready.IsFalse()
	if !unready && !failed {
		return facts.Known(vm)
	}
	word := facts.ProviderStatus{Condition: worker.InfraReady, SaidBy: worker.Ref, Failure: worker.Failure}
	part, isRead := t.readUnreadyPart(worker.InfraRef).Get()
	word.Warning = part.Warning
	if isRead && (part.FailureMessage != "" || worker.Failure == "" && len(part.Failing) > 0) {
		word.SaidBy, word.Failure = part.Ref, part.FailureMessage
		if len(part.Failing) > 0 {
			// Ready may only count the steps. It has the reason of the one that fails.
			word.Condition = part.Failing[max(0, slices.IndexFunc(part.Failing, func(c facts.Condition) bool { return c.Reason == worker.InfraReady.Reason }))]
		}
	}
	if !unready {
		word.Since = facts.Latest(word.Since, worker.NodeHealthy.Since)
	}
	vm.State, vm.Provider = facts.VMNotRunning, facts.Known(word)
	return facts.Known(vm)
}

func (contract) behindMachine(*facts.Worker) []facts.Ref { return nil }

func (contract) readJoinConfig(t *Reader, worker *facts.Worker) {
	if worker.Provisioned {
		t.Management.Note("the join credentials of "+worker.Ref.String(), errors.New("only Talos and kubeadm bootstrap data can be judged"))
	}
}

// bootstrapConfig has the status of any provider's bootstrap configuration.
type bootstrapConfig struct {
	Status struct {
		FailureMessage string          `json:"failureMessage"`
		Conditions     read.Conditions `json:"conditions"`
	} `json:"status"`
}

func (t *Reader) explainMissingData(worker *facts.Worker) {
	worker.DataProblem = worker.BootstrapReady.Text()
	if worker.ConfigRef.IsZero() {
		return
	}
	config := read.Get[bootstrapConfig](t.Management, worker.ConfigRef)
	if object, known := config.Get(); known {
		conditions := object.Status.Conditions
		unmet := read.FirstUnmet(conditions.Get("DataSecretAvailable"), conditions.Get("Ready"))
		worker.DataProblem = cmp.Or(object.Status.FailureMessage, unmet.Text(), "no bootstrap controller has acted on it")
	} else if config.IsAbsent() {
		worker.DataProblem = "it does not exist"
	}
}

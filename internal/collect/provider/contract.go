package provider

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// readContractVM uses the Machine's copy of the provider's Ready, and reads the provider's object only if that is bad.
func (t *Reader) readContractVM(worker *facts.Worker) facts.Fact[facts.VM] {
	vm := facts.VM{State: facts.VMRunning, Ref: worker.InfraRef, Since: facts.Latest(worker.Created, worker.InfraReady.Since)}
	unready := worker.InfraReady.IsFalse() || !worker.Provisioned && !worker.InfraReady.IsTrue()
	// A provider may report a lost machine by failureMessage alone. That is stale if the kubelet still reports.
	failed := worker.Failure != "" && !worker.Node.OrZero().Ready.IsFalse()
	if !unready && !failed {
		return facts.Known(vm)
	}
	status := facts.ProviderStatus{Condition: worker.InfraReady, SaidBy: worker.Ref, Failure: worker.Failure}
	part, isRead := t.readUnreadyPart(worker.InfraRef).Get()
	status.Warning = part.Warning
	if isRead && (part.FailureMessage != "" || worker.Failure == "" && len(part.Failing) > 0) {
		status.SaidBy, status.Failure = part.Ref, part.FailureMessage
		if len(part.Failing) > 0 {
			// Ready's message may only count steps. The condition with the same reason has the detail.
			at := slices.IndexFunc(part.Failing, func(c facts.Condition) bool { return c.Reason == worker.InfraReady.Reason })
			status.Condition = part.Failing[max(0, at)]
		}
	}
	if !unready {
		status.Since = facts.Latest(status.Since, worker.NodeHealthy.Since)
	}
	vm.State, vm.Provider = facts.VMNotRunning, facts.Known(status)
	return facts.Known(vm)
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

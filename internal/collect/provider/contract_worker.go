package provider

import (
	"cmp"
	"errors"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// readVM uses the only thing that every infrastructure provider reports.
func (contract) readVM(_ *Reader, worker *facts.Worker) facts.Fact[facts.VM] {
	vm := facts.VM{State: facts.VMRunning, Ref: worker.InfraRef, Since: facts.Latest(worker.Created, worker.InfraReady.Since)}
	if worker.InfraReady.IsFalse() || !worker.Provisioned && !worker.InfraReady.IsTrue() {
		// The Machine's condition is a copy of the infrastructure object's Ready.
		ready := worker.InfraReady
		ready.Type = "Ready"
		vm.State, vm.Provider = facts.VMNotRunning, facts.Known(ready)
	}
	return facts.Known(vm)
}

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

package provider

import "cozy-diagnose/internal/facts"

// ReadVM says how far a worker's machine has come.
func (t *Reader) ReadVM(worker *facts.Worker) facts.Fact[facts.VM] {
	return infrastructureOf(worker.InfraRef).readVM(t, worker)
}

// ReadTemplate reads the template from which the pool's next worker is configured.
func (t *Reader) ReadTemplate(pool *facts.Pool) facts.Fact[facts.Template] {
	return bootstrapOf(pool.Bootstrap).readTemplate(t, pool)
}

// ReadBootstrapData finds the token that the worker really presents: its data is written once and never updated.
func (t *Reader) ReadBootstrapData(worker *facts.Worker) {
	if worker.Managed {
		return
	}
	if worker.DataRef.IsZero() {
		worker.Data = facts.Absent[struct{}]()
		t.explainMissingData(worker)
		return
	}
	bootstrapOf(worker.Bootstrap).readJoinConfig(t, worker)
}

// ReadRemains reads what is left of the infrastructure of a Machine whose deletion may wait for that.
func (t *Reader) ReadRemains(machine *facts.Worker) {
	departure := &machine.Departure
	// Only the new style of condition has a word for this step.
	saysNothing := departure.Stage.Status == "" && len(departure.Hooks)+len(departure.Finalizers) == 0
	if departure.HeldBy != facts.HeldByInfrastructure && !saysNothing {
		return
	}
	for _, ref := range append([]facts.Ref{machine.InfraRef}, infrastructureOf(machine.InfraRef).dependents(machine)...) {
		part, exists := t.ReadPart(ref).Get()
		if !exists || part.DeletedAt.IsZero() {
			return
		}
		departure.Remains = append(departure.Remains, part)
	}
}

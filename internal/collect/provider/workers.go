package provider

import (
	"errors"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ReadVM says how far a worker's machine has come.
func (t *Reader) ReadVM(worker *facts.Worker) facts.Fact[facts.VM] {
	if worker.OnKubeVirt() {
		return t.readKubeVirtVM(worker)
	}
	return facts.Known(t.readContractVM(worker))
}

// ReadTemplate reads the template from which the pool's next worker is configured.
func (t *Reader) ReadTemplate(pool *facts.Pool) facts.Fact[facts.Template] {
	if pool.Bootstrap == facts.BootstrapTalos {
		return t.readTalosTemplate(pool.TemplateRef)
	}
	// Any other holds no token, so it is read only if it may be missing.
	if !pool.Short() && pool.ScalingNote == "" || pool.TemplateRef.IsZero() {
		return facts.Fact[facts.Template]{}
	}
	return facts.Map(read.Exists(t.Management, pool.TemplateRef), func(struct{}) facts.Template { return facts.Template{} })
}

// ReadBootstrapData finds the token that the worker really presents: its data is written once and never updated.
func (t *Reader) ReadBootstrapData(worker *facts.Worker) {
	switch {
	case worker.Managed:
	case worker.DataRef.IsZero():
		worker.Data = facts.Absent[struct{}]()
		t.explainMissingData(worker)
	case worker.Bootstrap == facts.BootstrapTalos:
		t.readTalosData(worker)
	case worker.Bootstrap == facts.BootstrapKubeadm:
		t.readKubeadmData(worker)
	case worker.Provisioned:
		unjudged := errors.New("only Talos and kubeadm bootstrap data can be judged")
		t.Management.Note("the join credentials of "+worker.Ref.String(), unjudged)
	}
}

// ReadRemains reads what is left of the infrastructure of a Machine whose deletion may wait for that.
func (t *Reader) ReadRemains(machine *facts.Worker) {
	deletion := &machine.Deletion
	// Only the new style of condition has a reason for this step.
	saysNothing := deletion.Stage.Status == "" && len(deletion.Hooks)+len(deletion.Finalizers) == 0
	if deletion.HeldBy != facts.HeldByInfrastructure && !saysNothing {
		return
	}
	parts := []facts.Ref{machine.InfraRef}
	if machine.OnKubeVirt() {
		parts = append(parts, read.Ref(source.VirtualMachine, machine.Ref.Namespace, machine.InfraRef.Name))
	}
	for _, ref := range parts {
		part, exists := t.ReadPart(ref).Get()
		if !exists || part.DeletedAt.IsZero() {
			return
		}
		deletion.Remains = append(deletion.Remains, part)
	}
}

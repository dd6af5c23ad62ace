package capi

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Machine is a Machine of either API version.
type Machine struct {
	facts.Worker
	ClusterName, deployment, machinePool string
	isControlPlane                       bool
}

// Namespace places the Machine in an index.
func (m *Machine) Namespace() string { return m.Ref.Namespace }

func newMachine(object *metav1.ObjectMeta, config, infra facts.Ref, dataSecret *string) *Machine {
	_, isControlPlane := object.Labels[clusterv1.MachineControlPlaneLabel]
	m := &Machine{
		deployment:     object.Labels[clusterv1.MachineDeploymentNameLabel],
		machinePool:    object.Labels[clusterv1.MachinePoolNameLabel],
		isControlPlane: isControlPlane,
		Worker: facts.Worker{
			Ref: read.RefOf(source.Machine, object), Set: object.Labels[clusterv1.MachineSetNameLabel], Created: object.CreationTimestamp.Time,
			Bootstrap: bootstrapOf(config), ConfigRef: config, InfraRef: infra,
		},
	}
	// The label holds only a hash of a name that is too long for it.
	if owner := metav1.GetControllerOf(object); owner != nil && owner.Kind == source.MachineSet.Name {
		m.Set = owner.Name
	}
	m.Managed = config.IsZero() && dataSecret != nil && *dataSecret == ""
	if dataSecret != nil && *dataSecret != "" {
		m.DataRef = read.RefIn(facts.Management, source.Secret, object.Namespace, *dataSecret)
	}
	return m
}

func bootstrapOf(config facts.Ref) facts.Bootstrap {
	switch kind := read.KindOf(config); {
	case kind.Is(source.TalosConfig), kind.Is(source.TalosConfigTemplate):
		return facts.BootstrapTalos
	case kind.Is(source.KubeadmConfig), kind.Is(source.KubeadmConfigTemplate):
		return facts.BootstrapKubeadm
	}
	return facts.BootstrapOther
}

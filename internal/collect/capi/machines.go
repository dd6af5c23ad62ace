package capi

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

type Machine struct {
	facts.Worker
	ClusterName    string
	pool           facts.Ref
	isControlPlane bool
}

func (m *Machine) Namespace() string { return m.Ref.Namespace }

// newWorker has what a Machine shares with the instances of a MachinePool.
func newWorker(o *object, spec *machineSpec) facts.Worker {
	_, old := o.styles()
	config := o.resolve(spec.Bootstrap.ConfigRef)
	w := facts.Worker{
		Phase: o.Status.Phase, Failure: old.FailureMessage,
		Bootstrap: bootstrapOf(config), ConfigRef: config,
		BootstrapReady: o.condition("BootstrapConfigReady", "BootstrapReady"),
		InfraRef:       o.resolve(spec.InfraRef), InfraReady: o.condition("InfrastructureReady"),
	}
	if data := spec.Bootstrap.DataSecretName; data != nil {
		w.DataRef = o.resolve(source.Reference{Kind: source.Secret.Name, Name: *data})
		w.Managed = config.IsZero() && *data == ""
	}
	return w
}

func newMachine(o *object) *Machine {
	meta, status := &o.Metadata, &o.Status
	m := &Machine{
		Worker: newWorker(o, &o.Spec.machineSpec), ClusterName: o.Spec.ClusterName,
		pool:           read.Ref(source.MachineDeployment, meta.Namespace, meta.Labels[clusterv1.MachineDeploymentNameLabel]),
		isControlPlane: metav1.HasLabel(*meta, clusterv1.MachineControlPlaneLabel),
	}
	if name := meta.Labels[clusterv1.MachinePoolNameLabel]; name != "" {
		m.pool = read.Ref(source.MachinePool, meta.Namespace, name)
	}
	m.Ref, m.Created, m.PhaseSince = read.RefOf(source.Machine, meta), meta.CreationTimestamp.Time, status.LastUpdated.Time
	m.ProviderID, m.NodeName, m.Provisioned = o.Spec.ProviderID, status.NodeRef.Name, status.provisioned()
	m.Set, m.Deletion = meta.Labels[clusterv1.MachineSetNameLabel], deletionOf(o)
	// The label holds only a hash of a name that is too long for it.
	if owner := metav1.GetControllerOf(meta); owner != nil && owner.Kind == source.MachineSet.Name {
		m.Set = owner.Name
	}
	for _, address := range status.Addresses {
		m.Addresses = append(m.Addresses, address.Address)
	}
	current, _ := o.styles()
	m.Ready = current.Conditions.Get("Ready")
	m.NodeHealthy = read.FirstSet(current.Conditions.Get("NodeReady"), o.condition("NodeHealthy"))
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

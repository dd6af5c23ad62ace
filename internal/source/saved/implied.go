package saved

import (
	"slices"

	"cozy-diagnose/internal/source"
)

// impliedBy returns the kinds of which, going by an object's status or owner, its namespace has at least one.
func impliedBy(o *object) []groupKind {
	switch {
	case o.isDeleting:
		return nil
	case o.is(source.Pod) && slices.Contains(o.owners, groupKind{source.Deployment.Group, "ReplicaSet"}):
		return []groupKind{groupKindOf(source.Deployment)}
	case o.is(source.Machine):
		return decoded[savedMachine](o).implied()
	}
	imply, known := implications[o.kind]
	if !known {
		return nil
	}
	if kind, holds := imply(decoded[counted](o)); holds {
		return []groupKind{kind}
	}
	return nil
}

// counted has the fields by which an object says that it has made another.
type counted struct {
	Spec struct {
		ControlPlaneRef reference `json:"controlPlaneRef"`
	} `json:"spec"`
	Status struct {
		Replicas   int         `json:"replicas"`
		Active     int         `json:"active"`
		Ready      flag        `json:"ready"`
		Created    bool        `json:"created"`
		Conditions []condition `json:"conditions"`
	} `json:"status"`
}

// flag is true for true alone. A Job's "ready" is a count.
type flag bool

func (f *flag) UnmarshalJSON(value []byte) error {
	*f = string(value) == "true"
	return nil
}

var implications = map[groupKind]func(counted) (groupKind, bool){
	groupKindOf(source.Cluster): func(c counted) (groupKind, bool) {
		return c.Spec.ControlPlaneRef.groupKind(), conditionOf(c.Status.Conditions, "ControlPlaneInitialized").Status == "True"
	},
	groupKindOf(source.MachineDeployment):  whenReplicated(source.MachineSet),
	groupKindOf(source.MachineSet):         whenReplicated(source.Machine),
	groupKindOf(source.Deployment):         whenReplicated(source.Pod),
	groupKindOf(source.KamajiControlPlane): whenReady(source.TenantControlPlane),
	groupKindOf(source.KubevirtMachine):    whenReady(source.VirtualMachine),
	groupKindOf(source.VirtualMachine): func(c counted) (groupKind, bool) {
		return groupKindOf(source.VirtualMachineInstance), c.Status.Created
	},
	groupKindOf(source.Job): func(c counted) (groupKind, bool) { return groupKindOf(source.Pod), c.Status.Active > 0 },
}

func whenReplicated(kind source.Kind) func(counted) (groupKind, bool) {
	return func(c counted) (groupKind, bool) { return groupKindOf(kind), c.Status.Replicas > 0 }
}

func whenReady(kind source.Kind) func(counted) (groupKind, bool) {
	return func(c counted) (groupKind, bool) { return groupKindOf(kind), bool(c.Status.Ready) }
}

type savedMachine struct {
	Spec struct {
		ClusterName       string    `json:"clusterName"`
		InfrastructureRef reference `json:"infrastructureRef"`
		Bootstrap         struct {
			ConfigRef      reference `json:"configRef"`
			DataSecretName string    `json:"dataSecretName"`
		} `json:"bootstrap"`
	} `json:"spec"`
	Status struct {
		Phase      string      `json:"phase"`
		NodeRef    reference   `json:"nodeRef"`
		Conditions []condition `json:"conditions"`
	} `json:"status"`
}

func (m savedMachine) hasHealthyNode() bool {
	return conditionOf(m.Status.Conditions, "NodeHealthy").Status == "True"
}

func (m savedMachine) implied() []groupKind {
	kinds := []groupKind{groupKindOf(source.Cluster)}
	if m.Spec.Bootstrap.DataSecretName != "" {
		kinds = append(kinds, groupKindOf(source.Secret), m.Spec.Bootstrap.ConfigRef.groupKind())
	}
	// A Machine whose infrastructure object has gone is Failed.
	if phase := m.Status.Phase; phase == "Provisioning" || phase == "Provisioned" || phase == "Running" {
		kinds = append(kinds, m.Spec.InfrastructureRef.groupKind())
	}
	return kinds
}

// templatesOf returns the kinds of template from which a MachineDeployment has made Machines.
func templatesOf(o *object) []groupKind {
	pool := decoded[struct {
		Spec struct {
			Template savedMachine `json:"template"`
		} `json:"spec"`
	}](o).Spec.Template.Spec
	if o.isDeleting || decoded[counted](o).Status.Replicas == 0 {
		return nil
	}
	return []groupKind{pool.Bootstrap.ConfigRef.groupKind(), pool.InfrastructureRef.groupKind()}
}

package saved

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
)

// impliedBy returns the kinds of which the object's namespace must hold at least one, going by its status or owner.
func impliedBy(o *object) []groupKind {
	if o.isDeleting {
		return nil
	}
	var kind source.Kind
	switch {
	case o.is(source.Machine):
		return decoded[savedOwner](o).implied()
	case o.is(source.Cluster):
		if cluster := decoded[savedOwner](o); meta.IsStatusConditionTrue(cluster.Status.Conditions, "ControlPlaneInitialized") {
			return []groupKind{cluster.Spec.ControlPlaneRef.groupKind()}
		}
		return nil
	case o.is(source.Pod) && slices.Contains(o.owners, groupKindOf(source.ReplicaSet)):
		kind = source.Deployment
	case o.is(source.MachineDeployment) && hasReplicas(o):
		kind = source.MachineSet
	case o.is(source.MachineSet) && hasReplicas(o):
		kind = source.Machine
	case o.is(source.Deployment) && hasReplicas(o), o.is(source.Job) && decoded[savedOwner](o).Status.Active > 0:
		kind = source.Pod
	case o.is(source.KamajiControlPlane) && isReady(o):
		kind = source.TenantControlPlane
	case o.is(source.KubevirtMachine) && isReady(o):
		kind = source.VirtualMachine
	case o.is(source.VirtualMachine) && decoded[savedOwner](o).Status.Created:
		kind = source.VirtualMachineInstance
	default:
		return nil
	}
	return []groupKind{groupKindOf(kind)}
}

// savedOwner has the fields by which an object says that it has created another.
type savedOwner struct {
	Spec struct {
		machineSpec
		ControlPlaneRef reference `json:"controlPlaneRef"`
		Template        struct {
			Spec machineSpec `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
	Status struct {
		Phase      string             `json:"phase"`
		NodeRef    reference          `json:"nodeRef"`
		Replicas   int                `json:"replicas"`
		Active     int                `json:"active"`
		Created    bool               `json:"created"`
		Conditions []metav1.Condition `json:"conditions"`
		// Ready is a count in a Job, and a boolean elsewhere.
		Ready jsontext.Value `json:"ready"`
	} `json:"status"`
}

func hasReplicas(o *object) bool { return decoded[savedOwner](o).Status.Replicas > 0 }

func isReady(o *object) bool { return string(decoded[savedOwner](o).Status.Ready) == "true" }

type machineSpec struct {
	ClusterName       string    `json:"clusterName"`
	InfrastructureRef reference `json:"infrastructureRef"`
	Bootstrap         struct {
		ConfigRef      reference `json:"configRef"`
		DataSecretName string    `json:"dataSecretName"`
	} `json:"bootstrap"`
}

func (m savedOwner) implied() []groupKind {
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
	pool := decoded[savedOwner](o).Spec.Template.Spec
	if o.isDeleting || !hasReplicas(o) {
		return nil
	}
	return []groupKind{pool.Bootstrap.ConfigRef.groupKind(), pool.InfrastructureRef.groupKind()}
}

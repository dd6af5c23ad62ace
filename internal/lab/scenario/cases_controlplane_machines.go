package scenario

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
)

var _ = register(machinePlaneScenarios)

type machinePlaneStatus struct {
	Ready         bool               `json:"ready"`
	Initialized   bool               `json:"initialized"`
	Replicas      int                `json:"replicas"`
	ReadyReplicas int                `json:"readyReplicas,omitzero"`
	Conditions    []metav1.Condition `json:"conditions"`
}

// onMachines gives the cluster another provider's control plane, which counts Ready Nodes as KubeadmControlPlane does.
func (w *World) onMachines(replicas, ready int, conditions ...metav1.Condition) *World {
	conditions = append(conditions, w.condition("Available", metav1.ConditionTrue, "Available", "", w.Cluster.Age))
	return w.UseOtherProviders().extend(ManagementServer, func(o *objects) {
		o.add(kindForeignControlPlane, &custom[none, machinePlaneStatus]{
			ObjectMeta: o.meta(w.Cluster.Name, w.Cluster.Age, nil),
			Status:     machinePlaneStatus{Ready: ready > 0, Initialized: true, Replicas: replicas, ReadyReplicas: ready, Conditions: conditions},
		})
	})
}

func (w *World) failing(conditionType, reason, message string, age time.Duration) metav1.Condition {
	return w.condition(conditionType, metav1.ConditionFalse, reason, message, age)
}

// planeLooksUnwell is the Cluster's copy of its control plane's summary.
func (w *World) planeLooksUnwell(age time.Duration) {
	w.Patch(ManagementServer, "Cluster", w.Cluster.Name, putCondition(w.failing("ControlPlaneAvailable", "NotAvailable", "", age)))
}

func joinedMachine(machine *capi.Machine) {
	machine.Status.Phase, machine.Status.NodeRef = string(capi.MachinePhaseRunning), &corev1.ObjectReference{Kind: "Node", Name: machine.Name}
}

// replacePlaneMachines is a rollout that began at age. Its newest Machine is being cloned, and others joined at those ages.
func (w *World) replacePlaneMachines(age, newest time.Duration, joined ...time.Duration) {
	w.onMachines(4, 3, w.failing("MachinesUpToDate", "NotUpToDate", "the version is v1.33.4, and v1.34.1 is required", age))
	for _, at := range joined {
		w.addPlaneMachine(at.String(), at, joinedMachine)
	}
	w.addPlaneMachine("newest", newest, func(machine *capi.Machine) {
		machine.Status.V1Beta2.Conditions = []metav1.Condition{w.failing("InfrastructureReady", "Cloning", "the disk is being copied", newest)}
	})
}

// machinePlaneScenarios have a control plane that runs on Machines, and whose API answers.
func machinePlaneScenarios() []Scenario {
	return slices.Concat(
		timedLater("other-plane-etcd-unhealthy", func(w *World, age time.Duration) Want {
			w.onMachines(3, 3, w.failing("EtcdClusterHealthy", "EtcdClusterUnhealthy", "a member has an alarm", age)).planeLooksUnwell(age)
			return degraded("ControlPlaneDegraded").blaming("a member has an alarm")
		}),
		timedLater("other-plane-machine-cannot-drain", func(w *World, age time.Duration) Want {
			name := w.onMachines(3, 3).addPlaneMachine("leaving", settled, func(machine *capi.Machine) {
				joinedMachine(machine)
				machine.DeletionTimestamp, machine.Finalizers = new(w.ago(age)), []string{capi.MachineFinalizer}
				message := w.newObjects(ManagementServer).departureMessage(refusedDrain(age))
				machine.Status.V1Beta2.Conditions = []metav1.Condition{w.condition("Deleting", metav1.ConditionTrue, "DrainingNode", message, age)}
			})
			return blocked("MachineDeletionBlocked").blaming(name, "broker-quorum")
		}),
		timedLater("other-topology-fails", func(w *World, age time.Duration) Want {
			fails := w.failing("TopologyReconciled", "ReconcileFailed", `variable "flavor" is not set`, age)
			w.onMachines(3, 3).Patch(ManagementServer, "Cluster", w.Cluster.Name, putCondition(fails))
			return degraded("MachineCreationHeld").blaming("flavor")
		}),
		[]Scenario{
			tenant("other-topology-upgrade-deferred", settled, func(w *World) Want {
				deferred := w.failing("TopologyReconciled", "MachineDeploymentsUpgradeDeferred", "its upgrade is deferred", stuck)
				w.onMachines(3, 3).Patch(ManagementServer, "Cluster", w.Cluster.Name, putCondition(deferred))
				return healthy()
			}),
			tenant("other-plane-false-when-well", settled, func(w *World) Want {
				w.onMachines(3, 3, w.failing("Updating", "Updated", "", stuck)).addPlaneMachine("only", settled, joinedMachine)
				w.Pool().Grow(young, Booted)
				return progressing()
			}).against("Any condition that is False is a fault."),
			tenant("other-plane-without-ready-node", stuck, func(w *World) Want {
				w.onMachines(3, 0, w.failing("MachinesReady", "NotReady", "no Node is Ready", time.Hour)).WorkersStopAt(NodeUnready, "")
				return blocked("NodeNotReady", "ControlPlaneDegraded").without("0 of 3")
			}).against("The provider counts no ready replica, so the API is down."),
			tenant("other-plane-rolls-out", settled, func(w *World) Want {
				w.replacePlaneMachines(25*time.Minute, young, 25*time.Minute, 14*time.Minute)
				return progressing()
			}).against("A control plane that has lacked a replica for 25 minutes is degraded."),
			tenant("other-plane-rollout-stalls", settled, func(w *World) Want {
				w.replacePlaneMachines(stuck, stuck-10*time.Minute, stuck)
				return degraded("ControlPlaneDegraded").blaming("being copied")
			}),
			tenant("other-plane-replacements-keep-failing", settled, func(w *World) Want {
				w.replacePlaneMachines(stuck, young, stuck)
				return degraded("ControlPlaneDegraded")
			}).against("Its newest Machine is young, so the rollout moves."),
		},
	)
}

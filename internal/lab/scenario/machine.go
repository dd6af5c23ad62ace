package scenario

import (
	"cmp"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
	capiv2 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

func (p *Pool) machineLabels(k *Worker) map[string]string {
	return merged(p.setLabels(k.set()), map[string]string{capi.MachineSetNameLabel: p.setName(k.set())})
}

func (o *objects) addMachine(p *Pool, k *Worker) {
	machine := &capi.Machine{
		ObjectMeta: o.ownedBy(o.meta(k.Name, k.Age, p.machineLabels(k)), o.clusterAPI("MachineSet"), p.setName(k.set())),
		Spec: capi.MachineSpec{
			ClusterName: o.Cluster.Name, Version: new(kubernetesVersion),
			Bootstrap:         capi.Bootstrap{ConfigRef: o.reference(o.bootstrapKind(k.Bootstrap, ""), k.Name)},
			InfrastructureRef: *o.reference(o.infrastructure("Machine"), k.VMName),
		},
		Status: o.machineStatus(k),
	}
	if k.Stage > AwaitingData {
		machine.Spec.Bootstrap.DataSecretName = new(k.DataSecretName())
	}
	if k.Stage >= Booted {
		machine.Spec.ProviderID = new(o.providerID(k))
	}
	var outdated state
	upToDateAge := k.Age
	if k.set() != p.current() {
		outdated, upToDateAge = state{"NotUpToDate", "* " + o.infrastructure("Machine").name + " is not up-to-date"}, p.setAge()
	}
	machine.Status.V1Beta2.Conditions = append(machine.Status.V1Beta2.Conditions, o.newCondition("UpToDate", "UpToDate", outdated, upToDateAge), o.machineDeleting(k))
	if k.Leaving != nil {
		o.markLeaving(machine, k)
	}
	if o.ClusterAPIVersion == V1Beta1 {
		if k.MarkedFailed {
			machine.Status.Phase = string(capi.MachinePhaseFailed)
			machine.Status.FailureMessage = new("VMI has reached a permanent finalized state") //nolint:staticcheck // Controllers still set it.
		}
		o.add(o.clusterAPI("Machine"), machine)
		return
	}
	converted := &capiv2.Machine{}
	check(capi.Convert_v1beta1_Machine_To_v1beta2_Machine(machine, converted, nil))
	convertReferences(&machine.Spec, &converted.Spec)
	converted.Status.Deprecated = nil
	converted.Status.Initialization = capiv2.MachineInitializationStatus{
		BootstrapDataSecretCreated: &machine.Status.BootstrapReady, InfrastructureProvisioned: &machine.Status.InfrastructureReady,
	}
	o.add(o.clusterAPI("Machine"), converted)
}

func (k *Worker) phase() (capi.MachinePhase, time.Duration) {
	switch {
	case k.Leaving != nil:
		return capi.MachinePhaseDeleting, k.Leaving.Age
	case k.Stage == AwaitingData:
		return capi.MachinePhasePending, k.Age
	case k.Stage < Booted:
		return capi.MachinePhaseProvisioning, k.Age
	case !k.matched():
		return capi.MachinePhaseProvisioned, k.bootAge()
	default:
		return capi.MachinePhaseRunning, k.joinAge()
	}
}

func (o *objects) machineStatus(k *Worker) capi.MachineStatus {
	phase, phaseAge := k.phase()
	since := cmp.Or(k.LostAge, phaseAge)
	if k.Leaving != nil {
		since = k.joinAge()
	}
	data, vm, health := k.dataState(), k.vmState(), k.healthState()
	vmAge := k.vmStateAge()
	status := capi.MachineStatus{
		ObservedGeneration: 1, Phase: string(phase), LastUpdated: new(o.ago(phaseAge)),
		BootstrapReady: k.Stage > AwaitingData, InfrastructureReady: k.Stage >= Booted,
		Conditions: capi.Conditions{
			// The old-style Ready leaves the Node out.
			o.oldCondition(capi.ReadyCondition, cmp.Or(data, vm, health), since),
			o.oldCondition(capi.BootstrapReadyCondition, data, k.Age),
			o.oldCondition(capi.InfrastructureReadyCondition, vm, vmAge),
			o.oldCondition(capi.MachineNodeHealthyCondition, k.nodeState(), cmp.Or(k.PressureAge, since)),
		},
		V1Beta2: &capi.MachineV1Beta2Status{Conditions: []metav1.Condition{
			o.machineReady(k),
			o.newCondition("BootstrapConfigReady", "Ready", data, k.Age),
			o.newCondition("InfrastructureReady", "Ready", vm, vmAge),
			o.nodeCondition("NodeHealthy", k),
			o.nodeCondition("NodeReady", k),
		}},
	}
	if k.Stage == Joined || !health.ok() {
		if !health.ok() && !k.matched() {
			since = k.Age - nodeStartupTimeout
		}
		status.Conditions = append(status.Conditions, o.oldCondition(capi.MachineHealthCheckSucceededCondition, health, since))
		status.V1Beta2.Conditions = append(status.V1Beta2.Conditions, o.newCondition("HealthCheckSucceeded", "HealthCheckSucceeded", health, since))
	}
	if k.Stage >= Booted {
		status.Addresses = capi.MachineAddresses{{Type: capi.MachineHostName, Address: k.VMName}, {Type: capi.MachineInternalIP, Address: o.workerIP(k)}}
	}
	if k.matched() {
		status.NodeRef = &corev1.ObjectReference{APIVersion: kindNode.apiVersion, Kind: kindNode.name, Name: k.VMName}
	}
	return status
}

func (w *World) workerIP(k *Worker) string { return address("10.244", w.seed(k.VMName)) }

func (k *Worker) nodeState() state {
	switch {
	case k.Stage < Booted:
		return state{reason: "WaitingForNodeRef"}
	case !k.matched():
		return state{"NodeProvisioning", "Waiting for a node with matching ProviderID to exist"}
	case k.Stage == NodeUnready:
		return state{"NodeConditionsFailed", fmt.Sprintf("Node condition Ready is %s.", k.readiness().Status)}
	case k.PressureAge > 0:
		return state{"NodeConditionsFailed", "Node condition DiskPressure is True"}
	default:
		return state{}
	}
}

func (k *Worker) healthState() state {
	switch {
	case k.Stage == Joined || cmp.Or(k.LostAge, k.Age) <= nodeStartupTimeout:
		return state{}
	case k.matched():
		return state{"UnhealthyNode", fmt.Sprintf("Condition Ready on node is reporting status %s for too long", k.readiness().Status)}
	default:
		return state{"NodeStartupTimeout", fmt.Sprint("Node failed to report startup in ", nodeStartupTimeout)}
	}
}

func (o *objects) nodeCondition(conditionType string, k *Worker) metav1.Condition {
	switch {
	case k.Stage < Booted:
		message := fmt.Sprintf("Waiting for %s to report spec.providerID", o.infrastructure("Machine").name)
		return o.condition(conditionType, metav1.ConditionUnknown, "InspectionFailed", message, k.Age)
	case !k.matched():
		message := fmt.Sprintf("Waiting for a Node with spec.providerID %s to exist", o.providerID(k))
		return o.condition(conditionType, metav1.ConditionUnknown, "InspectionFailed", message, k.Age)
	case k.Stage == NodeUnready:
		reason := map[string]string{"NodeReady": "NodeNotReady", "NodeHealthy": "NodeNotHealthy"}[conditionType]
		return o.condition(conditionType, metav1.ConditionFalse, reason, "* Node.Ready: "+k.readiness().Message, cmp.Or(k.LostAge, k.joinAge()))
	case k.dismantled():
		return o.condition(conditionType, metav1.ConditionFalse, "NodeDeleted", fmt.Sprintf("Node %s has been deleted", k.VMName), k.Leaving.Age)
	case k.PressureAge > 0 && conditionType == "NodeHealthy":
		return o.condition(conditionType, metav1.ConditionFalse, "NodeNotHealthy", "* Node.DiskPressure: "+pressureMessage, k.PressureAge)
	default:
		return o.condition(conditionType, metav1.ConditionTrue, conditionType, "", k.joinAge())
	}
}

func (o *objects) machineReady(k *Worker) metav1.Condition {
	ready := o.nodeCondition("NodeHealthy", k)
	ready.Type = conditionReady
	switch {
	case k.Leaving != nil:
		return o.condition(conditionReady, metav1.ConditionFalse, "NotReady", k.Leaving.summary(), k.Leaving.Age)
	case k.Stage == Joined && k.PressureAge == 0:
		ready.Reason = "Ready"
	case k.Stage < Booted || k.matched() || !k.healthState().ok():
		ready.Status, ready.Reason, ready.Message = metav1.ConditionFalse, "NotReady", "* NodeHealthy: "+ready.Message
	default:
		ready.Reason, ready.Message = "ReadyUnknown", "* NodeHealthy: "+ready.Message
	}
	return ready
}

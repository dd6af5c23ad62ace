package scenario

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
	capiv2 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// With one replica, this much slack makes a pool available without any Node.
const maxUnavailable = 1

func (p *Pool) available() bool { return countJoined(p.Workers) >= p.Replicas-maxUnavailable }

func (p *Pool) shortfall() string {
	return fmt.Sprintf("%d available replicas, at least %d required (spec.strategy.rollout.maxUnavailable is %d, spec.replicas is %d)",
		countJoined(p.Workers), p.Replicas-maxUnavailable, maxUnavailable, p.Replicas)
}

func (p *Pool) labels() map[string]string {
	return merged(p.world.Cluster.labels(), map[string]string{capi.MachineDeploymentNameLabel: p.Name})
}

func (p *Pool) setLabels(bootstrap Bootstrap) map[string]string {
	return merged(p.labels(), map[string]string{capi.MachineDeploymentUniqueLabel: letters(p.setName(bootstrap), 10)})
}

func (p *Pool) workersOf(bootstrap Bootstrap) []*Worker {
	var workers []*Worker
	for _, worker := range p.Workers {
		if worker.Bootstrap == bootstrap {
			workers = append(workers, worker)
		}
	}
	return workers
}

func (p *Pool) machineTemplateName() string { return p.Name + "-" + hexSum(p.Name)[:6] }

func count(workers []*Worker) int32 { return int32(len(workers)) } //nolint:gosec // A pool is small.

func (o *objects) addPool(p *Pool) {
	o.addMachineDeployment(p)
	o.addHealthCheck(p)
	o.addKubevirtMachineTemplate(p)
	if p.Template == nil {
		return
	}
	o.addBootstrapTemplate(p, p.Bootstrap)
	o.addMachineSet(p, p.Bootstrap, p.Replicas, p.setAge())
	if old := p.workersOf(Kubeadm); p.Bootstrap == Talos && len(old) > 0 {
		o.addBootstrapTemplate(p, Kubeadm)
		o.addMachineSet(p, Kubeadm, count(old), p.Age)
	}
	for _, worker := range p.Workers {
		o.addMachine(p, worker)
		o.addBootstrapConfig(p, worker)
		o.addKubevirtMachine(p, worker)
	}
}

func (o *objects) machineTemplate(p *Pool, bootstrap Bootstrap, machineLabels map[string]string) capi.MachineTemplateSpec {
	return capi.MachineTemplateSpec{
		ObjectMeta: capi.ObjectMeta{Labels: machineLabels},
		Spec: capi.MachineSpec{
			ClusterName: o.Cluster.Name, Version: new(kubernetesVersion),
			Bootstrap:         capi.Bootstrap{ConfigRef: o.reference(o.bootstrapKind(bootstrap, "Template"), p.Name)},
			InfrastructureRef: *o.reference(o.infrastructure("MachineTemplate"), p.machineTemplateName()),
		},
	}
}

func (o *objects) addMachineDeployment(p *Pool) {
	deployment := &capi.MachineDeployment{
		ObjectMeta: o.ownedBy(o.meta(p.Name, p.Age, o.Cluster.labels()), o.clusterAPI("Cluster"), o.Cluster.Name),
		Spec: capi.MachineDeploymentSpec{
			ClusterName: o.Cluster.Name, Replicas: &p.Replicas,
			Selector: metav1.LabelSelector{MatchLabels: p.labels()},
			Template: o.machineTemplate(p, p.Bootstrap, p.labels()),
			Strategy: &capi.MachineDeploymentStrategy{
				Type:          capi.RollingUpdateMachineDeploymentStrategyType,
				RollingUpdate: &capi.MachineRollingUpdateDeployment{MaxSurge: new(intstr.FromInt32(6)), MaxUnavailable: new(intstr.FromInt32(maxUnavailable))},
			},
		},
		Status: o.machineDeploymentStatus(p),
	}
	deployment.Annotations = map[string]string{
		capi.AutoscalerMinSizeAnnotation: strconv.Itoa(int(min(p.Replicas, 2))), capi.AutoscalerMaxSizeAnnotation: "6",
	}
	if o.ClusterAPIVersion == V1Beta1 {
		o.addFor(p.Release, o.clusterAPI("MachineDeployment"), deployment)
		return
	}
	converted := &capiv2.MachineDeployment{}
	check(capi.Convert_v1beta1_MachineDeployment_To_v1beta2_MachineDeployment(deployment, converted, nil))
	convertReferences(&deployment.Spec.Template.Spec, &converted.Spec.Template.Spec)
	converted.Status.Deprecated = nil
	if count(p.Workers) >= p.Replicas {
		// This version counts Machines that exist, not those that are ready.
		converted.Status.Phase = string(capiv2.MachineDeploymentPhaseRunning)
	}
	o.addFor(p.Release, o.clusterAPI("MachineDeployment"), converted)
}

func (o *objects) machineDeploymentStatus(p *Pool) capi.MachineDeploymentStatus {
	existing, joined, current := count(p.Workers), countJoined(p.Workers), count(p.workersOf(p.Bootstrap))
	scaling := fmt.Sprintf("Scaling up from %d to %d replicas", existing, p.Replicas)
	if p.Template == nil {
		// The controller stops before it has counted anything.
		return capi.MachineDeploymentStatus{V1Beta2: &capi.MachineDeploymentV1Beta2Status{Conditions: []metav1.Condition{
			o.condition("Available", metav1.ConditionUnknown, "WaitingForAvailableReplicasSet", "Waiting for status.v1beta2.availableReplicas set", p.Age),
			o.flagCondition("ScalingUp", true, fmt.Sprintf("%s is blocked because %sTemplate does not exist", scaling, p.Bootstrap), p.Age),
		}}}
	}

	var oldAvailable, newAvailable state
	availableAge := p.Age
	if !p.available() {
		oldAvailable = state{
			"WaitingForAvailableMachines",
			fmt.Sprintf("Minimum availability requires %d replicas, current %d available", p.Replicas-maxUnavailable, joined),
		}
		newAvailable, availableAge = state{"NotAvailable", p.shortfall()}, p.changeAge()
	}
	phase := capi.MachineDeploymentPhaseRunning
	if joined < p.Replicas {
		phase = capi.MachineDeploymentPhaseScalingUp
	}
	return capi.MachineDeploymentStatus{
		ObservedGeneration: 1, Phase: string(phase), Selector: labels.Set(p.labels()).String(),
		Replicas: existing, UpdatedReplicas: current, ReadyReplicas: joined, AvailableReplicas: joined,
		UnavailableReplicas: max(existing, p.Replicas) - joined,
		Conditions: capi.Conditions{
			o.oldCondition(capi.ReadyCondition, oldAvailable, availableAge),
			o.oldCondition(capi.MachineDeploymentAvailableCondition, oldAvailable, availableAge),
		},
		V1Beta2: &capi.MachineDeploymentV1Beta2Status{
			ReadyReplicas: &joined, AvailableReplicas: &joined, UpToDateReplicas: &current,
			Conditions: []metav1.Condition{
				o.newCondition("Available", "Available", newAvailable, availableAge),
				o.flagCondition("RollingOut", current < existing, fmt.Sprintf("Rolling out %d not up-to-date replicas", existing-current), p.setAge()),
				o.flagCondition("ScalingUp", existing < p.Replicas, scaling, p.scaleAge()),
				o.flagCondition("Remediating", false, "", p.remediationAge()),
				o.machinesReady(p, p.Workers),
			},
		},
	}
}

// scaleAge dates the last change in the number of Machines.
func (p *Pool) scaleAge() time.Duration {
	age := p.setAge()
	for _, worker := range p.Workers {
		age = min(age, worker.Age)
	}
	return age
}

func (p *Pool) remediationAge() time.Duration {
	if p.Churning {
		return p.scaleAge()
	}
	return p.setAge()
}

func (o *objects) machinesReady(p *Pool, workers []*Worker) metav1.Condition {
	for _, worker := range workers {
		if ready := o.machineReady(worker); ready.Status != metav1.ConditionTrue {
			return o.condition("MachinesReady", ready.Status, ready.Reason, "* Machine "+worker.Name+":\n  "+ready.Message, p.changeAge())
		}
	}
	if len(workers) == 0 {
		return o.newCondition("MachinesReady", "NoReplicas", state{}, p.setAge())
	}
	return o.newCondition("MachinesReady", "Ready", state{}, p.Age)
}

func (o *objects) addMachineSet(p *Pool, bootstrap Bootstrap, replicas int32, age time.Duration) {
	workers, setLabels := p.workersOf(bootstrap), p.setLabels(bootstrap)
	existing, joined := count(workers), countJoined(workers)
	created := state{p.HeldReason, p.HeldMessage}
	scaling := fmt.Sprintf("Scaling up from %d to %d replicas", existing, replicas)
	if !created.ok() {
		scaling += " is blocked because:\n* " + created.message
	}
	var resized state
	if joined < replicas {
		resized = state{"ScalingUp", fmt.Sprintf("Scaling up MachineSet to %d replicas (actual %d)", replicas, joined)}
	}
	set := &capi.MachineSet{
		ObjectMeta: o.ownedBy(o.meta(p.setName(bootstrap), age, setLabels), o.clusterAPI("MachineDeployment"), p.Name),
		Spec: capi.MachineSetSpec{
			ClusterName: o.Cluster.Name, Replicas: &replicas,
			Selector: metav1.LabelSelector{MatchLabels: setLabels}, Template: o.machineTemplate(p, bootstrap, setLabels),
		},
		Status: capi.MachineSetStatus{
			ObservedGeneration: 1, Selector: labels.Set(setLabels).String(),
			Replicas: existing, FullyLabeledReplicas: existing, ReadyReplicas: joined, AvailableReplicas: joined,
			Conditions: capi.Conditions{
				o.oldCondition(capi.ReadyCondition, cmp.Or(created, resized), p.changeAge()),
				o.oldCondition(capi.MachinesCreatedCondition, created, age),
				o.oldCondition(capi.ResizedCondition, resized, p.changeAge()),
			},
			V1Beta2: &capi.MachineSetV1Beta2Status{
				ReadyReplicas: &joined, AvailableReplicas: &joined, UpToDateReplicas: &existing,
				Conditions: []metav1.Condition{
					o.flagCondition("ScalingUp", existing < replicas, scaling, p.scaleAge()),
					o.flagCondition("Remediating", false, "", p.remediationAge()),
					o.machinesReady(p, workers),
				},
			},
		},
	}
	if o.ClusterAPIVersion == V1Beta1 {
		o.add(o.clusterAPI("MachineSet"), set)
		return
	}
	converted := &capiv2.MachineSet{}
	check(capi.Convert_v1beta1_MachineSet_To_v1beta2_MachineSet(set, converted, nil))
	convertReferences(&set.Spec.Template.Spec, &converted.Spec.Template.Spec)
	converted.Status.Deprecated = nil
	o.add(o.clusterAPI("MachineSet"), converted)
}

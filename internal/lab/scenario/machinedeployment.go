package scenario

import (
	"cmp"
	"fmt"
	"slices"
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

func (p *Pool) enough(workers int32) bool { return workers >= p.Replicas-p.slack() }
func (p *Pool) available() bool           { return p.enough(countJoined(p.Workers)) }

func (p *Pool) slack() int32 {
	if p.OnDelete {
		return 0
	}
	return maxUnavailable
}

func (p *Pool) shortfall() string {
	return fmt.Sprintf("%d available replicas, at least %d required (spec.strategy.rollout.maxUnavailable is %d, spec.replicas is %d)",
		countReady(p.Workers), p.Replicas-p.slack(), p.slack(), p.Replicas)
}

func (p *Pool) labels() map[string]string {
	return merged(p.world.Cluster.labels(), map[string]string{capi.MachineDeploymentNameLabel: p.Name})
}

func (p *Pool) setLabels(set machineSet) map[string]string {
	return merged(p.labels(), map[string]string{capi.MachineDeploymentUniqueLabel: letters(p.setName(set), 10)})
}

func (p *Pool) workersOf(set machineSet) []*Worker {
	var workers []*Worker
	for _, worker := range p.Workers {
		if worker.set() == set {
			workers = append(workers, worker)
		}
	}
	return workers
}

func (p *Pool) machineTemplateName(set machineSet) string {
	return p.Name + "-" + hexSum(p.Name + set.suffix())[:6]
}

func count(workers []*Worker) int32 { return int32(len(workers)) } //nolint:gosec // A pool is small.

func (o *objects) addPool(p *Pool) {
	if p.isMachinePool {
		o.addMachinePool(p)
		return
	}
	o.addMachineDeployment(p)
	if p.DeletedAge == 0 {
		o.addHealthCheck(p)
		o.addKubevirtMachineTemplate(p)
	}
	if p.Template == nil {
		return
	}
	if p.DeletedAge == 0 {
		o.addBootstrapTemplate(p, p.Bootstrap)
	}
	o.addMachineSets(p)
	for _, worker := range p.Workers {
		o.addMachine(p, worker)
		if !worker.dismantled() {
			o.addBootstrapConfig(p, worker)
			o.addKubevirtMachine(p, worker)
		}
	}
}

func (o *objects) addMachineSets(p *Pool) {
	wanted, seen := p.Replicas, map[machineSet]bool{p.current(): true}
	for _, worker := range p.Workers {
		set := worker.set()
		if seen[set] {
			continue
		}
		seen[set] = true
		if set.bootstrap != p.Bootstrap {
			o.addBootstrapTemplate(p, set.bootstrap)
		}
		staying := count(slices.DeleteFunc(p.workersOf(set), func(k *Worker) bool { return k.Leaving != nil }))
		o.addMachineSet(p, set, staying, p.Age)
		if p.OnDelete || p.RolloutStalled {
			wanted -= staying
		}
	}
	o.addMachineSet(p, p.current(), wanted, p.setAge())
}

func (o *objects) machineTemplate(p *Pool, set machineSet, machineLabels map[string]string) capi.MachineTemplateSpec {
	return capi.MachineTemplateSpec{
		ObjectMeta: capi.ObjectMeta{Labels: machineLabels},
		Spec: capi.MachineSpec{
			ClusterName: o.Cluster.Name, Version: new(kubernetesVersion),
			Bootstrap:         capi.Bootstrap{ConfigRef: o.reference(o.bootstrapKind(set.bootstrap, "Template"), p.Name)},
			InfrastructureRef: *o.reference(o.infrastructure("MachineTemplate"), p.machineTemplateName(set)),
		},
	}
}

func (o *objects) addMachineDeployment(p *Pool) {
	deployment := &capi.MachineDeployment{
		ObjectMeta: o.ownedBy(o.meta(p.Name, p.Age, o.Cluster.labels()), o.clusterAPI("Cluster"), o.Cluster.Name),
		Spec: capi.MachineDeploymentSpec{
			ClusterName: o.Cluster.Name, Replicas: &p.Replicas,
			Selector: metav1.LabelSelector{MatchLabels: p.labels()},
			Template: o.machineTemplate(p, p.current(), p.labels()),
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
	if p.OnDelete {
		deployment.Spec.Strategy = &capi.MachineDeploymentStrategy{Type: capi.OnDeleteMachineDeploymentStrategyType}
	}
	if p.unseen > 0 {
		deployment.Generation++
	}
	owner := p.Release
	if p.DeletedAge > 0 {
		// It has left the manifest, and keeps Helm's marks.
		deployment.Labels, deployment.Annotations = merged(deployment.Labels, owner.ownerLabels()), merged(deployment.Annotations, owner.ownerAnnotations())
		deployment.DeletionTimestamp, deployment.Finalizers, owner = new(o.ago(p.DeletedAge)), []string{capi.MachineDeploymentFinalizer}, nil
	}
	if o.ClusterAPIVersion == V1Beta1 {
		o.addFor(owner, o.clusterAPI("MachineDeployment"), deployment)
		return
	}
	converted := &capiv2.MachineDeployment{}
	check(capi.Convert_v1beta1_MachineDeployment_To_v1beta2_MachineDeployment(deployment, converted, nil))
	convertReferences(&deployment.Spec.Template.Spec, &converted.Spec.Template.Spec)
	converted.Status.Deprecated = nil
	if count(p.Workers) >= p.Replicas && deployment.Status.Phase == string(capi.MachineDeploymentPhaseScalingUp) {
		// This version counts Machines that exist, not those that are ready.
		converted.Status.Phase = string(capiv2.MachineDeploymentPhaseRunning)
	}
	o.addFor(owner, o.clusterAPI("MachineDeployment"), converted)
}

func (o *objects) machineDeploymentStatus(p *Pool) capi.MachineDeploymentStatus {
	existing, joined, current := count(p.Workers), countJoined(p.Workers), count(p.workersOf(p.current()))
	ready := countReady(p.Workers)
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
			fmt.Sprintf("Minimum availability requires %d replicas, current %d available", p.Replicas-p.slack(), joined),
		}
		availableAge = p.changeAge()
	}
	newAvailableAge := availableAge
	if !p.enough(ready) {
		newAvailable, newAvailableAge = state{"NotAvailable", p.shortfall()}, p.unreadyAge(p.Workers)
	}
	phase := capi.MachineDeploymentPhaseRunning
	if joined < p.Replicas-p.unseen {
		phase = capi.MachineDeploymentPhaseScalingUp
	} else if joined > p.Replicas {
		phase = capi.MachineDeploymentPhaseScalingDown
	}
	return capi.MachineDeploymentStatus{
		ObservedGeneration: 1, Phase: string(phase), Selector: labels.Set(p.labels()).String(),
		Replicas: existing, UpdatedReplicas: current, ReadyReplicas: joined, AvailableReplicas: joined,
		UnavailableReplicas: max(existing, p.Replicas-p.unseen) - joined,
		Conditions: capi.Conditions{
			o.oldCondition(capi.ReadyCondition, oldAvailable, availableAge),
			o.oldCondition(capi.MachineDeploymentAvailableCondition, oldAvailable, availableAge),
		},
		V1Beta2: &capi.MachineDeploymentV1Beta2Status{
			ReadyReplicas: &ready, AvailableReplicas: &ready, UpToDateReplicas: &current,
			Conditions: []metav1.Condition{
				o.newCondition("Available", "Available", newAvailable, newAvailableAge),
				o.flagCondition("RollingOut", current < existing, fmt.Sprintf("Rolling out %d not up-to-date replicas", existing-current), p.setAge()),
				o.flagCondition("ScalingUp", existing < p.Replicas, scaling, p.scaleAge()),
				o.flagCondition("Remediating", false, "", p.remediationAge()),
				o.machinesReady(p, p.Workers),
				o.scalingDown(p, p.Workers, p.Replicas),
				o.poolDeleting(p, p.Workers),
			},
		},
	}
}

// scaleAge dates the last change in the number of Machines.
func (p *Pool) scaleAge() time.Duration {
	age := cmp.Or(p.ScaleAge, p.setAge())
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

// unreadyAge dates the new-style conditions, which also turn on a deletion or on pressure.
func (p *Pool) unreadyAge(workers []*Worker) time.Duration {
	var oldest time.Duration
	for _, worker := range workers {
		oldest = max(oldest, worker.PressureAge, worker.leavingAge())
	}
	if oldest > 0 && countJoined(workers) == count(workers) {
		return oldest
	}
	return max(oldest, p.changeAge())
}

func (o *objects) scalingDown(p *Pool, workers []*Worker, replicas int32) metav1.Condition {
	if count(workers) <= replicas {
		return o.flagCondition("ScalingDown", false, "", p.Age)
	}
	message := fmt.Sprintf("Scaling down from %d to %d replicas", count(workers), replicas)
	return o.flagCondition("ScalingDown", true, message+staleDeletions(workers), cmp.Or(p.ScaleAge, p.setAge()))
}

func (o *objects) poolDeleting(p *Pool, workers []*Worker) metav1.Condition {
	message := fmt.Sprintf("Deleting %d Machine", len(workers))
	if len(workers) > 1 {
		message += "s"
	}
	return o.flagCondition("Deleting", p.DeletedAge > 0, message+staleDeletions(workers), cmp.Or(p.DeletedAge, p.Age))
}

func (o *objects) machinesReady(p *Pool, workers []*Worker) metav1.Condition {
	for _, worker := range workers {
		if ready := o.machineReady(worker); ready.Status != metav1.ConditionTrue {
			return o.condition("MachinesReady", ready.Status, ready.Reason, "* Machine "+worker.Name+":\n  "+ready.Message, p.unreadyAge(workers))
		}
	}
	if len(workers) == 0 {
		return o.newCondition("MachinesReady", "NoReplicas", state{}, p.setAge())
	}
	return o.newCondition("MachinesReady", "Ready", state{}, p.Age)
}

func (o *objects) addMachineSet(p *Pool, id machineSet, wanted int32, age time.Duration) {
	workers, setLabels := p.workersOf(id), p.setLabels(id)
	existing, joined, ready := count(workers), countJoined(workers), countReady(workers)
	// The status tells of the replicas that the controller last saw.
	replicas, upToDate, scaleAge, changeAge := wanted, existing, p.scaleAge(), p.changeAge()
	if id != p.current() {
		upToDate = 0
	} else if p.unseen > 0 {
		replicas, scaleAge, changeAge = wanted-p.unseen, age, age
	}
	created := state{p.HeldReason, p.HeldMessage}
	scaling := fmt.Sprintf("Scaling up from %d to %d replicas", existing, replicas)
	createdAge := age
	if !created.ok() {
		createdAge = cmp.Or(p.ScaleAge, age)
		scaling += " is blocked because:\n* " + created.message
	}
	var resized state
	if joined < replicas {
		resized = state{"ScalingUp", fmt.Sprintf("Scaling up MachineSet to %d replicas (actual %d)", replicas, joined)}
	} else if existing > replicas {
		resized = state{"ScalingDown", fmt.Sprintf("Scaling down MachineSet to %d replicas (actual %d)", replicas, existing)}
	}
	set := &capi.MachineSet{
		ObjectMeta: o.ownedBy(o.meta(p.setName(id), age, setLabels), o.clusterAPI("MachineDeployment"), p.Name),
		Spec: capi.MachineSetSpec{
			ClusterName: o.Cluster.Name, Replicas: &wanted,
			Selector: metav1.LabelSelector{MatchLabels: setLabels}, Template: o.machineTemplate(p, id, setLabels),
		},
		Status: capi.MachineSetStatus{
			ObservedGeneration: 1, Selector: labels.Set(setLabels).String(),
			Replicas: existing, FullyLabeledReplicas: existing, ReadyReplicas: joined, AvailableReplicas: joined,
			Conditions: capi.Conditions{
				o.oldCondition(capi.ReadyCondition, cmp.Or(created, resized), changeAge),
				o.oldCondition(capi.MachinesCreatedCondition, created, createdAge),
				o.oldCondition(capi.ResizedCondition, resized, changeAge),
			},
			V1Beta2: &capi.MachineSetV1Beta2Status{
				ReadyReplicas: &ready, AvailableReplicas: &ready, UpToDateReplicas: &upToDate,
				Conditions: []metav1.Condition{
					o.flagCondition("ScalingUp", existing < replicas, scaling, scaleAge),
					o.flagCondition("Remediating", false, "", p.remediationAge()),
					o.machinesReady(p, workers),
					o.scalingDown(p, workers, replicas),
					o.poolDeleting(p, workers),
				},
			},
		},
	}
	if replicas != wanted {
		set.Generation++
	}
	if p.DeletedAge > 0 {
		set.DeletionTimestamp, set.Finalizers = new(o.ago(p.DeletedAge)), []string{capi.MachineSetFinalizer}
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

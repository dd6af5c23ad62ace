package scenario

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
)

// DeletionStep is how far the deletion of a Machine has come.
type DeletionStep int

// The steps, in order, and what a Departure's Holder is at each.
const (
	AwaitingPreDrainHook     DeletionStep = iota // the hook's name
	Draining                                     // a Pod, as namespace/name
	DetachingVolumes                             // a claim, as namespace/name
	AwaitingPreTerminateHook                     // the hook's name
	AwaitingFinalizer                            // another controller's finalizer; the VM and Node are gone
)

// staleDeletion is when Cluster API starts to remark on a deletion's length.
const staleDeletion = 15 * time.Minute

// Departure is the deletion of a Machine.
type Departure struct {
	Age    time.Duration
	Step   DeletionStep
	Holder string
	// Budget is the PodDisruptionBudget that refuses a drain.
	Budget string
}

// DrainRefused is a drain that a budget holds up.
func DrainRefused(age time.Duration, pod, budget string) *Departure {
	return &Departure{Age: age, Step: Draining, Holder: pod, Budget: budget}
}

// Shrink asks for one worker fewer, and returns the one that is leaving.
func (p *Pool) Shrink(departure *Departure) *Worker {
	worker := p.Workers[len(p.Workers)-1]
	p.Replicas, p.ScaleAge, worker.Leaving = p.Replicas-1, departure.Age, departure
	return worker
}

// Delete drops the pool from its chart, with its templates and health check. Every worker is leaving.
func (p *Pool) Delete(departure *Departure) *Pool {
	p.DeletedAge = departure.Age
	for _, worker := range p.Workers {
		worker.Leaving = departure
	}
	p.Release.Jobs = slices.DeleteFunc(p.Release.Jobs, func(job *Job) bool { return job == p.TemplateJob })
	p.Release.Succeed(departure.Age)
	return p
}

func (k *Worker) dismantled() bool { return k.Leaving != nil && k.Leaving.Step == AwaitingFinalizer }

func (k *Worker) leavingAge() time.Duration {
	if k.Leaving == nil {
		return 0
	}
	return k.Leaving.Age
}

func (d *Departure) reason() string {
	return [...]string{"WaitingForPreDrainHook", "DrainingNode", "WaitingForVolumeDetach", "WaitingForPreTerminateHook", "DeletionCompleted"}[d.Step]
}

func (d *Departure) hookAnnotation() string {
	if d.Step == AwaitingPreDrainHook {
		return capi.PreDrainDeleteHookAnnotationPrefix + "/" + d.Holder
	}
	return capi.PreTerminateDeleteHookAnnotationPrefix + "/" + d.Holder
}

// summary is the message of the new-style Ready, which does not name the Holder.
func (d *Departure) summary() string {
	const start = "* Deleting: Machine deletion in progress"
	switch {
	case d.Age <= staleDeletion:
		return start + ", stage: " + d.reason()
	case d.Step == Draining:
		return start + " since more than 15m, stage: DrainingNode, delay likely due to PodDisruptionBudgets"
	default:
		return start + " since more than 15m, stage: " + d.reason()
	}
}

func staleDeletions(workers []*Worker) (lines string) {
	for _, worker := range workers {
		if worker.leavingAge() > staleDeletion {
			lines += "\n* Machine " + worker.Name + " is in deletion since more than 15m"
		}
	}
	return lines
}

func (o *objects) departureMessage(d *Departure) string {
	switch d.Step {
	case AwaitingPreDrainHook:
		return fmt.Sprintf("Waiting for pre-drain hooks to succeed (hooks: %s)", d.hookAnnotation())
	case Draining:
		return fmt.Sprintf("Drain not completed yet (started at %s):\n* Pod %s: cannot evict pod as it would violate the pod's disruption budget. "+
			"The disruption budget %s needs 2 healthy pods and has 2 currently", o.timestamp(d.Age), d.Holder, d.Budget)
	case DetachingVolumes:
		return fmt.Sprintf("Waiting for Node volumes to be detached (started at %s)\n* PersistentVolumeClaims: %s", o.timestamp(d.Age), d.Holder)
	case AwaitingPreTerminateHook:
		return fmt.Sprintf("Waiting for pre-terminate hooks to succeed (hooks: %s)", d.hookAnnotation())
	default:
		return "Deletion completed"
	}
}

func (o *objects) machineDeleting(k *Worker) metav1.Condition {
	if k.Leaving == nil {
		return o.flagCondition("Deleting", false, "", k.Age)
	}
	return o.condition("Deleting", metav1.ConditionTrue, k.Leaving.reason(), o.departureMessage(k.Leaving), k.Leaving.Age)
}

// markLeaving writes the metadata of a deleted Machine, and an old-style condition for each step that it has reached.
func (o *objects) markLeaving(machine *capi.Machine, k *Worker) {
	d, status := k.Leaving, &machine.Status
	at := new(o.ago(d.Age))
	machine.DeletionTimestamp, machine.Finalizers = at, []string{capi.MachineFinalizer}
	set := func(conditionType capi.ConditionType, s state) {
		status.Conditions = slices.DeleteFunc(status.Conditions, func(c capi.Condition) bool { return c.Type == conditionType })
		status.Conditions = append(status.Conditions, o.oldCondition(conditionType, s, d.Age))
	}
	step := func(step DeletionStep, conditionType capi.ConditionType, waiting state) {
		if d.Step == step {
			set(conditionType, waiting)
		} else if d.Step > step {
			set(conditionType, state{})
		}
	}
	draining := state{"Draining", o.departureMessage(d)}
	step(AwaitingPreDrainHook, capi.PreDrainDeleteHookSucceededCondition, state{reason: "WaitingExternalHook"})
	step(Draining, capi.DrainingSucceededCondition, draining)
	step(DetachingVolumes, capi.VolumeDetachSucceededCondition, state{"WaitingForVolumeDetach", "Waiting for node volumes to be detached"})
	step(AwaitingPreTerminateHook, capi.PreTerminateDeleteHookSucceededCondition, state{reason: "WaitingExternalHook"})
	if d.Step >= Draining {
		status.Deletion = &capi.MachineDeletionStatus{NodeDrainStartTime: at}
	}
	if d.Step >= DetachingVolumes {
		status.Deletion.WaitForNodeVolumeDetachStartTime = at
	}

	switch d.Step {
	case AwaitingPreDrainHook, AwaitingPreTerminateHook:
		machine.Annotations = map[string]string{d.hookAnnotation(): ""}
	case Draining:
		set(capi.ReadyCondition, draining)
	case DetachingVolumes:
		// The old-style Ready leaves volumes out, and stays true.
	case AwaitingFinalizer:
		machine.Finalizers = []string{d.Holder}
		for _, conditionType := range []capi.ConditionType{capi.ReadyCondition, capi.BootstrapReadyCondition, capi.InfrastructureReadyCondition} {
			set(conditionType, state{reason: "Deleted"})
		}
		set(capi.MachineNodeHealthyCondition, state{reason: "Deleting"})
		gone := map[string]string{"BootstrapConfigReady": string(k.Bootstrap), "InfrastructureReady": o.infrastructure("Machine").name}
		for i, c := range status.V1Beta2.Conditions {
			if name, ok := gone[c.Type]; ok {
				status.V1Beta2.Conditions[i] = o.condition(c.Type, metav1.ConditionFalse, "ObjectDeleted", name+" has been deleted", d.Age)
			}
		}
	}
}

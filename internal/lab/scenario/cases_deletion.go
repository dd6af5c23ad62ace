package scenario

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var _ = register(func() []Scenario { return slices.Concat(deletionScenarios(), providerStatusScenarios()) })

// leavesAt has a worker, which was deleted long ago, wait at a step in Cluster API's words.
func (w *World) leavesAt(reason, message string) *Worker {
	k := w.Pool().Shrink(refusedDrain(stuck))
	w.Patch(ManagementServer, "Machine", k.Name, putCondition(w.condition("Deleting", metav1.ConditionTrue, reason, message, stuck)))
	return k
}

func (w *World) awaitsInfrastructure() *Worker {
	return w.leavesAt("WaitingForInfrastructureDeletion", "Waiting for KubevirtMachine to be deleted")
}

func (w *World) holdDeleted(objectKind, name, finalizer string, age time.Duration) {
	w.Patch(ManagementServer, objectKind, name, func(object *unstructured.Unstructured) {
		object.SetDeletionTimestamp(new(w.ago(age)))
		object.SetFinalizers([]string{finalizer})
	})
}

// deletionScenarios have a Machine that something other than a disruption budget keeps.
func deletionScenarios() []Scenario {
	const providers, foreign = "kubevirtmachine.infrastructure.cluster.x-k8s.io", "example.org/snapshot-first"
	held := blocked("MachineDeletionBlocked")
	return []Scenario{
		tenant("machine-held-by-its-infrastructure", settled, func(w *World) Want {
			w.holdDeleted("KubevirtMachine", w.awaitsInfrastructure().VMName, foreign, stuck)
			return held.blaming(foreign)
		}),
		tenant("machine-reaches-its-last-step", settled, func(w *World) Want {
			w.holdDeleted("KubevirtMachine", w.awaitsInfrastructure().VMName, providers, young)
			return progressing()
		}).justCured(),
		tenant("machine-held-by-its-vm", settled, func(w *World) Want {
			k := w.awaitsInfrastructure()
			w.holdDeleted("KubevirtMachine", k.VMName, providers, stuck)
			w.holdDeleted(kindVM.name, k.VMName, foreign, stuck)
			return held.blaming(foreign).without(providers)
		}),
		tenant("machine-held-by-provider-error", settled, func(w *World) Want {
			k := w.awaitsInfrastructure()
			w.holdDeleted("KubevirtMachine", k.VMName, providers, stuck)
			w.Patch(ManagementServer, "KubevirtMachine", k.VMName, putCondition(w.failing("VMProvisioned", "DeletionFailed", "the VM is protected", time.Hour)))
			return held.blaming("cannot be deleted: the VM is protected")
		}),
		tenant("drain-held-by-terminating-pod", settled, func(w *World) Want {
			w.leavesAt("DrainingNode", "Drain not completed yet:\n* Pod billing/broker-2: deletionTimestamp set, but still not removed from the Node")
			return held.advising("Terminating", "spec.nodeName=").notAdvising("budget")
		}).against("A drain that does not end is held by a disruption budget."),
		tenant("drain-refused-by-webhook", settled, func(w *World) Want {
			w.leavesAt("DrainingNode", "Drain not completed yet:\n* Pod billing/broker-2: failed to evict Pod, admission webhook \"keep.example.org\" denied the request")
			return held.advising("webhook").notAdvising("budget")
		}),
	}
}

type providerMachineStatus struct {
	FailureMessage string             `json:"failureMessage,omitempty"`
	Conditions     []metav1.Condition `json:"conditions,omitempty"`
}

// providerStatusScenarios have another provider's machine that says more than the Machine repeats.
func providerStatusScenarios() []Scenario {
	add := func(w *World, k *Worker, status providerMachineStatus) {
		w.extend(ManagementServer, func(o *objects) {
			o.add(o.infrastructure("Machine"), &custom[none, providerMachineStatus]{ObjectMeta: o.meta(k.VMName, k.Age, nil), Status: status})
		})
	}
	return []Scenario{
		tenant("other-machine-counts-its-steps", settled, func(w *World) Want {
			k := w.UseOtherProviders().oneMore(stuck, StartingVM)
			add(w, k, providerMachineStatus{Conditions: []metav1.Condition{
				w.failing(conditionReady, "CreateFailed", "1 of 2 completed", stuck), w.failing("InstanceReady", "CreateFailed", "no cores are left", stuck),
			}})
			return blocked("VMNotRunning").blaming("no cores are left")
		}),
		tenant("other-machine-removed", settled, func(w *World) Want {
			const failure = "the instance no longer exists"
			k := w.UseOtherProviders().Workers()[1]
			k.Stage, k.LostAge = NodeUnready, time.Hour
			add(w, k, providerMachineStatus{FailureMessage: failure})
			field := []string{"status", "failureMessage"}
			if w.ClusterAPIVersion != V1Beta1 {
				field = []string{"status", "deprecated", "v1beta1", "failureMessage"}
			}
			w.Patch(ManagementServer, "Machine", k.Name, SetField(failure, field...))
			return degraded("VMNotRunning").blaming(failure).mentioning("1/2 running")
		}).against("Its infrastructure is still called ready, so the VM runs."),
	}
}

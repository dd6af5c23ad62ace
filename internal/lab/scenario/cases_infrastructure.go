package scenario

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
)

var _ = register(func() []Scenario { return slices.Concat(indirectEvidenceScenarios(), unreachedScenarios()) })

// indirectEvidenceScenarios have their cause in an Event, a finalizer or a condition that is not False.
func indirectEvidenceScenarios() []Scenario {
	const foreign = "example.org/snapshot-first"
	endLaunchers := func(w *World, reason, message string) {
		k := w.oneMore(stuck, Booted)
		w.renewInstance(k, 2*time.Minute)
		for boot := range 4 {
			w.inform(kindPod, k.launcherName(boot+1), reason, message, 3*time.Minute+time.Duration(boot)*7*time.Minute)
		}
	}
	return []Scenario{
		tenant("disk-has-no-class-to-use", settled, func(w *World) Want {
			invalid := w.condition("Bound", metav1.ConditionUnknown, "ErrClaimNotValid", "no storageClass to choose a profile from", stuck)
			w.Patch(ManagementServer, "DataVolume", w.oneMore(stuck, ImportingDisk).diskName(), SetField(conditioned{Conditions: []metav1.Condition{invalid}}, "status"))
			return blocked("VMDiskNotReady").blaming("no storageClass")
		}),
		tenant("launcher-evicted-by-a-taint", settled, func(w *World) Want {
			endLaunchers(w, "TaintManagerEviction", "Marking for deletion Pod")
			return blocked("VMNotRunning").blaming("Marking for deletion").advising("NoExecute")
		}),
		tenant("launcher-spared-by-a-taint", settled, func(w *World) Want {
			endLaunchers(w, "TaintManagerEviction", "Cancelling deletion of Pod")
			return progressing()
		}),
		tenant("other-infrastructure-fails-in-an-event", stuck, func(w *World) Want {
			w.UseOtherProviders().NoMachines().InfrastructureNeverReady("", "status.ready is false")
			w.warn(w.infrastructure("Cluster"), w.Cluster.Name, "FailedCreateNetwork", "the project has no network left", time.Minute)
			return blocked("InfrastructureNotReady").blaming("no network left")
		}),
		tenant("other-machine-fails-in-an-event", settled, func(w *World) Want {
			k := w.UseOtherProviders().oneMore(stuck, StartingVM)
			w.extend(ManagementServer, func(o *objects) {
				o.add(o.infrastructure("Machine"), &custom[none, providerMachineStatus]{ObjectMeta: o.meta(k.VMName, k.Age, nil)})
			})
			w.warn(w.infrastructure("Machine"), k.VMName, "FailedCreate", "the zone has no capacity", time.Minute)
			return blocked("VMNotRunning").blaming("no capacity")
		}),
		tenant("other-plane-lacks-its-template", settled, func(w *World) Want {
			const held = "Scaling up from 2 to 3 replicas is blocked because:\n* OpenStackMachineTemplate does not exist"
			w.onMachines(3, 2, w.condition("ScalingUp", metav1.ConditionTrue, "ScalingUp", held, stuck)).planeLooksUnwell(stuck)
			return degraded("ControlPlaneDegraded").blaming("OpenStackMachineTemplate")
		}),
		tenant("pool-held-by-a-finalizer", settled, func(w *World) Want {
			w.holdDeleted("MachineDeployment", w.AddPool("night", 0).Delete(refusedDrain(stuck)).Name, foreign, stuck)
			return blocked("DeletionBlocked").blaming(foreign)
		}),
		tenant("uninstall-waits-for-its-cluster", settled, func(w *World) Want {
			w.Release.DeletedAge = stuck
			w.holdDeleted("Cluster", w.Cluster.Name, foreign, stuck)
			return blocked("DeletionBlocked", "DeletionBlocked").about("Cluster").blaming(foreign)
		}),
	}
}

// unreachedScenarios have a control plane on Machines that neither Cluster API nor the plugin gets to.
func unreachedScenarios() []Scenario {
	cutOff := func(w *World) *World {
		const lost = "no Machine has healthy components"
		w.UseOtherProviders().extend(ManagementServer, func(o *objects) {
			o.add(kindForeignControlPlane, &custom[none, machinePlaneStatus]{
				ObjectMeta: o.meta(w.Cluster.Name, w.Cluster.Age, nil),
				Status:     machinePlaneStatus{Initialized: true, Replicas: 1, Conditions: []metav1.Condition{w.failing("Available", "NotAvailable", lost, stuck)}},
			})
		})
		return w.HideTenant().ProbeFails(stuck)
	}
	return []Scenario{
		tenant("other-plane-unreached", settled, func(w *World) Want {
			cutOff(w).addPlaneMachine("only", settled, joinedMachine)
			return blocked("ControlPlaneNotReady").blaming("network").mentioning("cannot be reached")
		}).against("Nobody reaches it, so it is down."),
		tenant("other-plane-unreached-and-its-machine-stopped", settled, func(w *World) Want {
			cutOff(w).addPlaneMachine("only", settled, func(machine *capi.Machine) {
				joinedMachine(machine)
				machine.Status.V1Beta2.Conditions = []metav1.Condition{w.failing("InfrastructureReady", "InstanceStopped", "it was powered off", stuck)}
			})
			return blocked("ControlPlaneNotReady").blaming("powered off").without("network")
		}),
		tenant("other-plane-unreached-for-its-certificate", settled, func(w *World) Want {
			cutOff(w).CertificateEnds(w.Cluster.Name+"-kubeconfig", stuck).addPlaneMachine("only", settled, joinedMachine)
			return blocked("AdminCertificateExpired")
		}),
	}
}

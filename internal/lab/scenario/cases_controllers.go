package scenario

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var _ = register(func() []Scenario { return slices.Concat(stoppedProviderScenarios(), stoppedOperatorScenarios()) })

const coreController = "capi-controller-manager"

func withoutStatus(object *unstructured.Unstructured) { delete(object.Object, "status") }

// justRestarted makes the controller ready for a few seconds, after its last run ended that long ago.
func (w *World) justRestarted(controller *Workload, restarts int32, ended time.Duration) {
	const up = 20 * time.Second
	w.Patch(ManagementServer, kindDeployment.name, controller.Name, putCondition(w.condition("Available", metav1.ConditionTrue, "MinimumReplicasAvailable", "", up)))
	pod := controller.podNames(controller.Namespace)[0]
	w.Patch(ManagementServer, kindPod.name, pod, putCondition(w.condition(conditionReady, metav1.ConditionTrue, "", "", up)))
	w.Patch(ManagementServer, kindPod.name, pod, SetField([]corev1.ContainerStatus{{
		Name: "manager", Image: "example.org/manager:1.0", Ready: true, RestartCount: restarts,
		State:                corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: w.ago(up)}},
		LastTerminationState: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 137, Reason: "OOMKilled", FinishedAt: w.ago(ended)}},
	}}, "status", "containerStatuses"))
}

// stoppedProviderScenarios have the controller of Cluster API, or of a provider, down.
func stoppedProviderScenarios() []Scenario {
	stop := func(w *World, name, provider string, age time.Duration) string {
		w.AddProviderController(name, provider).Break(age, ImagePullFails())
		return name
	}
	return []Scenario{
		tenant("cluster-api-down-before-bootstrap-data", settled, func(w *World) Want {
			w.oneMore(stuck, AwaitingData)
			return blocked("BootstrapDataMissing").blaming(stop(w, coreController, "cluster-api", stuck))
		}).against("Missing bootstrap data is the bootstrap provider's fault."),
		tenant("cluster-api-down-long-after-bootstrap-failed", settled, func(w *World) Want {
			w.oneMore(stuck, AwaitingData)
			return blocked("BootstrapDataMissing", "MachineCreationHeld").blaming(stop(w, coreController, "cluster-api", time.Hour))
		}).against("A controller that is down explains all that is stuck."),
		tenant("cluster-api-down-before-match", settled, func(w *World) Want {
			k := w.oneMore(stuck, Registered)
			k.NodeProviderID = "kubevirt://" + k.VMName
			w.Patch(ManagementServer, "Machine", k.Name, func(machine *unstructured.Unstructured) {
				unstructured.RemoveNestedField(machine.Object, "spec", "providerID")
			})
			return blocked("ProviderIDMismatch").blaming(stop(w, coreController, "cluster-api", stuck))
		}),
		tenant("cluster-api-down-beside-full-storage", settled, func(w *World) Want {
			k := w.oneMore(stuck, ImportingDisk)
			w.exhaustStorage(k, k.diskName())
			return blocked("VMDiskNotReady", "MachineCreationHeld").blaming("no storage pool", stop(w, coreController, "cluster-api", stuck))
		}),
		tenant("cluster-api-between-crashes", settled, func(w *World) Want {
			w.justRestarted(w.AddProviderController(coreController, "cluster-api"), 40, 5*time.Minute)
			return degraded("MachineCreationHeld").blaming(coreController, "between two crashes", "OOMKilled").without("no ready replica")
		}).against("Its Pod is Ready, so it runs."),
		tenant("cluster-api-restarted-after-a-long-run", settled, func(w *World) Want {
			w.justRestarted(w.AddProviderController(coreController, "cluster-api"), 40, 25*time.Second)
			return healthy()
		}).against("A controller with many restarts is in a crash loop."),
		tenant("control-plane-provider-down", settled, func(w *World) Want {
			return degraded("ControlPlaneDegraded").blaming(stop(w, "kamaji-provider", "control-plane-kamaji", stuck))
		}),
		tenant("provider-down-and-its-webhook", stuck, func(w *World) Want {
			w.HoldMachines("InfrastructureTemplateCloningFailed", `failed calling webhook "default.kubevirtmachine.infrastructure.cluster.x-k8s.io": connection refused`)
			return blocked("MachineCreationHeld").blaming(stop(w, "capk-controller-manager", "infrastructure-kubevirt", stuck))
		}),
		tenant("kubeadm-provider-down-and-token-lost", stuck, func(w *World) Want {
			w.UseKubeadm().WorkersNeverJoined().EditWorkers(func(k *Worker) { k.TokenLost = true })
			return blocked("KubeadmTokenLost").blaming(stop(w, "kubeadm-provider", "bootstrap-kubeadm", stuck)).advising("Only once that controller runs")
		}).against("A lost token is cured by replacing the Machine."),
	}
}

// stoppedOperatorScenarios have a controller down that Cluster API does not know of.
func stoppedOperatorScenarios() []Scenario {
	stop := func(w *World, namespace, name string, labels map[string]string) string {
		w.addOperator(namespace, name, labels).Break(stuck, ImagePullFails())
		return name
	}
	cdi := map[string]string{"app": "containerized-data-importer"}
	untouchedDisk := func(w *World) {
		w.Patch(ManagementServer, "DataVolume", w.oneMore(stuck, ImportingDisk).diskName(), withoutStatus)
	}
	return []Scenario{
		tenant("virt-controller-down", settled, func(w *World) Want {
			k := w.oneMore(stuck, StartingVM)
			w.Patch(ManagementServer, kindVM.name, k.VMName, withoutStatus).Remove(ManagementServer, kindInstance.name, k.VMName)
			return blocked("VMNotRunning").blaming(stop(w, "kubevirt", "virt-controller", map[string]string{"kubevirt.io": "virt-controller"}))
		}),
		tenant("disk-controller-down", settled, func(w *World) Want {
			untouchedDisk(w)
			w.addOperator("cdi", "cdi-apiserver", cdi)
			return blocked("VMDiskNotReady").blaming(stop(w, "cdi", "cdi-deployment", cdi))
		}),
		tenant("disk-upload-proxy-down", settled, func(w *World) Want {
			untouchedDisk(w)
			w.addOperator("cdi", "cdi-deployment", cdi)
			return blocked("VMDiskNotReady").without(stop(w, "cdi", "cdi-uploadproxy", cdi))
		}).against("Any of CDI's Deployments that is down stops an import."),
		tenant("kamaji-down-and-its-webhook", settled, func(w *World) Want {
			w.ProviderStepFails(stepCreated, kamajiIsDown, stuck)
			labels := map[string]string{"app.kubernetes.io/name": "kamaji", "app.kubernetes.io/component": "controller-manager"}
			return degraded("ControlPlaneDegraded").blaming(stop(w, "kamaji-system", "kamaji-manager", labels))
		}),
		tenant("other-cloud-controller-down-beside-cluster", stuck, func(w *World) Want {
			w.UseOtherProviders().WorkersStopAt(Registered, "")
			neighbours := stop(w, w.Namespace, "another-cloud-controller", nil)
			return blocked("ProviderIDMismatch").blaming(stop(w, w.Namespace, w.Cluster.Name+"-cloud-controller", nil)).without(neighbours).notAdvising("Install")
		}),
	}
}

package scenario

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var _ = register(misleadingReadyScenarios)

// misleadingReadyScenarios are releases whose Ready condition does not tell the truth, and ones where it does.
func misleadingReadyScenarios() []Scenario {
	return []Scenario{
		flux("workload-broke-under-ready", func(w *World, r *Release) Want {
			r.Workload().Break(stuck, RunsOutOfMemory())
			return degraded("WorkloadDegraded").blaming(r.Workload().podNames(w.Namespace)[0], "OOMKilled")
		}).against("Flux keeps watching what it has installed."),
		flux("statefulset-broke-under-ready", func(_ *World, r *Release) Want {
			r.AddStatefulSet("journal", SetPod{Age: stuck, Fault: NoRoom()})
			return degraded("WorkloadDegraded").blaming("journal-0", "Insufficient memory")
		}),
		flux("rollout-under-ready", func(_ *World, r *Release) Want {
			r.AddStatefulSet("journal", SetPod{Age: settled, Outdated: true}, SetPod{Age: 20 * time.Second, Fault: Starting()}, SetPod{Age: time.Minute})
			return healthy()
		}).against("A Pod that is not ready is broken."),
		flux("scaled-to-zero-under-ready", func(_ *World, r *Release) Want {
			r.Workload().Replicas = 0
			return healthy()
		}),
		flux("ready-never-written", func(_ *World, r *Release) Want {
			r.Create(stuck).Succeed(stuck)
			meta.RemoveStatusCondition(&r.Status.Conditions, "Released")
			r.set(conditionReady, metav1.ConditionUnknown, "Progressing", "Running 'install' action with timeout of 5m0s", stuck)
			return blocked("ReleaseStatusStale").blaming(statusDeployed).advising("--force")
		}),
		flux("two-releases-share-a-name", func(w *World, r *Release) Want {
			w.addNamesake(r, "")
			return degraded("ReleaseNameConflict").blaming(namesake)
		}).and(namesake, degraded("ReleaseNameConflict")),
		flux("two-releases-share-a-name-but-no-storage", func(w *World, r *Release) Want {
			w.addNamesake(r, w.Namespace+"-trial")
			return healthy()
		}).and(namesake, healthy()),
		flux("controller-runs-beside-crashing-container", func(w *World, _ *Release) Want {
			w.shareControllerPod(1)
			return healthy()
		}).against("helm-controller is down when its Pod is not ready."),
		flux("controller-crashes-beside-running-container", func(w *World, _ *Release) Want {
			w.shareControllerPod(0)
			return degraded("ReleaseNotReconciled")
		}),
	}
}

const namesake = "trial-run"

// addNamesake adds a release with the other's Helm name. Unless it has a namespace to itself, it wrote their newest record.
func (w *World) addNamesake(other *Release, namespace string) {
	r := w.AddRelease(namesake)
	r.Spec.ReleaseName, r.Spec.TargetNamespace, r.Spec.StorageNamespace = other.HelmName(), namespace, namespace
	r.Create(settled).Succeed(time.Minute)
	if namespace == "" {
		r.latest().Number = other.latest().Number + 1
	}
}

// shareControllerPod gives helm-controller's Pod a second container, and makes the one of that index crash.
func (w *World) shareControllerPod(crashing int) {
	controller := w.Controllers[0]
	controller.Name = "flux"
	controller.Pod.Containers[0].Name = "helm-controller"
	controller.Pod.Containers = append(controller.Pod.Containers, newContainer("notifier", "notifier:1.0"))
	controller.Break(stuck, Crashes())
	statuses := make([]corev1.ContainerStatus, len(controller.Pod.Containers))
	for i, container := range controller.Pod.Containers {
		statuses[i] = containerStatus(container, PodFault{}, w.ago(settled))
	}
	statuses[crashing] = containerStatus(controller.Pod.Containers[crashing], Crashes(), w.ago(stuck))
	w.Patch(ManagementServer, kindPod.name, controller.podNames(controller.Namespace)[0], SetField(statuses, "status", "containerStatuses"))
}

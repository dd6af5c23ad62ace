package scenario

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// This file adds what lies beneath a worker's VM, which a World leaves out until something is wrong there.

var (
	kindInstance  = kind{"kubevirt.io/v1", "VirtualMachineInstance"}
	kindDiskClaim = kind{"v1", "PersistentVolumeClaim"}
)

// addDiskClaim adds the claim of the worker's disk, or one that CDI has made for the import.
func (w *World) addDiskClaim(k *Worker, name string, phase corev1.PersistentVolumeClaimPhase) {
	w.extend(ManagementServer, func(o *objects) {
		o.add(kindDiskClaim, &corev1.PersistentVolumeClaim{
			ObjectMeta: o.meta(name, k.Age, nil),
			Spec: corev1.PersistentVolumeClaimSpec{
				StorageClassName: new("worker-disks"), AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
				Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("20Gi")}},
			},
			Status: corev1.PersistentVolumeClaimStatus{Phase: phase},
		})
	})
}

// addDiskClass adds the class that those claims name.
func (w *World) addDiskClass() *World {
	return w.Add(ManagementServer, "storage.k8s.io/v1", "StorageClass", &storagev1.StorageClass{
		ObjectMeta: w.metaIn("", "worker-disks", platformAge, nil), Provisioner: "disks.example.org",
	})
}

func (k *Worker) importerName() string { return "importer-" + k.diskName() }

func (w *World) addImporter(k *Worker, fault PodFault) {
	w.extend(ManagementServer, func(o *objects) {
		template := newTemplate("importer", "importer:1.0", corev1.RestartPolicyOnFailure)
		template.Fault = fault
		o.addPod(o.meta(k.importerName(), k.Age, nil), template, "", k.Age)
	})
}

// retryImport has the importer run again after it failed, so that the DataVolume shows no error.
func (w *World) retryImport(k *Worker, restarts int32, progress, message string) {
	w.addImporter(k, PodFault{})
	w.Patch(ManagementServer, "DataVolume", k.diskName(), func(disk *unstructured.Unstructured) {
		SetField(restarts, "status", "restartCount")(disk)
		SetField(progress, "status", "progress")(disk)
	})
	w.Patch(ManagementServer, kindPod.name, k.importerName(), SetField([]corev1.ContainerStatus{{
		Name: "importer", Image: "example.org/importer:1.0", Ready: true, RestartCount: restarts,
		State:                corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: w.ago(20 * time.Second)}},
		LastTerminationState: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Reason: "Error", Message: message, FinishedAt: w.ago(time.Minute)}},
	}}, "status", "containerStatuses"))
}

func (k *Worker) launcherName(boot int) string {
	return "virt-launcher-" + k.VMName + "-" + letters(fmt.Sprint(k.VMName, boot), 5)
}

func (w *World) addLauncher(k *Worker, fault PodFault) {
	w.extend(ManagementServer, func(o *objects) {
		template := newTemplate("compute", "virt-launcher:1.0", corev1.RestartPolicyNever)
		template.Fault = fault
		o.addPod(o.ownedBy(o.meta(k.launcherName(0), k.Age, nil), kindInstance, k.VMName), template, "", k.Age)
	})
}

// holdInstance leaves the instance of a worker that is StartingVM in a phase, with no error on it or on its VM.
func (w *World) holdInstance(k *Worker, phase string) {
	conditions := []metav1.Condition{w.condition(conditionReady, metav1.ConditionFalse, "GuestNotRunning", "Guest VM is not reported as running", k.Age)}
	w.Patch(ManagementServer, kindInstance.name, k.VMName, SetField(phase, "status", "phase"))
	w.Patch(ManagementServer, kindInstance.name, k.VMName, SetField(conditions, "status", "conditions"))
	w.Patch(ManagementServer, kindVM.name, k.VMName, SetField(conditions, "status", "conditions"))
}

// renewInstance makes the worker's instance a new one of that age, which also renews the times on its VM.
func (w *World) renewInstance(k *Worker, age time.Duration) {
	renew := func(object *unstructured.Unstructured) {
		conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
		for _, condition := range conditions {
			condition.(map[string]any)["lastTransitionTime"] = w.ago(age).UTC().Format(time.RFC3339)
		}
		check(unstructured.SetNestedSlice(object.Object, conditions, "status", "conditions"))
	}
	w.Patch(ManagementServer, kindVM.name, k.VMName, renew).Patch(ManagementServer, kindInstance.name, k.VMName, func(instance *unstructured.Unstructured) {
		renew(instance)
		instance.SetCreationTimestamp(w.ago(age))
	})
}

func (w *World) failStarts(k *Worker, count int) {
	w.Patch(ManagementServer, kindVM.name, k.VMName, SetField(count, "status", "startFailure", "consecutiveFailCount"))
}

// evictLaunchers ends a launcher every seven minutes, the last of them just before the present instance.
func (w *World) evictLaunchers(k *Worker, times int, instanceAge time.Duration, message string) {
	w.renewInstance(k, instanceAge)
	for boot := range times {
		w.warn(kindPod, k.launcherName(boot+1), "Evicted", message, instanceAge+10*time.Second+time.Duration(boot)*7*time.Minute)
	}
}

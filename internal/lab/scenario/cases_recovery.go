package scenario

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var _ = register(recoveryScenarios)

// recoveryScenarios have an old fault that has just been cured, and look-alikes that only seem so.
func recoveryScenarios() []Scenario {
	const upgrading = `KamajiControlPlane is upgrading ("ControlPlaneIsStable" preflight check failed)`
	// reimport has the sixth attempt run since age.
	reimport := func(w *World, age time.Duration, lastError string) {
		k := w.oneMore(stuck, ImportingDisk)
		w.retryImport(k, 5, "70.0%", lastError)
		w.Patch(ManagementServer, "DataVolume", k.diskName(), putCondition(w.condition("Running", metav1.ConditionTrue, "Pod is running", "", age)))
		w.Patch(ManagementServer, kindPod.name, k.importerName(), func(pod *unstructured.Unstructured) {
			containers, _, _ := unstructured.NestedSlice(pod.Object, "status", "containerStatuses")
			check(unstructured.SetNestedField(containers[0].(map[string]any), w.ago(age).UTC().Format(time.RFC3339), "lastState", "terminated", "finishedAt"))
			SetField(containers, "status", "containerStatuses")(pod)
		})
	}
	return []Scenario{
		tenant("disk-claim-bound-just-now", settled, func(w *World) Want {
			k := w.oneMore(stuck, ImportingDisk)
			w.Patch(ManagementServer, "DataVolume", k.diskName(), putCondition(w.condition("Bound", metav1.ConditionTrue, "Bound", "", time.Minute)))
			return progressing()
		}).justCured(),
		tenant("disk-import-connects-at-last", settled, func(w *World) Want {
			reimport(w, young, dialTimeout)
			return progressing()
		}).justCured(),
		tenant("disk-import-still-dialling", settled, func(w *World) Want {
			reimport(w, 20*time.Second, dialTimeout)
			return blocked("VMDiskNotReady").blaming("i/o timeout")
		}).against("The DataVolume shows progress, so this attempt has connected."),
		tenant("disk-import-fails-near-its-end", settled, func(w *World) Want {
			reimport(w, young, "Unable to process data: no space left on device")
			return blocked("VMDiskNotReady").blaming("no space left")
		}),
		tenant("instance-scheduled-just-now", settled, func(w *World) Want {
			k := w.oneMore(stuck, StartingVM)
			w.holdInstance(k, "Scheduled")
			transitions := []map[string]any{{"phase": "Scheduled", "phaseTransitionTimestamp": w.ago(time.Minute)}}
			w.Patch(ManagementServer, kindInstance.name, k.VMName, SetField(transitions, "status", "phaseTransitionTimestamps"))
			return progressing()
		}).justCured(),
		tenant("drain-ended-just-now", settled, func(w *World) Want {
			k := w.leavesAt("WaitingForVolumeDetach", "Waiting for Node volumes to be detached")
			w.Patch(ManagementServer, "Machine", k.Name, SetField(w.ago(time.Minute), "status", "deletion", "waitForNodeVolumeDetachStartTime"))
			return progressing()
		}).justCured(),
		tenant("control-plane-upgrade-resumed", stuck, func(w *World) Want {
			w.HoldMachines("PreflightCheckFailed", upgrading).ControlPlaneReplicaDown(time.Minute, Starting())
			return progressing()
		}).justCured(),
		tenant("control-plane-upgrade-lacks-its-image", stuck, func(w *World) Want {
			w.HoldMachines("PreflightCheckFailed", upgrading).ControlPlaneReplicaDown(time.Hour, ImagePullFails())
			return blocked("MachineCreationHeld", "ControlPlaneDegraded").blaming("preflight check failed). Pod ")
		}),
	}
}

package scenario

import (
	"fmt"
	"slices"
	"time"
)

const (
	importError       = "Unable to connect to http data source: expected status code 200, got 403. Status: 403 Forbidden"
	scheduleError     = "0/3 nodes are available: 3 Insufficient devices.kubevirt.io/kvm."
	machineQuotaError = "kubevirtmachines is forbidden: exceeded quota: machine-count"
)

var _ = register(machineScenarios)

// machineScenarios stop before a worker's VM runs.
func machineScenarios() []Scenario {
	return slices.Concat(
		timed("template-job-running", func(w *World) Want {
			job := w.NoTemplate().Pool().TemplateJob
			job.Start(w.Cluster.Age, PodFault{})
			return blocked("BootstrapTemplateMissing").mentioning(job.Name)
		}),
		timed("machines-held-by-preflight", func(w *World) Want {
			w.Cluster.ControlPlane.Version = "v1.32.9"
			w.HoldMachines("PreflightCheckFailed",
				fmt.Sprintf(`KamajiControlPlane %s/%s is upgrading ("ControlPlaneIsStable" preflight check failed)`, w.Namespace, w.Cluster.Name))
			return blocked("MachineCreationHeld").mentioning("ControlPlaneIsStable")
		}),
		timed("bootstrap-data-missing", func(w *World) Want {
			w.WorkersStopAt(AwaitingData, "failure applying rfc6902 patches to talos machine config")
			return blocked("BootstrapDataMissing").mentioning("rfc6902")
		}),
		timed("vm-disk-import-fails", func(w *World) Want {
			w.WorkersStopAt(ImportingDisk, importError)
			return blocked("VMDiskNotReady").blaming("403 Forbidden").advising("URL")
		}),
		timed("vm-disk-import-slow", func(w *World) Want {
			w.WorkersStopAt(ImportingDisk, "")
			return blocked("VMDiskNotReady").mentioning("ImportInProgress")
		}),
		timed("vm-unschedulable", func(w *World) Want {
			w.WorkersStopAt(Unscheduled, scheduleError)
			return blocked("VMUnschedulable").mentioning("Insufficient devices.kubevirt.io/kvm")
		}),
		timed("vm-does-not-start", func(w *World) Want {
			w.WorkersStopAt(StartingVM, "server error. command SyncVMI failed: cannot allocate guest memory")
			return blocked("VMNotRunning").mentioning("cannot allocate guest memory")
		}),
		[]Scenario{
			tenant("template-job-failed", 8*time.Minute, func(w *World) Want {
				job := w.NoTemplate().Pool().TemplateJob
				job.Fail(w.Cluster.Age, "the cluster's DNS Service has no address")
				return blocked("BootstrapTemplateMissing").mentioning(job.Name)
			}),
			tenant("template-never-made", stuck, func(w *World) Want {
				w.NoTemplate().Release.Jobs = nil
				return blocked("BootstrapTemplateMissing").mentioning("TalosConfigTemplate", w.Pool().Name)
			}),
			tenant("template-and-token-missing", stuck, func(w *World) Want {
				w.NoTemplate().DeleteToken()
				return blocked("BootstrapTemplateMissing", "BootstrapTokenMissing", "TokenJobGone").fixable()
			}).against("A missing token is the cause even when no Machine exists to use it."),
			tenant("machines-held-by-cloning", stuck, func(w *World) Want {
				w.HoldMachines("InfrastructureTemplateCloningFailed", machineQuotaError)
				return blocked("MachineCreationHeld").mentioning("exceeded quota")
			}),
			tenant("vm-disk-and-token-missing", stuck, func(w *World) Want {
				w.WorkersStopAt(ImportingDisk, importError).DeleteToken()
				return blocked("VMDiskNotReady", "BootstrapTokenMissing", "TokenJobGone").fixable().mentioning("403 Forbidden")
			}).against("A missing token is the cause even when no VM runs to use it."),
			tenant("vm-died-after-provisioning", stuck, func(w *World) Want {
				w.WorkersNeverJoined().EditWorkers(func(k *Worker) { k.LostAge = time.Hour })
				return blocked("VMNotRunning").mentioning(crashLoop)
			}).against("A Machine in phase Provisioned has a running VM."),
		},
	)
}

package scenario

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

var _ = register(func() []Scenario { return slices.Concat(diskScenarios(), instanceScenarios()) })

const (
	poolFull     = "failed to provision volume: rpc error: code = ResourceExhausted desc = no storage pool has 20 GiB free"
	dialTimeout  = "Unable to connect to http data source: dial tcp 192.0.2.80:443: i/o timeout"
	qemuError    = "server error. command SyncVMI failed: the emulator exited before it answered"
	diskPressure = "The node was low on resource: ephemeral-storage."
)

// oneMore is a scale-up by one, whose worker has come as far as the stage.
func (w *World) oneMore(age time.Duration, stage Stage) *Worker { return w.Pool().Grow(age, stage) }

func (w *World) exhaustStorage(k *Worker, claim string) {
	w.addDiskClass().addDiskClaim(k, claim, corev1.ClaimPending)
	w.warn(kindDiskClaim, claim, "ProvisioningFailed", poolFull, time.Minute)
}

// churn is a pool whose health check has long been replacing its one worker, which is now of that age.
func (w *World) churn(age time.Duration, stage Stage) *Worker {
	w.Pool().Resize(1).StopAt(stage, "")
	k := w.ReplaceMachines().Workers()[0]
	k.Age = age
	return k
}

func diskScenarios() []Scenario {
	return slices.Concat(
		timedLater("disk-claim-not-provisioned", func(w *World, age time.Duration) Want {
			k := w.oneMore(age, ImportingDisk)
			w.exhaustStorage(k, k.diskName())
			return blocked("VMDiskNotReady").blaming("no storage pool").notAdvising("URL").about("DataVolume")
		}),
		timedLater("disk-scratch-claim-not-provisioned", func(w *World, age time.Duration) Want {
			k := w.oneMore(age, ImportingDisk)
			w.addDiskClaim(k, k.diskName(), corev1.ClaimBound)
			w.exhaustStorage(k, k.diskName()+"-scratch")
			return blocked("VMDiskNotReady").blaming(k.diskName()+"-scratch", "no storage pool").notAdvising("URL")
		}),
		timedLater("disk-scratch-claim-refused", func(w *World, age time.Duration) Want {
			k := w.oneMore(age, ImportingDisk)
			w.addDiskClaim(k, k.diskName(), corev1.ClaimBound)
			w.addImporter(k, PodFault{PodNotScheduled, "Unschedulable", `persistentvolumeclaim "` + k.diskName() + `-scratch" not found.`})
			w.warn(kindDiskClaim, k.diskName(), "ErrExceededQuota", "the scratch claim is forbidden: exceeded quota: storage", time.Minute)
			return blocked("VMDiskNotReady").blaming("exceeded quota").advising("Raise the quota").notAdvising("URL")
		}),
		timedLater("disk-import-between-failures", func(w *World, age time.Duration) Want {
			w.retryImport(w.oneMore(age, ImportingDisk), 5, "N/A", dialTimeout)
			return blocked("VMDiskNotReady").blaming("i/o timeout").advising("firewalls", "--previous").notAdvising("URL")
		}),
		[]Scenario{
			tenant("disk-populated-through-another-claim", settled, func(w *World) Want {
				k := w.oneMore(stuck, ImportingDisk)
				prime := "prime-" + string(w.newObjects(ManagementServer).uid(kindDiskClaim, w.Namespace, k.diskName()))
				w.addDiskClaim(k, k.diskName(), corev1.ClaimPending)
				w.exhaustStorage(k, prime)
				return blocked("VMDiskNotReady").blaming(prime, "no storage pool")
			}).against("The disk's own claim is the one that lacks a volume."),
			tenant("disk-import-slow-after-one-failure", settled, func(w *World) Want {
				w.retryImport(w.oneMore(stuck, ImportingDisk), 1, "63.0%", dialTimeout)
				return blocked("VMDiskNotReady").blaming("63.0%").without("i/o timeout")
			}).against("An importer's last error still holds while its import advances."),
			tenant("disk-imported-just-now", settled, func(w *World) Want {
				k := w.oneMore(stuck, StartingVM)
				w.holdInstance(k, "Scheduling")
				w.renewInstance(k, time.Minute)
				return progressing()
			}).justCured().against("A VM that has had its disk for a minute is as late as its Machine is old."),
			tenant("disk-fails-for-each-replacement", stuck, func(w *World) Want {
				k := w.churn(2*time.Minute, ImportingDisk)
				w.exhaustStorage(k, k.diskName())
				return blocked("VMDiskNotReady").blaming("no storage pool", "keeps replacing")
			}).against("The Machine is young, so wait."),
			tenant("disk-too-slow-for-each-replacement", stuck, func(w *World) Want {
				w.churn(8*time.Minute, ImportingDisk)
				return blocked("VMDiskNotReady").blaming("ImportInProgress", "keeps replacing")
			}),
			tenant("disk-importing-for-a-new-replacement", stuck, func(w *World) Want {
				w.churn(time.Minute, ImportingDisk)
				return progressing().mentioning("keeps replacing")
			}).against("The step that a replacement is just passing is where its predecessors ended."),
		},
	)
}

func instanceScenarios() []Scenario {
	return slices.Concat(
		timedLater("launcher-volume-not-attached", func(w *World, age time.Duration) Want {
			k := w.oneMore(age, StartingVM)
			w.holdInstance(k, "Scheduling")
			w.addLauncher(k, Starting())
			w.warn(kindPod, k.launcherName(0), "FailedAttachVolume", "AttachVolume.Attach failed: the satellite is offline", time.Minute)
			return blocked("VMNotRunning").blaming(k.launcherName(0), "satellite is offline").notAdvising("virt-handler")
		}),
		timedLater("instance-left-scheduled", func(w *World, age time.Duration) Want {
			k := w.oneMore(age, StartingVM)
			w.holdInstance(k, "Scheduled")
			w.addLauncher(k, PodFault{})
			return blocked("VMNotRunning").blaming("virt-handler", managementNode).advising("virt-handler")
		}),
		timedLater("instance-fails-at-each-start", func(w *World, age time.Duration) Want {
			k := w.oneMore(age, StartingVM)
			w.holdInstance(k, "Scheduling")
			w.renewInstance(k, 30*time.Second)
			w.failStarts(k, 4)
			w.warn(kindInstance, k.VMName, "SyncFailed", qemuError, 2*time.Minute)
			return blocked("VMNotRunning").blaming("emulator exited", "4 times")
		}),
		[]Scenario{
			tenant("instance-waits-for-crashing-handler", settled, func(w *World) Want {
				const handler = "virt-handler-q8x2d"
				w.holdInstance(w.oneMore(stuck, StartingVM), "Scheduled")
				w.extend(ManagementServer, func(o *objects) {
					template := newTemplate("virt-handler", "virt-handler:1.0", corev1.RestartPolicyAlways)
					template.Fault = Crashes()
					o.addPod(o.metaIn("kubevirt", handler, settled, map[string]string{"kubevirt.io": "virt-handler"}), template, managementNode, stuck)
				})
				return blocked("VMNotRunning").blaming(handler, crashLoop)
			}),
			tenant("instance-failed-to-start-once", settled, func(w *World) Want {
				k := w.oneMore(stuck, StartingVM)
				w.holdInstance(k, "Scheduling")
				w.renewInstance(k, 30*time.Second)
				w.failStarts(k, 1)
				w.warn(kindInstance, k.VMName, "SyncFailed", qemuError, 2*time.Minute)
				return progressing()
			}),
			tenant("launcher-evicted-again-and-again", settled, func(w *World) Want {
				w.evictLaunchers(w.oneMore(stuck, Booted), 5, 2*time.Minute, diskPressure)
				return blocked("VMNotRunning").blaming("ephemeral-storage", "5 times")
			}).against("A VM that runs now is up."),
			tenant("launcher-evicted-once", settled, func(w *World) Want {
				w.evictLaunchers(w.oneMore(stuck, Booted), 1, 2*time.Minute, diskPressure)
				return progressing()
			}),
			tenant("launcher-no-longer-evicted", settled, func(w *World) Want {
				w.evictLaunchers(w.oneMore(stuck, Booted), 3, 35*time.Minute, diskPressure)
				return blocked("WorkerSilent").without("ephemeral-storage")
			}).against("Evictions that have stopped still explain a worker that does not call."),
		},
	)
}

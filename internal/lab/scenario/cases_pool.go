package scenario

import "time"

var _ = register(poolScenarios)

// poolScenarios need each pool and each worker to be judged, and timed, on its own.
func poolScenarios() []Scenario {
	return []Scenario{
		tenant("new-worker-booting", settled, func(w *World) Want {
			w.Pool().Grow(young, Booted)
			return progressing()
		}),
		tenant("old-pool-scaled-up-from-zero", settled, func(w *World) Want {
			pool := w.Pool().Resize(0)
			pool.Grow(young, Booted)
			pool.Grow(young, Booted)
			w.AddonsWaitForNodes()
			return progressing()
		}),
		tenant("new-worker-silent", settled, func(w *World) Want {
			return blocked("WorkerSilent").mentioning(w.Pool().Grow(stuck, Booted).Name)
		}),
		tenant("new-worker-without-token", settled, func(w *World) Want {
			w.DeleteToken().Pool().Grow(young, Booted)
			return blocked("BootstrapTokenMissing", "TokenJobGone").fixable()
		}),
		tenant("health-check-replaces-machines", stuck, func(w *World) Want {
			w.WorkersNeverJoined().ReplaceMachines()
			return blocked("WorkerSilent").mentioning("MachineHealthCheck")
		}).against("Machines that are minutes old only need time."),
		tenant("health-check-replaces-machines-without-disks", stuck, func(w *World) Want {
			w.WorkersStopAt(ImportingDisk, importError).ReplaceMachines()
			return blocked("VMDiskNotReady").mentioning("403 Forbidden")
		}),
		tenant("two-pools-two-faults", stuck, func(w *World) Want {
			w.WorkersStopAt(CSRPending, "").DeleteBinding(AutoApproveBinding).AddPool("gpu", 1).StopAt(Unscheduled, scheduleError)
			return blocked("VMUnschedulable", "CSRNotApproved").mentioning("devices.kubevirt.io/kvm", AutoApproveBinding)
		}),
		tenant("one-pool-of-two-stuck", settled, func(w *World) Want {
			pool := w.AddPool("gpu", 2).StopAt(Unscheduled, scheduleError)
			return blocked("VMUnschedulable").mentioning(pool.Name).without(w.Pool().Name)
		}),
		tenant("pool-release-without-token", stuck, func(w *World) Want {
			w.Pool().Resize(0)
			pool := w.AddPoolRelease("batch", 2)
			w.WorkersNeverJoined().DeleteToken()
			return blocked("BootstrapTokenMissing", "TokenJobGone").fixable().mentioning(pool.Name)
		}).against("Only the parent release's own pools count."),
		tenant("pool-release-without-template", settled, func(w *World) Want {
			pool := w.AddPoolRelease("batch", 2)
			pool.Template, pool.Workers = nil, nil
			return blocked("BootstrapTemplateMissing").mentioning(pool.Name)
		}),
		tenant("rolling-to-talos", settled, func(w *World) Want {
			w.RollToTalos(young)
			return progressing()
		}),
		tenant("rolling-to-talos-without-token", settled, func(w *World) Want {
			w.RollToTalos(stuck).DeleteToken()
			return blocked("BootstrapTokenMissing", "TokenJobGone").fixable().without(w.Workers()[0].Config.Token.ID)
		}),
		tenant("rolling-to-talos-both-tokens-gone", settled, func(w *World) Want {
			old := w.RollToTalos(time.Hour).DeleteToken().AddonsWaitForNodes().Workers()[0]
			old.Stage, old.TokenLost = Booted, true
			return blocked("BootstrapTokenMissing", "KubeadmTokenLost", "TokenJobGone").fixable()
		}),
	}
}

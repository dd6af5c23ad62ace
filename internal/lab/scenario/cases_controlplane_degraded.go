package scenario

import "time"

var _ = register(replicaScenarios)

// replicaScenarios have a control plane that serves on one Pod of two, and that its provider calls not ready.
func replicaScenarios() []Scenario {
	return append(
		timedLater("replica-down", func(w *World, age time.Duration) Want {
			w.ControlPlaneReplicaDown(age, NoRoom())
			return degraded("ControlPlaneDegraded").mentioning("Insufficient memory")
		}),
		tenant("replica-crashes", settled, func(w *World) Want {
			w.ControlPlaneReplicaDown(stuck, Crashes())
			return degraded("ControlPlaneDegraded").mentioning(crashLoop)
		}).against("A control plane that is not ready does not serve."),
		tenant("replica-down-and-token-missing", settled, func(w *World) Want {
			w.ControlPlaneReplicaDown(stuck, NoRoom()).DeleteToken().Pool().Grow(young, Booted)
			return blocked("BootstrapTokenMissing", "TokenJobGone", "ControlPlaneDegraded").fixable().mentioning(w.Cluster.Token.SecretName())
		}).against("Nothing behind a control plane that is not ready is worth reading."),
		tenant("replica-down-young-and-token-missing", settled, func(w *World) Want {
			w.ControlPlaneReplicaDown(young, NoRoom()).DeleteToken().Pool().Grow(young, Booted)
			return blocked("BootstrapTokenMissing", "TokenJobGone").fixable()
		}),
		tenant("replica-down-and-workers-silent", stuck, func(w *World) Want {
			w.ControlPlaneReplicaDown(time.Hour, NoRoom()).WorkersNeverJoined()
			return blocked("WorkerSilent", "ControlPlaneDegraded")
		}),
		tenant("replica-down-in-deadlock", settled, func(w *World) Want {
			w.ControlPlaneReplicaDown(stuck, NoRoom()).Deadlock()
			return blocked("BootstrapTokenMissing", "HookBehindWait", "ControlPlaneDegraded").inCycle().fixable()
		}),
	)
}

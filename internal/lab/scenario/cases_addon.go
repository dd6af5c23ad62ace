package scenario

import (
	"slices"
	"time"
)

var _ = register(addonScenarios)

// addonScenarios are faults that another, harmless fact could be taken to excuse, or that no rule explains.
func addonScenarios() []Scenario {
	return slices.Concat(midWaitScenarios(), failingAddonScenarios(), unexplainedScenarios())
}

func midWaitScenarios() []Scenario {
	// The spec no longer closes the loop, so none is drawn.
	waiting := blocked("BootstrapTokenMissing", "HookBehindWait").fixable()
	return []Scenario{
		tenant("wait-disabled-during-first-attempt", young, func(w *World) Want {
			w.Deadlock().DisableWaitInMidAttempt()
			return waiting.mentioning(w.Cluster.Token.SecretName())
		}).against("The running attempt obeys the current spec."),
		tenant("wait-made-legacy-during-first-attempt", young, func(w *World) Want {
			w.Deadlock().Release.UseLegacyWait().Edited()
			return waiting
		}),
		tenant("wait-disabled-during-retry", stuck, func(w *World) Want {
			w.Deadlock().Release.Create(stuck).KeepTrying(stuck, w.WaitTimeout())
			w.DisableWaitInMidAttempt()
			return waiting
		}),
		tenant("wait-disabled-and-hook-reached", young, func(w *World) Want {
			const age = 10 * time.Second
			w.Release.SetTimeout(2 * time.Minute)
			job := w.Deadlock().DisableWaitInMidAttempt().Cluster.TokenJob
			job.Start(age, PodFault{})
			// A new generation resets the counters.
			status := &w.Release.RunHook(age, job.Name).Status
			status.Failures, status.InstallFailures, status.UpgradeFailures = 0, 0, 0
			return progressing()
		}),
	}
}

// failAddon has every upgrade of an add-on time out for days.
func (w *World) failAddon() *Release {
	addon := w.Cluster.Addons[1]
	return addon.KeepFailing(2*day, UnnamedTimeout())
}

func failingAddonScenarios() []Scenario {
	outdate := func(w *World) *World {
		w.Pool().Outdate(4 * day).OnDelete = true
		return w
	}
	return []Scenario{
		tenant("addon-keeps-failing", settled, func(w *World) Want {
			return blocked("ReleaseFailed").mentioning(w.failAddon().Name)
		}).against("An add-on that times out is waiting for Nodes."),
		tenant("addon-upgrading", settled, func(w *World) Want {
			w.Cluster.Addons[1].Run(young)
			return progressing()
		}),
		tenant("addon-keeps-failing-beside-on-delete-pool", settled, func(w *World) Want {
			return blocked("ReleaseFailed").mentioning(outdate(w).failAddon().Name)
		}).against("Outdated Machines are no use to an add-on."),
		tenant("healthy-on-delete-pool-outdated", settled, func(w *World) Want {
			outdate(w)
			return healthy()
		}).against("Outdated Machines mean that a rollout is under way."),
	}
}

func unexplainedScenarios() []Scenario {
	return append(
		timedLater("rollout-never-proceeds", func(w *World, age time.Duration) Want {
			w.Pool().Outdate(age).RolloutStalled = true
			return blocked("WaitUnexplained").mentioning(w.Pool().Name)
		}),
		flux("progressing-without-action", func(_ *World, r *Release) Want {
			r.Hang(stuck)
			return blocked("WaitUnexplained").mentioning("reconciliation in progress")
		}).against("What no rule explains only needs time."),
		flux("progressing-without-action-young", func(_ *World, r *Release) Want {
			r.Hang(young)
			return progressing()
		}),
	)
}

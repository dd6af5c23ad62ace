package scenario

import (
	"slices"
	"time"
)

var _ = register(departureScenarios)

func refusedDrain(age time.Duration) *Departure {
	return DrainRefused(age, "billing/broker-2", "broker-quorum")
}

// departureScenarios have a Machine that cannot leave.
func departureScenarios() []Scenario {
	held := blocked("MachineDeletionBlocked")
	scaleDown := func(name string, step DeletionStep, holder string) []Scenario {
		return timedLater(name, func(w *World, age time.Duration) Want {
			return held.mentioning(w.Pool().Shrink(&Departure{Age: age, Step: step, Holder: holder}).Name, holder)
		})
	}
	return slices.Concat(
		timedLater("scale-down-held-by-drain", func(w *World, age time.Duration) Want {
			return held.mentioning(w.Pool().Shrink(refusedDrain(age)).Name, "billing/broker-2", "broker-quorum")
		}),
		scaleDown("scale-down-held-by-volume", DetachingVolumes, "media/uploads-archive"),
		scaleDown("scale-down-held-by-pre-drain-hook", AwaitingPreDrainHook, "move-leases"),
		scaleDown("scale-down-held-by-pre-terminate-hook", AwaitingPreTerminateHook, "ship-logs"),
		scaleDown("scale-down-held-by-finalizer", AwaitingFinalizer, "example.org/asset-register"),
		timedLater("rollout-held-by-drain", func(w *World, age time.Duration) Want {
			pool := w.Pool().Outdate(age + 2*time.Minute)
			last := pool.Workers[0]
			last.Leaving, pool.Workers = refusedDrain(age), pool.Workers[:1]
			for range pool.Replicas {
				pool.Surge(pool.RolloutAge, Joined)
			}
			return held.mentioning(last.Name, "broker-quorum")
		}),
		// The MachineSet still counts the Machine, so it makes no other.
		timedLater("replacement-held-by-volume", func(w *World, age time.Duration) Want {
			worker := w.Workers()[0]
			worker.Leaving = &Departure{Age: age, Step: DetachingVolumes, Holder: "media/uploads-archive"}
			return held.mentioning(worker.Name, "uploads-archive")
		}),
		timedLater("pool-deletion-held-by-drain", func(w *World, age time.Duration) Want {
			return held.mentioning(w.AddPool("night", 1).Delete(refusedDrain(age)).Workers[0].Name, "broker-quorum")
		}),
	)
}

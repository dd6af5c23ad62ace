package scenario

import (
	"slices"
	"time"
)

var _ = register(transientScenarios)

// transientScenarios pair trouble that passes by itself with trouble that looks the same and stays.
func transientScenarios() []Scenario {
	return slices.Concat(retryScenarios(), firstMinuteScenarios(), scaleUpScenarios())
}

func (w *World) webhookDown() Failure {
	w.addWebhookServer("labels.example.org", "policy", "labeller", Crashes())
	return Refused(`Internal error occurred: failed calling webhook "labels.example.org": failed to call webhook: ` +
		`Post "https://labeller.policy.svc:443/check?timeout=5s": dial tcp 10.96.40.8:443: connect: connection refused`)
}

func retryScenarios() []Scenario {
	const moment = 10 * time.Second
	rejected := blocked("ApplyRejected").mentioning("labels.example.org")
	return []Scenario{
		tenant("webhook-down-once", settled, func(w *World) Want {
			w.Release.Edited().Fail(moment, w.webhookDown())
			return progressing()
		}).against("One failure of an old release is an old failure."),
		tenant("webhook-down-for-minutes", settled, func(w *World) Want {
			w.Release.Edited().KeepFailing(young, w.webhookDown())
			return rejected
		}),
		tenant("webhook-down-for-hours", settled, func(w *World) Want {
			w.Release.Edited().KeepFailing(stuck, w.webhookDown())
			return rejected
		}).against("A failure that is seconds old is young."),
		flux("webhook-down-once", func(w *World, r *Release) Want {
			r.retryOnFailure().Edited().Fail(moment, w.webhookDown())
			return progressing()
		}),
		flux("webhook-down-once-without-retry", func(w *World, r *Release) Want {
			r.Edited().Fail(moment, w.webhookDown()).GiveUp()
			return blocked("ApplyRejected", "RetriesExhausted")
		}),
	}
}

// justUp is a new kubeadm cluster whose control plane first answered at age. It has no Machine yet.
func (w *World) justUp(age time.Duration) *World {
	w.UseKubeadm().NoMachines().Cluster.ControlPlane.UpAge = age
	return w
}

func (w *World) deleteBindings() *World {
	return w.DeleteBinding(BootstrapBinding).DeleteBinding(AutoApproveBinding)
}

func firstMinuteScenarios() []Scenario {
	staleError := func(w *World) *Release {
		addon := w.Cluster.Addons[len(w.Cluster.Addons)-1].Create(w.Cluster.Age)
		addon.awaitKubeconfig()
		w.Cluster.ControlPlane.UpAge = after(w.Cluster.Age, 15*time.Second)
		return addon
	}
	return slices.Concat(
		timed("addon-kubeconfig-error-outlives-cause", func(w *World) Want {
			return blocked("ReleaseFailed").mentioning(staleError(w).Name)
		}),
		[]Scenario{
			tenant("addon-kubeconfig-just-appeared", 45*time.Second, func(w *World) Want {
				w.justUp(8 * time.Second).addonsWaitForKubeconfig()
				return progressing()
			}).against("An error whose cause is gone is a failure of the release."),
			tenant("binding-not-yet-made", 30*time.Second, func(w *World) Want {
				w.justUp(2 * time.Second).deleteBindings()
				return progressing()
			}).against("Kamaji has made its bindings by the time that it is ready."),
			tenant("binding-not-yet-made-after-slow-start", 6*time.Minute, func(w *World) Want {
				job := w.NoTemplate().DeleteToken().deleteBindings().Cluster.TokenJob
				w.jobsWaitForControlPlane().Cluster.ControlPlane.UpAge = 2 * time.Second
				job.Fault = PodFault{}
				return progressing()
			}).against("The bindings are due from the day that the cluster was created."),
			tenant("binding-never-made", stuck, func(w *World) Want {
				w.WorkersNeverJoined().deleteBindings()
				return blocked("BootstrapRBACMissing", "CSRNotApproved").mentioning(BootstrapBinding)
			}),
		},
	)
}

func scaleUpScenarios() []Scenario {
	pressed := func(w *World) *Pool {
		w.Workers()[0].PressureAge = day
		return w.Pool()
	}
	return append(
		timedLater("scale-up-held-by-quota", func(w *World, age time.Duration) Want {
			pool := w.Pool().AskFor(2, age)
			pool.HeldReason, pool.HeldMessage = "InfrastructureTemplateCloningFailed", machineQuotaError
			return blocked("MachineCreationHeld").mentioning("exceeded quota")
		}),
		tenant("scale-up-just-asked-for", settled, func(w *World) Want {
			w.Pool().JustAskedFor(2)
			return progressing()
		}).against("A MachineSet has been short for as long as its conditions are old."),
		tenant("scale-up-beside-pressed-node", settled, func(w *World) Want {
			pressed(w).Grow(40*time.Second, Booted)
			return progressing()
		}).against("A pool that is unready for longer than its new Machine exists has been replacing Machines."),
		tenant("scale-up-silent-beside-pressed-node", settled, func(w *World) Want {
			return blocked("WorkerSilent").mentioning(pressed(w).Grow(stuck, Booted).Name).without("replac")
		}),
		tenant("healthy-node-under-pressure", settled, func(w *World) Want {
			pressed(w)
			return healthy()
		}),
	)
}

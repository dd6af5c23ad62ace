package scenario

import (
	"slices"
	"time"
)

var _ = register(cycleScenarios)

// cycleScenarios are loops of waiting, and arrangements that only resemble one.
func cycleScenarios() []Scenario {
	return slices.Concat(releaseLoopScenarios(), hookLoopScenarios(), innocentHookScenarios())
}

func releaseLoopScenarios() []Scenario {
	loop := blocked("DependencyCycle").inCycle()
	return []Scenario{
		flux("dependency-cycle", func(w *World, r *Release) Want {
			pricing := w.AddRelease("pricing").Create(young).AwaitRelease(r)
			r.Create(young).AwaitRelease(w.AddRelease("stock").Create(young).AwaitRelease(pricing))
			w.AddRelease("checkout").Create(young).AwaitRelease(pricing)
			return loop.mentioning("pricing", "stock").without("checkout")
		}).and("pricing", loop).and("stock", loop).and("checkout", loop),
		flux("depends-on-itself", func(_ *World, r *Release) Want {
			r.Create(young).AwaitRelease(r)
			return loop
		}),
		flux("parent-waits-on-dependent-child", func(_ *World, r *Release) Want {
			r.Create(stuck).AddChild("plugins").AwaitRelease(r)
			r.failOnce(r.Timeout("HelmRelease/plugins"))
			return blocked("WaitCycle", "RetriesExhausted").inCycle().mentioning("plugins")
		}).and("plugins", blocked("WaitCycle").inCycle()).against("Only dependsOn can form a loop."),
		flux("parent-waits-on-child-through-third", func(w *World, r *Release) Want {
			r.Create(young).AddChild("plugins").AwaitRelease(w.AddRelease("pricing").Create(young).AwaitRelease(r))
			r.Run(young)
			return blocked("WaitCycle").inCycle()
		}).and("plugins", blocked("WaitCycle").inCycle()).and("pricing", blocked("WaitCycle").inCycle()),
		flux("legacy-wait-ignores-dependent-child", func(_ *World, r *Release) Want {
			r.UseLegacyWait().Create(stuck).AddChild("plugins").AwaitRelease(r)
			r.Workload().Fault = Crashes()
			r.failOnce(LegacyTimeout())
			return blocked("WorkloadNotReady", "RetriesExhausted").mentioning(crashLoop)
		}).and("plugins", blocked("WorkloadNotReady")),
	}
}

// needHookSecret makes the release's Deployment need a Secret that is its own post hook.
func (r *Release) needHookSecret() string {
	secret := r.AddHook(PostHook, kindSecret.name, r.Name+"-signing-key").Name
	r.Workload().LackSecret(secret)
	return secret
}

// hookLoop is the same deadlock under different settings.
func hookLoop(name string, edit func(*Release)) Scenario {
	return flux(name, func(_ *World, r *Release) Want {
		edit(r)
		secret := r.Create(stuck).needHookSecret()
		r.failOnce(r.Timeout("Deployment/" + r.Workload().Name))
		return blocked("HookBehindWait", "RetriesExhausted").inCycle().mentioning(secret)
	})
}

func hookLoopScenarios() []Scenario {
	loop := blocked("HookBehindWait").inCycle()
	return []Scenario{
		hookLoop("hook-behind-wait", func(*Release) {}),
		hookLoop("hook-behind-wait-release-name", func(r *Release) { r.Spec.ReleaseName = "front-" + r.Name }),
		hookLoop("hook-behind-wait-target-namespace", func(r *Release) { r.Spec.TargetNamespace = r.Namespace + "-apps" }),
		hookLoop("hook-behind-wait-storage-namespace", func(r *Release) { r.Spec.StorageNamespace = r.Namespace + "-helm" }),
		hookLoop("hook-behind-wait-shortened-name", func(r *Release) {
			r.Spec.TargetNamespace = "customer-facing-production-applications-" + letters(r.Namespace, 16)
		}),
		flux("hook-behind-wait-before-first-timeout", func(_ *World, r *Release) Want {
			return loop.mentioning(r.Create(young).Run(young).needHookSecret())
		}),
		flux("hook-behind-wait-retrying", func(_ *World, r *Release) Want {
			return loop.mentioning(r.Create(stuck).KeepTrying(stuck, UnnamedTimeout()).needHookSecret())
		}),
		flux("hook-behind-wait-helm3", func(_ *World, r *Release) Want {
			r.Helm3 = true
			secret := r.Create(stuck).failOnce(LegacyTimeout()).needHookSecret()
			return blocked("HookBehindWait", "RetriesExhausted").inCycle().mentioning(secret)
		}),
		flux("hook-behind-wait-config-map", func(_ *World, r *Release) Want {
			hook := r.Create(stuck).AddHook(PostHook, kindConfigMap.name, r.Name+"-topology")
			r.Workload().LackConfigMap(hook.Name)
			r.KeepFailing(stuck, UnnamedTimeout())
			return loop.mentioning(hook.Name)
		}),
		flux("hook-behind-wait-for-job", func(_ *World, r *Release) Want {
			job := r.Create(stuck).addJobNeedingHook()
			r.KeepFailing(stuck, r.Timeout("Job/"+job.Name))
			return loop.mentioning(job.Name)
		}),
	}
}

func (r *Release) addJobNeedingHook() *Job {
	job := r.AddJob(r.Name + "-seed")
	job.Start(r.Age, PodFault{})
	job.LackSecret(r.AddHook(PostHook, kindSecret.name, r.Name+"-seed-key").Name)
	return job
}

func innocentHookScenarios() []Scenario {
	notReady := blocked("WorkloadNotReady", "RetriesExhausted")
	return []Scenario{
		flux("post-hook-is-innocent", func(_ *World, r *Release) Want {
			hook := r.AddHook(PostHook, kindJob.name, r.Name+"-announce")
			r.failOnWorkload(ImagePullFails())
			return notReady.mentioning("ImagePullBackOff").without(hook.Name)
		}),
		flux("pods-in-init-beside-migration-hook", func(_ *World, r *Release) Want {
			hook := r.AddHook(PostHook, kindJob.name, r.Name+"-migrate")
			r.Workload().HangInInit("wait-for-migration")
			r.failOnWorkload(r.Workload().Fault)
			return notReady.mentioning(hook.Name, "wait-for-migration")
		}).against("A link to a hook that is merely likely may be drawn as a cycle."),
		flux("hook-secret-is-optional", func(_ *World, r *Release) Want {
			hook := r.AddHook(PostHook, kindSecret.name, r.Name+"-signing-key")
			r.Workload().ReadSecret("KEY", hook.Name, "password").Optional = new(true)
			r.failOnWorkload(Crashes())
			return notReady.mentioning(crashLoop)
		}),
		flux("hooks-disabled", func(_ *World, r *Release) Want {
			secret := r.DisableHooks().needHookSecret()
			r.failOnWorkload(r.Workload().Fault)
			return notReady.mentioning(secret)
		}),
		flux("jobs-not-waited-for", func(_ *World, r *Release) Want {
			r.DisableWaitForJobs().failOnWorkload(ImagePullFails())
			return notReady.mentioning("ImagePullBackOff").without(r.addJobNeedingHook().Name)
		}),
		flux("wait-off-and-hook-about-to-run", func(_ *World, r *Release) Want {
			const age = 5 * time.Second
			r.SetWait(false).Create(age).Run(age).needHookSecret()
			return progressing()
		}),
	}
}

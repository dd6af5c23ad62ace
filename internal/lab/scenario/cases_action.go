package scenario

import (
	"slices"
	"time"
)

var _ = register(actionScenarios)

// actionScenarios are installs and upgrades that fail.
func actionScenarios() []Scenario {
	return slices.Concat(refusalScenarios(), failedHookScenarios(), workloadScenarios(), remediationScenarios())
}

// failOnce fails the first install, after which Flux's default is to give up.
func (r *Release) failOnce(failure Failure) *Release {
	return r.Fail(after(r.Age, r.duration(failure)), failure).GiveUp()
}

// failOnWorkload is a first install that timed out on its Deployment.
func (r *Release) failOnWorkload(fault PodFault) *Release {
	r.Create(stuck).Workload().Fault = fault
	return r.failOnce(r.Timeout("Deployment/" + r.Workload().Name))
}

func renderError() Failure {
	return Refused(`template: app/templates/ingress.yaml:14:22: executing "app/templates/ingress.yaml" at <.Values.tls.issuer>: nil pointer evaluating interface {}.issuer`)
}

func refusalScenarios() []Scenario {
	rejected := func(name, mention string, refuse func(*World) string) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			r.Create(stuck).failOnce(Refused("%s", refuse(w))).Unapplied = true
			return blocked("ApplyRejected", "RetriesExhausted").mentioning(mention)
		})
	}
	return []Scenario{
		flux("template-does-not-render", func(_ *World, r *Release) Want {
			r.Create(young).FailEarly(time.Minute, renderError())
			return blocked("RenderFailed").mentioning("ingress.yaml")
		}),
		flux("values-break-schema", func(_ *World, r *Release) Want {
			r.FailEarly(time.Minute, Refused("values don't meet the specifications of the schema(s) in the following chart(s):\napp:\n- at '/replicas': got string, want integer"))
			return blocked("RenderFailed").mentioning("/replicas")
		}),
		rejected("admission-denies", "images.example.org", func(w *World) string {
			return w.Denial("images") + "images must be pinned by digest"
		}),
		flux("webhook-times-out", func(w *World, r *Release) Want {
			w.addWebhookServer("validate.example.org", "policy", "validator", PodFault{})
			r.Create(stuck).failOnce(Refused(`failed to create resource: Internal error occurred: failed calling webhook "validate.example.org": ` +
				`failed to call webhook: Post "https://validator.policy.svc:443/validate?timeout=10s": context deadline exceeded`)).Unapplied = true
			return blocked("ApplyRejected", "RetriesExhausted").mentioning("validate.example.org")
		}).against("An error that ends in a deadline is always Helm's wait."),
		rejected("quota-exceeded", "exceeded quota", func(w *World) string {
			w.Add(ManagementServer, "v1", "ResourceQuota", w.fromYAML(w.meta("balancers", settled, nil), 0, "spec: {hard: {services.loadbalancers: '2'}}"))
			return `failed to create resource: services "public" is forbidden: exceeded quota: balancers, ` +
				`requested: services.loadbalancers=1, used: services.loadbalancers=2, limited: services.loadbalancers=2`
		}),
		flux("unexplained-failure", func(_ *World, r *Release) Want {
			r.Create(stuck).failOnce(Refused("the moon is in the wrong phase"))
			return blocked("ReleaseFailed").mentioning("the moon is in the wrong phase")
		}),
	}
}

func failedHookScenarios() []Scenario {
	return []Scenario{
		flux("pre-install-hook-fails", func(_ *World, r *Release) Want {
			job := r.AddHook(PreHook, kindJob.name, r.Name+"-schema").Job
			job.Fail(8*time.Minute, "relation already exists")
			r.Create(job.Age).Fail(5*time.Minute, r.Stalls("Job/"+job.Name).InHook("failed pre-install", job.Name)).GiveUp().Unapplied = true
			return blocked("HookFailed", "RetriesExhausted").mentioning(job.Name)
		}),
		flux("post-upgrade-hook-cannot-start", func(_ *World, r *Release) Want {
			job := r.AddHook(PostHook, kindJob.name, r.Name+"-warm-cache").Job
			job.Start(r.timeout(), ImagePullFails())
			r.KeepFailing(stuck, r.Timeout("Job/"+job.Name).InHook("post-upgrade hooks failed", job.Name))
			return blocked("HookFailed").mentioning(job.Name, "ImagePullBackOff")
		}),
		flux("helm3-hook-times-out-and-is-gone", func(_ *World, r *Release) Want {
			r.Helm3 = true
			hook := r.AddHook(PreHook, kindJob.name, r.Name+"-schema")
			// Only the record names the hook.
			failure := Failure{Error: "timed out waiting for the condition", TimedOut: true}
			r.Fail(stuck, failure.InHook("pre-upgrade hooks failed", hook.Name)).GiveUp()
			return blocked("HookFailed", "RetriesExhausted").mentioning(hook.Name)
		}),
	}
}

func workloadScenarios() []Scenario {
	notReady := func(name, mention string, fault PodFault) Scenario {
		return flux(name, func(_ *World, r *Release) Want {
			r.failOnWorkload(fault)
			return blocked("WorkloadNotReady", "RetriesExhausted").mentioning(r.Workload().Name, mention)
		})
	}
	return []Scenario{
		notReady("pods-crash", crashLoop, Crashes()),
		notReady("pods-unschedulable", "Insufficient memory", NoRoom()),
		notReady("pods-over-quota", "exceeded quota", PodFault{PodNotCreated, "FailedCreate", "pods is forbidden: exceeded quota: compute"}),
		flux("pods-need-secret-that-nothing-makes", func(_ *World, r *Release) Want {
			r.Workload().LackSecret("payment-gateway")
			r.failOnWorkload(r.Workload().Fault)
			return blocked("WorkloadNotReady", "RetriesExhausted").mentioning("payment-gateway")
		}),
		flux("first-install-waits-for-pods", func(_ *World, r *Release) Want {
			r.Create(young).Run(young).Workload().Fault = ImagePullFails()
			return progressing()
		}),
		flux("retrying-stalled-deployment", func(_ *World, r *Release) Want {
			r.Create(stuck).KeepFailing(stuck, r.Stalls("Deployment/"+r.Workload().Name)).Workload().Fault = ImagePullFails()
			return blocked("WorkloadNotReady").mentioning("ImagePullBackOff")
		}),
		flux("progressing-after-thousands-of-failures", func(_ *World, r *Release) Want {
			r.Create(20*day).KeepTrying(r.Age, UnnamedTimeout()).Workload().Fault = Crashes()
			return blocked("WorkloadNotReady").mentioning(r.Workload().Name, crashLoop)
		}).against("Ready=Unknown means that nothing has gone wrong yet."),
	}
}

func remediationScenarios() []Scenario {
	return []Scenario{
		flux("workload-recovered-after-giving-up", func(_ *World, r *Release) Want {
			r.failOnWorkload(PodFault{})
			return blocked("RetriesExhausted")
		}).against("What made Flux give up is still broken."),
		flux("upgrade-rolled-back-immutable-selector", func(_ *World, r *Release) Want {
			failure := Refused(`Deployment.apps %q is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"v2"}}: field is immutable`, r.Workload().Name)
			r.Fail(stuck, failure).RollBack().GiveUp()
			return blocked("ImmutableField", "RetriesExhausted").mentioning(r.Workload().Name, "spec.selector")
		}),
		flux("upgrade-rolled-back-after-timeout", func(_ *World, r *Release) Want {
			r.Fail(stuck, r.Timeout("Deployment/"+r.Workload().Name)).RollBack().GiveUp()
			return blocked("WorkloadNotReady", "RetriesExhausted").mentioning(r.Workload().Name)
		}).against("Pods that run after a rollback show that the upgrade's fault has cleared."),
		flux("no-revision-to-roll-back-to", func(_ *World, r *Release) Want {
			r.failOnWorkload(ImagePullFails()).Fail(time.Hour, UnnamedTimeout()).FindNoRollbackTarget().Status.InstallFailures = 0
			return blocked("WorkloadNotReady", "MissingRollbackTarget").mentioning("ImagePullBackOff")
		}),
	}
}

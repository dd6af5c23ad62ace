package scenario

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var _ = register(clearedRefusalScenarios)

// clearedRefusalScenarios pair a refusal that has been cured with a change that looks like a cure.
func clearedRefusalScenarios() []Scenario {
	return slices.Concat(curedAPIScenarios(), curedObjectScenarios(), curedWebhookScenarios())
}

func onlyResetNeeded(cure string) Want {
	return blocked("RetriesExhausted").blaming(cure).advising("--reset")
}

func stillRefused() Want { return blocked("ApplyRejected", "RetriesExhausted").without(recoveredWords) }

func curedAPIScenarios() []Scenario {
	const turnstiles = "gates.example.org/v1"
	lacks := func(w *World, field string) Failure {
		return Refused("failed to create typed patch object (%s/floor; %s, Kind=Turnstile): .spec.%s: field not declared in schema", w.Namespace, turnstiles, field)
	}
	return []Scenario{
		flux("api-has-arrived", func(w *World, r *Release) Want {
			w.defineTurnstile(time.Hour)
			r.Create(stuck).FailEarly(stuck, noMapping("release", "Turnstile", turnstiles))
			return blocked("ApplyRejected").blaming("serves v1 now").advising("reconcile").notAdvising("Install its CRD")
		}),
		flux("api-arrived-in-another-version", func(w *World, r *Release) Want {
			w.defineTurnstile(time.Minute)
			r.Create(stuck).FailEarly(stuck, noMapping("release", "Turnstile", "gates.example.org/v2"))
			return blocked("ApplyRejected").blaming("without that version")
		}).against("A CRD that is newer than the error has cured it."),
		flux("api-arrived-for-one-kind-of-two", func(w *World, r *Release) Want {
			w.defineTurnstile(time.Minute)
			r.Create(stuck).FailEarly(stuck, Refused("%s, %s", noMapping("release", "Turnstile", turnstiles).Error, noMapping("release", "Barrier", turnstiles).Error))
			return blocked("ApplyRejected").blaming("does not serve Barrier")
		}).against("An error is about the first thing that it names."),
		flux("api-has-gained-the-field", func(w *World, r *Release) Want {
			w.defineTurnstile(time.Minute, "oneWay")
			r.Fail(stuck, lacks(w, "oneWay")).GiveUp()
			return onlyResetNeeded("oneWay now").notAdvising("CreateReplace")
		}),
		flux("api-has-gained-another-field", func(w *World, r *Release) Want {
			w.defineTurnstile(time.Minute, "oneWay")
			r.Fail(stuck, lacks(w, "alarm")).GiveUp()
			return stillRefused().blaming("has no field spec.alarm")
		}),
	}
}

func (w *World) addTills(labels, annotations map[string]string) {
	tills := &corev1.ConfigMap{ObjectMeta: w.meta("tills", settled, labels)}
	tills.Annotations = annotations
	w.Add(ManagementServer, "v1", "ConfigMap", tills)
}

func (r *Release) tillsNotOwned() Failure {
	r.Spec.Install.DisableTakeOwnership = true
	return Refused(`unable to continue with install: ConfigMap "tills" in namespace %q exists and cannot be imported into the current release: `+
		`invalid ownership metadata; label validation error: missing key "app.kubernetes.io/managed-by": must be set to "Helm"`, r.Namespace)
}

func curedObjectScenarios() []Scenario {
	recreateRefused := func(w *World, r *Release, generation int64) Failure {
		name := r.Workload().Name
		w.Patch(ManagementServer, "Deployment", name, SetField(map[string]string{"type": "Recreate"}, "spec", "strategy"))
		w.Patch(ManagementServer, "Deployment", name, func(live *unstructured.Unstructured) {
			live.SetGeneration(generation)
			live.SetManagedFields(nil)
		})
		return Refused("Deployment.apps %q is invalid: spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy `type` is 'Recreate'", name)
	}
	return []Scenario{
		flux("object-in-the-way-was-deleted", func(_ *World, r *Release) Want {
			r.Create(stuck).FailEarly(stuck, r.tillsNotOwned())
			return blocked("ApplyRejected").blaming("no longer in the way").without("is not this release")
		}),
		flux("object-in-the-way-was-handed-over", func(w *World, r *Release) Want {
			w.addTills(map[string]string{"app.kubernetes.io/managed-by": "Helm"}, r.ownerAnnotations())
			r.Create(stuck).FailEarly(stuck, r.tillsNotOwned())
			return blocked("ApplyRejected").blaming("belongs to this release now").advising("reconcile").notAdvising("take it over")
		}),
		flux("switch-to-recreate-made-by-hand", func(w *World, r *Release) Want {
			r.Fail(stuck, recreateRefused(w, r, 2)).GiveUp()
			return onlyResetNeeded("no rollingUpdate block").notAdvising("patch")
		}),
		flux("switch-to-recreate-made-beside-another-refusal", func(w *World, r *Release) Want {
			r.Fail(stuck, Refused(`%s && Service "door" is invalid: spec.ports: Required value`, recreateRefused(w, r, 2).Error)).GiveUp()
			return stillRefused().blaming("spec.ports").notAdvising("patch")
		}),
		flux("chart-sets-recreate-and-rolling-update", func(w *World, r *Release) Want {
			r.Fail(stuck, recreateRefused(w, r, 1)).GiveUp()
			return stillRefused().advising(changeTheValues).notAdvising("patch")
		}).against("A live object without rollingUpdate has been patched."),
		flux("immutable-workload-was-deleted", func(w *World, r *Release) Want {
			r.Fail(stuck, Refused(`Deployment.apps %q is invalid: spec.selector: Invalid value: {"a":"b"}: field is immutable`, r.Workload().Name)).GiveUp()
			w.Remove(ManagementServer, "Deployment", r.Workload().Name)
			// Saved input without any Deployment would not show that this one is gone.
			w.addWebhookServer("bystander.example.org", w.Namespace, "bystander", PodFault{})
			return onlyResetNeeded("has been deleted")
		}),
	}
}

func bouncerFails(innermost string) Failure {
	return Refused(`Internal error occurred: failed calling webhook "check.bouncer.example.org": failed to call webhook: `+
		`Post "https://bouncer.door-policy.svc:443/check?timeout=10s": %s`, innermost)
}

func curedWebhookScenarios() []Scenario {
	restarted := func(name, innermost string, want Want) Scenario {
		return flux("webhook-restarted-after-"+name, func(w *World, r *Release) Want {
			w.addBouncer(PodFault{})
			ready := []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: w.ago(time.Minute)}}
			w.Patch(ManagementServer, kindPod.name, bouncerPod(), SetField(ready, "status", "conditions"))
			r.Create(stuck).failOnce(bouncerFails(innermost)).Unapplied = true
			return want
		})
	}
	return []Scenario{
		restarted("refused-connection", "dial tcp 10.96.7.7:443: connect: connection refused", onlyResetNeeded("ready Pod now")),
		restarted("bad-certificate", "tls: failed to verify certificate: x509: certificate signed by unknown authority", stillRefused().advising("holds its CA")).
			against("A Pod that is newer than the error has cured it."),
		restarted("timeout-long-ago", "context deadline exceeded", stillRefused().advising("can reach")),
		flux("webhook-down-and-now-ignored", func(w *World, r *Release) Want {
			r.Create(stuck).failOnce(w.addBouncer(Crashes())).Unapplied = true
			w.Patch(ManagementServer, "ValidatingWebhookConfiguration", bouncer, func(live *unstructured.Unstructured) {
				live.Object["webhooks"].([]any)[0].(map[string]any)["failurePolicy"] = "Ignore"
			})
			return onlyResetNeeded("Ignore")
		}),
		flux("denying-webhook-remains", func(w *World, r *Release) Want {
			w.configureWebhook("costs.example.org", w.Namespace, "costs")
			r.Fail(stuck, Refused(`admission webhook "costs.example.org" denied the request: a cost centre is required`)).GiveUp()
			return stillRefused()
		}),
		flux("webhook-scaled-to-zero", func(w *World, r *Release) Want {
			r.Create(stuck).failOnce(w.addBouncer(PodFault{})).Unapplied = true
			w.Remove(ManagementServer, kindPod.name, bouncerPod()).Patch(ManagementServer, "Deployment", bouncer, SetField(0, "spec", "replicas"))
			w.Patch(ManagementServer, "Deployment", bouncer, SetField(map[string]int{"observedGeneration": 1}, "status"))
			return stillRefused().blaming("scaled to 0").advising("--replicas=1")
		}),
	}
}

func bouncerPod() string { return newWorkload(bouncer, bouncer, settled).podNames("door-policy")[0] }

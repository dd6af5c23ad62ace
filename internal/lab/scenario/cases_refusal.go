package scenario

import (
	"fmt"
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

var _ = register(remedyScenarios)

// remedyScenarios are refusals that each have a remedy of their own.
func remedyScenarios() []Scenario {
	return slices.Concat(refusedAPIScenarios(), refusedSpecScenarios(), unknownStateScenarios(), refusingWebhookScenarios())
}

const changeTheValues = "Change the values"

func noMapping(manifest, objectKind, version string) Failure {
	return Refused("unable to build kubernetes objects from %s manifest: resource mapping not found for name: \"floor\" namespace: \"\" from \"\": "+
		"no matches for kind %q in version %q\nensure CRDs are installed first", manifest, objectKind, version)
}

// defineTurnstile adds a CRD of version v1, whose objects have these fields in their spec.
func (w *World) defineTurnstile(age time.Duration, fields ...string) {
	spec := apiextensionsv1.JSONSchemaProps{Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{}}
	for _, field := range fields {
		spec.Properties[field] = apiextensionsv1.JSONSchemaProps{Type: "boolean"}
	}
	names := apiextensionsv1.CustomResourceDefinitionNames{Kind: "Turnstile", ListKind: "TurnstileList", Plural: "turnstiles", Singular: "turnstile"}
	w.Add(ManagementServer, "apiextensions.k8s.io/v1", "CustomResourceDefinition", &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: w.metaIn("", "turnstiles.gates.example.org", age, nil),
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: "gates.example.org", Names: names, Scope: apiextensionsv1.NamespaceScoped,
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true,
				Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{
					Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{"spec": spec},
				}},
			}},
		},
		Status: apiextensionsv1.CustomResourceDefinitionStatus{AcceptedNames: names, StoredVersions: []string{"v1"}},
	})
}

func refusedAPIScenarios() []Scenario {
	return []Scenario{
		flux("api-never-installed", func(_ *World, r *Release) Want {
			r.Create(stuck).FailEarly(stuck, noMapping("release", "Turnstile", "gates.example.org/v1"))
			return blocked("ApplyRejected").blaming("Turnstile").advising("dependsOn").notAdvising("mapkubeapis", changeTheValues)
		}),
		flux("api-removed-under-deployed-revision", func(_ *World, r *Release) Want {
			r.FailEarly(stuck, noMapping("current release", "PodDisruptionBudget", "policy/v1beta1"))
			return blocked("ApplyRejected").blaming("PodDisruptionBudget", r.RecordName(1)).advising("mapkubeapis").notAdvising(changeTheValues)
		}),
		flux("api-outdated", func(w *World, r *Release) Want {
			r.Spec.Upgrade.CRDs = helmv2.Skip
			w.defineTurnstile(settled)
			r.Fail(stuck, Refused("failed to create typed patch object (%s/floor; gates.example.org/v1, Kind=Turnstile): .spec.oneWay: field not declared in schema", w.Namespace)).GiveUp()
			return blocked("ApplyRejected", "RetriesExhausted").blaming("oneWay", "turnstiles.gates.example.org").advising("CreateReplace")
		}),
		flux("unknown-field-of-builtin-kind", func(w *World, r *Release) Want {
			r.Fail(stuck, Refused("failed to create typed patch object (%s/%s; apps/v1, Kind=Deployment): .spec.replica: field not declared in schema", w.Namespace, r.Workload().Name)).GiveUp()
			return blocked("ApplyRejected", "RetriesExhausted").blaming(".spec.replica").notAdvising("CreateReplace")
		}).against("A field that the schema lacks means an outdated CRD."),
	}
}

func refusedSpecScenarios() []Scenario {
	return []Scenario{
		flux("object-not-owned", func(w *World, r *Release) Want {
			w.addTills(nil, nil)
			r.Create(stuck).FailEarly(stuck, r.tillsNotOwned())
			return blocked("ApplyRejected").blaming("tills", "disableTakeOwnership").notAdvising(changeTheValues)
		}),
		flux("target-namespace-absent", func(w *World, r *Release) Want {
			r.Spec.TargetNamespace = w.Namespace + "-annex"
			r.Create(stuck).failOnce(Refused("namespaces %q not found", r.Spec.TargetNamespace)).Unapplied = true
			return blocked("ApplyRejected", "RetriesExhausted").blaming(r.Spec.TargetNamespace, "targetNamespace").advising("createNamespace").notAdvising(changeTheValues)
		}),
		flux("other-namespace-absent", func(_ *World, r *Release) Want {
			r.Create(stuck).failOnce(Refused(`namespaces "dashboards" not found`)).Unapplied = true
			return blocked("ApplyRejected", "RetriesExhausted").blaming("dashboards").notAdvising(`"createNamespace":true`)
		}).against("createNamespace creates whichever namespace is missing."),
		flux("record-exceeds-a-secret", func(_ *World, r *Release) Want {
			r.FailEarly(stuck, Refused("create: failed to create: Secret %q is invalid: data: Too long: may not be more than 1048576 bytes", r.RecordName(2)))
			return blocked("ApplyRejected").blaming("1048576").advising(".helmignore")
		}),
		flux("charts-own-secret-too-large", func(_ *World, r *Release) Want {
			r.Fail(stuck, Refused(`Secret "trust-bundle" is invalid: data: Too long: may not be more than 1048576 bytes`)).GiveUp()
			return blocked("ApplyRejected", "RetriesExhausted").blaming("trust-bundle").notAdvising(".helmignore")
		}).against("A Secret that is too large is Helm's record."),
		flux("force-with-server-side-apply", func(_ *World, r *Release) Want {
			r.Spec.Upgrade.Force = true
			r.Fail(stuck, Refused("invalid operation: cannot use force conflicts and force replace together")).GiveUp()
			return blocked("ReleaseFailed").blaming("spec.upgrade.force").advising("force")
		}),
		flux("switch-to-recreate-refused", func(_ *World, r *Release) Want {
			r.Fail(stuck, Refused("Deployment.apps %q is invalid: spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy `type` is 'Recreate'",
				r.Workload().Name)).RollBack().GiveUp()
			return blocked("ApplyRejected", "RetriesExhausted").blaming(r.Workload().Name, "maxSurge").advising("rollingUpdate")
		}),
		flux("rendered-yaml-does-not-parse", func(w *World, r *Release) Want {
			r.Create(young).FailEarly(time.Minute, Refused(
				"error merging manifests: parsing app/templates/login.yaml: MalformedYAMLError: yaml: unknown anchor '%s' referenced", w.Password()))
			return blocked("RenderFailed").blaming("login.yaml")
		}),
	}
}

func unknownStateScenarios() []Scenario {
	const unknownState, query = "Could not determine release state: ", "failed to retrieve last release from storage: query: failed to query with labels: "
	return []Scenario{
		flux("impersonated-account-has-no-rights", func(w *World, r *Release) Want {
			r.Spec.ServiceAccountName = "stocker"
			w.Add(ManagementServer, "v1", "ServiceAccount", &corev1.ServiceAccount{ObjectMeta: w.meta("stocker", settled, nil)})
			r.Create(stuck).Await(stuck, "StateError", unknownState+query+fmt.Sprintf(
				`secrets is forbidden: User "system:serviceaccount:%[1]s:stocker" cannot list resource "secrets" in API group "" in the namespace %[1]q`, w.Namespace))
			return blocked("ApplyRejected").blaming("stocker", "spec.serviceAccountName").notAdvising(changeTheValues)
		}),
		flux("remote-cluster-refuses-credentials", func(w *World, r *Release) Want {
			w.deployRemotely(r)
			r.Create(stuck).Await(stuck, "StateError", unknownState+query+"Unauthorized")
			return blocked("ReleaseFailed").blaming(RemoteLogin)
		}),
		flux("drift-cannot-be-corrected", func(w *World, r *Release) Want {
			r.Spec.DriftDetection = &helmv2.DriftDetection{Mode: helmv2.DriftDetectionEnabled}
			r.Await(stuck, "StateError", unknownState+fmt.Sprintf(`unable to determine cluster state: Deployment/%s/%s dry-run failed (Invalid): `+
				`Deployment.apps %[2]q is invalid: spec.template.spec.containers[0].ports[1].name: Duplicate value: "web"`, w.Namespace, r.Workload().Name))
			return blocked("ReleaseFailed").about("Deployment").blaming(r.Workload().Name, "driftDetection")
		}),
	}
}

const bouncer = "bouncer"

func bouncerUnreachable(namespace string) Failure {
	return Refused(`Internal error occurred: failed calling webhook "check.bouncer.example.org": failed to call webhook: `+
		`Post "https://%s.%s.svc:443/check?timeout=10s": no endpoints available for service %[1]q`, bouncer, namespace)
}

// addBouncer adds a webhook whose Pod is in the given state, and returns the error of a call that found it down.
func (w *World) addBouncer(fault PodFault) Failure {
	const namespace = "door-policy"
	w.addWebhookServer("check.bouncer.example.org", namespace, bouncer, fault)
	return bouncerUnreachable(namespace)
}

func refusingWebhookScenarios() []Scenario {
	return []Scenario{
		flux("webhook-is-back", func(w *World, r *Release) Want {
			r.Create(stuck).failOnce(w.addBouncer(PodFault{})).Unapplied = true
			return blocked("RetriesExhausted").advising("--reset").notAdvising("Check that the webhook runs")
		}),
		flux("webhook-is-still-down", func(w *World, r *Release) Want {
			r.Create(stuck).failOnce(w.addBouncer(Crashes())).Unapplied = true
			return blocked("ApplyRejected", "RetriesExhausted").blaming(bouncer).without(recoveredWords)
		}),
		flux("webhook-is-up-and-denies", func(w *World, r *Release) Want {
			w.addBouncer(PodFault{})
			r.Create(stuck).failOnce(Refused(`admission webhook "check.bouncer.example.org" denied the request: a cost centre is required`)).Unapplied = true
			return blocked("ApplyRejected", "RetriesExhausted").blaming("cost centre").without(recoveredWords)
		}).against("A webhook that has endpoints is no longer in the way."),
		flux("webhook-of-another-chart-is-gone", func(w *World, r *Release) Want {
			w.configureWebhook("check.bouncer.example.org", w.Namespace, bouncer)
			r.Create(stuck).Fail(stuck-time.Minute, bouncerUnreachable(w.Namespace)).Uninstall().GiveUp()
			return blocked("ApplyRejected", "RetriesExhausted").blaming(bouncer).notAdvising("RetryOnFailure")
		}).against("A webhook in the release's namespace is the chart's own."),
		flux("webhook-is-the-charts-own", func(w *World, r *Release) Want {
			r.ship(kind{"v1", "Service"}, serviceFor(r.shippedMeta(bouncer), r.Workload()))
			r.Create(stuck).Fail(stuck-time.Minute, bouncerUnreachable(w.Namespace)).Uninstall().GiveUp()
			return blocked("ApplyRejected", "RetriesExhausted").blaming(bouncer, "uninstall").advising("RetryOnFailure").notAdvising("Check that the webhook runs")
		}),
	}
}

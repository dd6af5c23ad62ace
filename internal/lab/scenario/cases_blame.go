package scenario

import (
	"fmt"
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/kustomize"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var _ = register(blameScenarios)

// blameScenarios are errors that seem to be about one object or field, and are about another.
func blameScenarios() []Scenario {
	return slices.Concat(sourceBlameScenarios(), helmBlameScenarios(), controllerWaitScenarios())
}

func sourceBlameScenarios() []Scenario {
	chartFails := func(name, reason, message string, want Want) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			w.addRepository(w.Namespace, settled, "")
			r.Create(stuck).UseHelmChart().breakSource(reason, message)
			return want
		})
	}
	noChart := blocked("SourceNotReady")
	unseen := func(name, repositoryShard string, want Want) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			w.addRepository(w.Namespace, settled, "")
			r.Create(stuck).UseHelmChart().breakSource("SourceUnavailable", fmt.Sprintf("failed to get source: HelmRepository %q not found", repositoryName))
			w.Patch(ManagementServer, HelmChart, r.Source.Name, SetField("blue", "metadata", "labels", "sharding.fluxcd.io/key"))
			w.Patch(ManagementServer, "HelmRepository", repositoryName, SetField(repositoryShard, "metadata", "labels", "sharding.fluxcd.io/key"))
			return want
		})
	}
	return []Scenario{
		chartFails("chart-dependency-refuses", "DependencyBuildError", "failed to add remote dependency 'cache': 401 Unauthorized",
			noChart.without(repositoryName).advising("Chart.yaml")).against("A HelmChart's error is about its own repository."),
		chartFails("chart-download-refused", "ChartPullError", "chart pull error: 401 Unauthorized", noChart.blaming(repositoryName).advising("secretRef")),
		chartFails("chart-name-not-in-index", "InvalidChartReference", "invalid chart reference: no chart name found",
			noChart.blaming("no chart named").advising("spec.chart.spec.chart").without("last changed")),
		chartFails("chart-values-file-missing", "ValuesFilesError", "no values file found at path 'prod.yaml'", noChart.advising("valuesFiles")),
		chartFails("chart-tags-not-semver", "ChartPullError", "unable to locate any tags in provided repository", noChart.advising("SemVer")),
		unseen("repository-in-another-shard", "green", noChart.blaming("sharding.fluxcd.io/key").advising("sharding.fluxcd.io/key=blue")),
		unseen("repository-in-the-same-shard", "blue", noChart.without("sharding").advising("requestedAt")),
		flux("chart-template-of-an-oci-repository", func(w *World, r *Release) Want {
			r.Create(stuck).Source = Source{Kind: OCIRepository, Namespace: r.Namespace, Name: r.Namespace + "-" + r.Name}
			r.breakSource("OCIArtifactLayerOperationFailed", "failed to extract layer contents from artifact: gzip: invalid header")
			r.Status.HelmChart = "OCIRepository/" + r.Namespace + "/" + r.Source.Name
			w.Patch(ManagementServer, kindHelmRelease.name, r.Name, SetField(nil, "spec", "chartRef"))
			w.Patch(ManagementServer, kindHelmRelease.name, r.Name, SetField(OCIRepository, "spec", "chart", "kind"))
			return noChart.without("HelmChart").advising("layerSelector")
		}).against("A chart template makes a HelmChart."),
	}
}

func helmBlameScenarios() []Scenario {
	const lookup = `template: app/templates/a.yaml:1:13: executing "app/templates/a.yaml" at <lookup "plans.example.org/v1" "Plan" "" "">: error calling lookup: `
	const correctValues = "Correct spec.values"
	early := func(name, message string, want Want) Scenario {
		return flux(name, func(_ *World, r *Release) Want {
			r.Create(stuck).FailEarly(stuck, Refused("%s", message))
			return want.advising("reconcile helmrelease")
		})
	}
	refused := func(name, message string, want Want) Scenario {
		return flux(name, func(_ *World, r *Release) Want {
			r.Fail(stuck, Refused("%s", message)).GiveUp()
			return want
		})
	}
	oldHook := func(name, refusal string, want Want) Scenario {
		return flux(name, func(_ *World, r *Release) Want {
			r.AddHook(PreHook, kindJob.name, "migrate").Job.Fail(2*stuck, "the old schema is broken")
			r.Fail(stuck, Refused("warning: Hook pre-upgrade app/templates/job.yaml failed: %s", refusal).InHook("pre-upgrade hooks failed", "migrate")).GiveUp()
			return want.without("old schema")
		})
	}
	return []Scenario{
		early("lookup-meets-dead-api", lookup+"the server is currently unable to handle the request",
			blocked("ReleaseFailed").blaming("plans.example.org/v1").advising("apiservices").notAdvising(correctValues)),
		early("lookup-is-miswritten", lookup+"unexpected GroupVersion string", blocked("RenderFailed").advising(correctValues)),
		early("chart-wants-newer-kubernetes", "chart requires kubeVersion: >=1.99 which is incompatible with Kubernetes v1.34.0",
			blocked("RenderFailed").advising("kubeVersion").notAdvising(correctValues)),
		early("post-renderer-misses-its-path", "error while running post render on files: add operation does not apply",
			blocked("RenderFailed").advising("spec.postRenderers").notAdvising(correctValues)),
		flux("conversion-webhook-is-gone", func(w *World, r *Release) Want {
			w.defineTurnstile(settled)
			// Saved input without any Service would not show that this one is gone.
			w.addWebhookServer("bystander.example.org", w.Namespace, "bystander", PodFault{})
			r.Fail(stuck, Refused(`conversion webhook for gates.example.org/v1, Kind=Turnstile failed: `+
				`Post "https://converter.%s.svc:443/convert?timeout=30s": service "converter" not found`, w.Namespace)).GiveUp()
			return stillRefused().advising("crd turnstiles.gates.example.org", "spec.conversion").notAdvising("webhookconfigurations")
		}),
		flux("conversion-is-left-on-a-crd", func(w *World, r *Release) Want {
			w.defineTurnstile(settled)
			r.Fail(stuck, Refused(`CustomResourceDefinition.apiextensions.k8s.io "turnstiles.gates.example.org" is invalid: `+
				`spec.conversion.webhookClientConfig: Forbidden: should not be set when strategy is not set to Webhook`)).GiveUp()
			return stillRefused().advising(`"strategy":"None"`).notAdvising(changeTheValues)
		}),
		refused("label-holds-flux-digest", `Service "door" is invalid: metadata.labels: Invalid value: "2.4.0+0123456789ab": a valid label must be`,
			stillRefused().advising("+digest")),
		refused("host-holds-a-variable", `Ingress "door" is invalid: spec.rules[0].host: Invalid value: "door.${OTTER_ZONE}": a lowercase subdomain`,
			stillRefused().advising("postBuild").without("OTTER_ZONE")),
		refused("host-is-only-invalid", `Ingress "door" is invalid: spec.rules[0].host: Invalid value: "Door_Otter": a lowercase subdomain`,
			stillRefused().advising(changeTheValues).notAdvising("postBuild").without("Otter")),
		oldHook("hook-job-is-left-over", `jobs.batch "migrate" already exists`, stillRefused().advising("delete job migrate")).
			against("A hook's failed Job is of the attempt that failed."),
		oldHook("hook-job-is-denied-beside-old-one", `jobs.batch "migrate" is forbidden: no Jobs on Fridays`, stillRefused().notAdvising("delete job")),
		flux("values-have-a-comma-under-target-path", func(_ *World, r *Release) Want {
			r.Create(stuck).Await(stuck, "ValuesError", `could not resolve Secret chart values reference 'a/b' with key 'hosts': key "two" has no value`)
			return blocked("ValuesUnresolved").advising("backslash")
		}),
	}
}

func controllerWaitScenarios() []Scenario {
	const expression = "status.phase == 'Serving'"
	judged := func(name string, ready Readiness, want Want) Scenario {
		return flux("expression-"+name, func(w *World, r *Release) Want {
			queue := kind{"queues.example.org/v1", "Queue"}
			r.Create(stuck).ship(queue, &custom[none, conditionsOnly]{ObjectMeta: r.shippedMeta("orders"), Status: conditionsOnly{w.readyConditions(ready)}})
			r.Spec.HealthCheckExprs = []kustomize.CustomHealthCheck{{
				APIVersion: queue.apiVersion, Kind: queue.name, HealthCheckExpressions: kustomize.HealthCheckExpressions{Current: expression},
			}}
			r.failOnce(r.Timeout("Queue/orders"))
			return want
		})
	}
	return []Scenario{
		judged("refuses-ready-object", reconciled(stuck), gaveUpWaiting().blaming(expression).advising("healthCheckExprs")),
		judged("refuses-broken-object", NotReady("NoDisk", "the disk is full", stuck), gaveUpWaiting().blaming("the disk is full", expression)),
		flux("expression-refused-object-that-has-changed", func(w *World, r *Release) Want {
			name := r.Create(stuck).Workload().Name
			r.Spec.HealthCheckExprs = []kustomize.CustomHealthCheck{{
				APIVersion: kindDeployment.apiVersion, Kind: kindDeployment.name, HealthCheckExpressions: kustomize.HealthCheckExpressions{Current: expression},
			}}
			available := []metav1.Condition{
				w.condition("Available", metav1.ConditionTrue, "MinimumReplicasAvailable", "", time.Minute),
				w.condition("Progressing", metav1.ConditionTrue, "NewReplicaSetAvailable", "", time.Minute),
			}
			w.Patch(ManagementServer, kindDeployment.name, name, SetField(available, "status", "conditions"))
			r.failOnce(r.Timeout("Deployment/" + name))
			return blocked("RetriesExhausted").blaming(recoveredWords)
		}),
		flux("job-fails-though-not-awaited", func(_ *World, r *Release) Want {
			r.Create(stuck).DisableWaitForJobs().AddJob("seed").Fail(stuck, "no such table")
			r.failOnce(r.Stalls("Job/seed"))
			return gaveUpWaiting().blaming("seed").without(recoveredWords)
		}).against("disableWaitForJobs keeps a Job from failing the wait."),
		flux("paused-deployment-beside-broken-one", func(w *World, r *Release) Want {
			r.Workloads = append(r.Workloads, newWorkload("archive", "archive", stuck))
			w.Patch(ManagementServer, kindDeployment.name, "archive", SetField(true, "spec", "paused"))
			w.Patch(ManagementServer, kindDeployment.name, "archive", SetField(0, "status", "updatedReplicas"))
			r.failOnWorkload(ImagePullFails())
			return gaveUpWaiting().without("archive")
		}),
		flux("feature-gates-given-twice", func(w *World, r *Release) Want {
			w.Controllers[0].addFlag("--feature-gates=UseHelm3Defaults=true")
			w.Controllers[0].addFlag("--feature-gates=OOMWatch=true")
			r.Create(stuck).shipBalancer("shopfront", "")
			r.failOnce(UnnamedTimeout())
			return gaveUpWaiting().blaming("shopfront")
		}),
		flux("reinstalls-after-a-rename", func(_ *World, r *Release) Want {
			r.Create(stuck).Run(time.Minute)
			r.set(helmv2.ReleasedCondition, metav1.ConditionFalse, helmv2.UninstallSucceededReason, "Helm uninstall succeeded", time.Minute)
			return progressing()
		}),
		flux("ready-expression-refuses-ready-dependency", func(w *World, r *Release) Want {
			r.Create(stuck).DependOn(w.AddRelease("base")).Spec.DependsOn[0].ReadyExpr = "dep.spec.values.tier == 'gold'"
			r.Await(stuck, helmv2.DependencyNotReadyReason, "dependency '"+r.Namespace+"/base' is not ready according to readyExpr eval")
			return blocked("DependencyRefused").blaming("'gold'").advising("readyExpr")
		}).and("base", healthy()),
	}
}

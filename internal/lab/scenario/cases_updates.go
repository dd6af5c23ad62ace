package scenario

import (
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var _ = register(updateScenarios)

// updateScenarios are Ready releases that changes cannot reach, each beside one that they can.
func updateScenarios() []Scenario {
	const indexGone = "failed to fetch Helm repository index: failed to fetch https://example.org/charts/index.yaml : 404 Not Found"
	const unknownField = "HelmRelease/shop/till dry-run failed: .spec.forceUpgrade: field not declared in schema"
	const badPatch = "error while running post render on files: add operation does not apply: doc is missing path"
	updatesBlocked := degraded("UpdatesBlocked")
	return []Scenario{
		flux("ready-on-repository-that-is-gone", func(w *World, r *Release) Want {
			r.UseHelmChart()
			w.addRepository(w.Namespace, settled, indexGone)
			return updatesBlocked.about("HelmRepository").blaming("404").advising("requestedAt")
		}).against("A Ready HelmChart has a repository that works."),
		flux("ready-on-repository-that-has-just-failed", func(w *World, r *Release) Want {
			r.UseHelmChart()
			w.addRepository(w.Namespace, settled, "")
			w.Patch(ManagementServer, "HelmRepository", repositoryName,
				SetField(w.readyConditions(NotReady("Failed", indexGone, time.Minute)), "status", "conditions"))
			return progressing()
		}),
		flux("ready-on-artifact-that-is-never-rebuilt", func(_ *World, r *Release) Want {
			r.generateArtifact(NotReady("BuildFailed", "build failed: no files match pattern 'apps/store/**'", stuck))
			return updatesBlocked.about("ArtifactGenerator").blaming("no files match")
		}),
		flux("ready-on-artifact-that-is-rebuilt", func(_ *World, r *Release) Want {
			r.generateArtifact(reconciled(stuck))
			return healthy()
		}),
		flux("ready-on-source-suspended-behind-its-tag", func(_ *World, r *Release) Want {
			r.suspendSourceAt("next")
			return healthy("UpdatesBlocked").advising(`"suspend":false`)
		}),
		flux("ready-on-source-suspended-at-its-tag", func(_ *World, r *Release) Want {
			r.suspendSourceAt("latest")
			return healthy()
		}),
		flux("ready-under-kustomization-that-cannot-apply", func(w *World, r *Release) Want {
			r.applyBy(w.AddKustomization("apps").Fail("ReconciliationFailed", unknownField, stuck))
			return updatesBlocked.about("Kustomization").blaming("forceUpgrade")
		}).and("apps", blocked("KustomizationFailed")),
		flux("ready-under-kustomization-that-has-applied", func(w *World, r *Release) Want {
			r.applyBy(w.AddKustomization("apps").Fail("HealthCheckFailed", "timeout waiting for: [Deployment/shop/till status: 'InProgress']", stuck))
			w.AddGitRepository(reconciled(settled), true)
			return healthy()
		}).and("apps", blocked("KustomizationFailed")).against("A Kustomization that is not Ready applies nothing."),
		flux("ready-under-kustomization-whose-branch-is-gone", func(w *World, r *Release) Want {
			r.applyBy(w.AddKustomization("apps"))
			w.AddGitRepository(NotReady("GitOperationFailed", `couldn't find remote ref "refs/heads/live"`, stuck), true)
			return updatesBlocked.about("GitRepository").advising("spec.ref")
		}),
		flux("ready-after-upgrade-that-left-no-record", func(w *World, r *Release) Want {
			r.Status.Failures, r.Status.LastAttemptedReleaseAction = 1, helmv2.ReleaseActionUpgrade
			w.warn(kindHelmRelease, r.Name, helmv2.UpgradeFailedReason, badPatch, 40*time.Minute)
			return updatesBlocked.blaming("doc is missing path").advising("spec.postRenderers", "--force")
		}),
		flux("ready-after-upgrade-that-was-retried", func(w *World, r *Release) Want {
			w.warn(kindHelmRelease, r.Name, helmv2.UpgradeFailedReason, badPatch, 40*time.Minute)
			r.Succeed(30 * time.Minute).Status.Failures = 1
			return healthy()
		}).against("A failure count beneath Ready is an upgrade that never took effect."),
		flux("drift-keeps-coming-back", func(_ *World, r *Release) Want {
			r.correctDrift(7)
			return healthy("UpdatesBlocked").blaming("Deployment/").advising("driftDetection.ignore")
		}),
		flux("drift-was-corrected-once", func(_ *World, r *Release) Want {
			r.correctDrift(1)
			return healthy()
		}),
	}
}

func (r *Release) applyBy(k *Kustomization) {
	r.Labels = merged(r.Labels, map[string]string{
		"kustomize.toolkit.fluxcd.io/namespace": k.Namespace, "kustomize.toolkit.fluxcd.io/name": k.Name,
	})
}

// generateArtifact has the release's chart come from an ArtifactGenerator, as on Cozystack.
func (r *Release) generateArtifact(ready Readiness) {
	w, generator := r.world, map[string]string{"kind": "ArtifactGenerator", "name": "packages"}
	r.Source = Source{Kind: ExternalArtifact, Namespace: r.Namespace, Name: "store-chart"}
	w.Patch(ManagementServer, ExternalArtifact, r.Source.Name, SetField(generator, "spec", "sourceRef"))
	w.Add(ManagementServer, "source.extensions.fluxcd.io/v1beta1", generator["kind"], &custom[none, conditionsOnly]{
		ObjectMeta: w.meta(generator["name"], settled, nil), Status: conditionsOnly{w.readyConditions(ready)},
	})
}

// suspendSourceAt suspends an OCIRepository that asks for the tag, and holds "latest".
func (r *Release) suspendSourceAt(tag string) {
	r.Source = Source{Kind: OCIRepository, Namespace: r.Namespace, Name: "store-chart"}
	r.world.Patch(ManagementServer, OCIRepository, r.Source.Name, SetField(true, "spec", "suspend"))
	r.world.Patch(ManagementServer, OCIRepository, r.Source.Name, SetField(tag, "spec", "ref", "tag"))
}

func (r *Release) correctDrift(times int64) {
	w := r.world
	r.Spec.DriftDetection = &helmv2.DriftDetection{Mode: helmv2.DriftDetectionEnabled}
	r.set(conditionReady, metav1.ConditionTrue, helmv2.InstallSucceededReason, "Helm install succeeded", time.Minute)
	w.extend(ManagementServer, func(o *objects) {
		message := "Cluster state of release has been corrected:\nDeployment/" + r.Namespace + "/" + r.Workload().Name + " configured"
		o.addEvent("drift", Event{kindHelmRelease.apiVersion, kindHelmRelease.name, r.Name, corev1.EventTypeNormal, "DriftCorrected", message, time.Minute})
		check(unstructured.SetNestedField(o.live[len(o.live)-1].Object, times, "count"))
	})
}

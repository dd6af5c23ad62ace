package scenario

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

var _ = register(parentScenarios)

// parentScenarios are faults above the releases, beside one release that is Ready unless it says otherwise.
func parentScenarios() []Scenario {
	return slices.Concat(packageScenarios(), kustomizationScenarios(), kustomizationClockScenarios(), healthCheckScenarios())
}

func above(name string, edit func(*World)) Scenario {
	return flux(name, func(w *World, _ *Release) Want {
		edit(w)
		return healthy()
	})
}

func packageScenarios() []Scenario {
	chain := func(age time.Duration) func(*World) {
		return func(w *World) {
			w.AddPackage("cozystack.networking")
			w.AddPackage("cozystack.postgres").Ready = NotReady("VariantNotFound", "Variant fast not found in PackageSource cozystack.postgres", age)
			w.AddPackage("cozystack.monitoring").Await(age, "cozystack.postgres")
			w.AddPackage("cozystack.tenant").Await(age, "cozystack.monitoring")
		}
	}
	atFault := blocked("PackageNotReady").blaming("cozystack.postgres", "VariantNotFound").without("cozystack.monitoring").about("Package")
	loop := blocked("DependencyCycle").inCycle()
	dependencyRecovered := func(age time.Duration) func(*World) {
		return func(w *World) {
			w.AddPackage("cozystack.postgres").Ready = reconciled(age)
			w.AddPackage("cozystack.monitoring").Await(stuck, "cozystack.postgres")
		}
	}
	return []Scenario{
		above("package-chain", chain(stuck)).and("cozystack.postgres", atFault).and("cozystack.monitoring", atFault).and("cozystack.tenant", atFault).
			against("Every release is Ready, so the platform is up to date."),
		above("package-chain-young", chain(young)).
			and("cozystack.postgres", progressing()).and("cozystack.monitoring", progressing()).and("cozystack.tenant", progressing()),
		above("package-loop", func(w *World) {
			w.AddPackage("cozystack.storage").Await(young, "cozystack.monitoring")
			w.AddPackage("cozystack.monitoring").Await(young, "cozystack.storage")
		}).and("cozystack.storage", loop).and("cozystack.monitoring", loop),
		above("package-never-reconciled", func(w *World) { w.AddPackage("cozystack.storage").Ready = Readiness{} }).
			and("cozystack.storage", blocked("PackageNotReady").blaming("never reported")),
		above("package-dependency-just-recovered", dependencyRecovered(10*time.Second)).and("cozystack.monitoring", progressing()),
		above("package-status-is-stale", dependencyRecovered(time.Hour)).
			and("cozystack.monitoring", blocked("PackageNotReady").blaming("is Ready: cozystack.postgres")),
		above("package-fails-with-old-dependencies", func(w *World) {
			w.AddPackage("cozystack.postgres").Ready = NotReady("VariantNotFound", "Variant fast not found", stuck)
			w.AddPackage("cozystack.monitoring").Await(stuck, "cozystack.postgres").Ready = NotReady("PackageSourceNotFound", "PackageSource not found", stuck)
		}).and("cozystack.postgres", atFault).and("cozystack.monitoring", blocked("PackageNotReady").blaming("PackageSourceNotFound").without("postgres")),
	}
}

const buildError = "kustomize build failed: accumulating resources: release.yaml: no such file or directory"

func kustomizationScenarios() []Scenario {
	failed := blocked("KustomizationFailed")
	cannotBuild := failed.blaming("BuildFailed", "release.yaml").about("Kustomization")
	loop := blocked("DependencyCycle").inCycle()
	cloneFails := NotReady("GitOperationFailed", "failed to checkout: authentication required", stuck)
	return []Scenario{
		above("kustomization-chain", func(w *World) {
			base := w.AddKustomization("base").Fail("BuildFailed", buildError, stuck)
			base.Namespace += "-platform"
			w.AddKustomization("apps").Await(w.AddKustomization("crds"), stuck).Await(base, stuck)
		}).and("base", cannotBuild).and("apps", cannotBuild.without("crds")),
		above("kustomization-loop", func(w *World) {
			apps := w.AddKustomization("apps")
			apps.Await(w.AddKustomization("base").Await(apps, young), young)
		}).and("base", loop).and("apps", loop),
		above("kustomization-suspended", func(w *World) {
			w.AddKustomization("parked").Suspended = true
			base := w.AddKustomization("base").Fail("BuildFailed", buildError, stuck)
			base.Suspended = true
			w.AddKustomization("apps").Await(base, stuck)
		}).and("base", degraded("KustomizationFailed").advising(`"suspend":false`)).and("apps", failed.blaming("base is suspended")),
		above("kustomization-stalled", func(w *World) {
			w.AddKustomization("apps").Fail("AccessDenied", "cross-namespace references have been blocked", time.Minute).Stalled = true
		}).and("apps", failed.blaming("AccessDenied").notAdvising("requestedAt")),
		above("kustomization-source-fails", func(w *World) {
			w.AddGitRepository(cloneFails, false)
			w.AddKustomization("apps").Fail("ArtifactFailed", "Source artifact not found, retrying in 30s", stuck)
		}).and("apps", failed.blaming("authentication required").advising("gitrepository")),
		above("kustomization-path-is-wrong", func(w *World) {
			w.AddGitRepository(cloneFails, true)
			w.AddKustomization("apps").Fail("ArtifactFailed", "kustomization path not found: stat ./aps: no such file or directory", stuck)
		}).and("apps", failed.blaming("./aps").without("authentication")).against("A source that fails is the cause, though its last artifact is in use."),
		above("kustomization-repeats-a-substitution", func(w *World) {
			value := w.secret("substitution", 16)
			w.Add(ManagementServer, kindSecret.apiVersion, kindSecret.name,
				newSecret(w.meta("cluster-vars", settled, nil), corev1.SecretTypeOpaque, map[string]string{"DB_PASSWORD": value}))
			w.AddKustomization("apps").Fail("BuildFailed", "post build failed: yaml: cannot decode "+value+" as a map", stuck).SubstituteFrom = "cluster-vars"
		}).and("apps", failed.blaming("post build failed")),
	}
}

// kustomizationClockScenarios all have a Ready that is young, since every attempt restarts its clock.
func kustomizationClockScenarios() []Scenario {
	const succeeded, refused = "ReconciliationSucceeded", "ReconciliationFailed"
	failed := blocked("KustomizationFailed")
	apps := func(name string, edit func(*World, *Kustomization)) Scenario {
		return above("kustomization-"+name, func(w *World) { edit(w, w.AddKustomization("apps").Fail("BuildFailed", buildError, time.Minute)) })
	}
	failedAt := func(w *World, ages ...time.Duration) {
		for _, age := range ages {
			w.warn(kindKustomization, "apps", "BuildFailed", buildError, age)
		}
	}
	return []Scenario{
		apps("fails-young", func(*World, *Kustomization) {}).and("apps", progressing()),
		apps("keeps-failing", func(w *World, _ *Kustomization) { failedAt(w, 40*time.Minute, time.Minute) }).and("apps", failed).
			against("Ready turned False a minute ago, so the trouble is young."),
		apps("in-mid-retry", func(w *World, k *Kustomization) {
			failedAt(w, 40*time.Minute, 5*time.Minute)
			k.Run(time.Second)
		}).and("apps", failed.blaming("release.yaml")),
		apps("fails-again-after-success", func(w *World, _ *Kustomization) {
			failedAt(w, 40*time.Minute, time.Minute)
			w.Events = append(w.Events, Event{kindKustomization.apiVersion, kindKustomization.name, "apps", corev1.EventTypeNormal, succeeded, "finished", 6 * time.Minute})
		}).and("apps", progressing()),
		apps("never-applied", func(_ *World, k *Kustomization) { k.Applied = "" }).and("apps", failed),
		apps("new-manifests-keep-failing", func(_ *World, k *Kustomization) {
			k.History = []Attempts{{k.Attempted, refused, stuck, time.Minute}, {k.Applied, succeeded, settled, stuck + time.Minute}}
		}).and("apps", failed),
		apps("old-manifests-fail-once", func(_ *World, k *Kustomization) {
			k.History = []Attempts{{k.Attempted, refused, day, time.Minute}, {"main@sha1:0000", succeeded, settled, day}}
		}).and("apps", progressing()),
		above("kustomization-rechecks", func(w *World) { w.AddKustomization("apps").Run(2 * time.Second) }).
			against("A Kustomization that is not Ready is in trouble, though each one is so at every interval."),
		above("kustomization-applies-within-timeout", func(w *World) { w.AddKustomization("apps").Run(12 * time.Minute).Attempted = "main@sha1:bbbb" }).
			and("apps", progressing()),
		above("kustomization-controller-died", func(w *World) { w.AddKustomization("apps").Run(stuck) }).and("apps", failed),
	}
}

func healthCheckScenarios() []Scenario {
	gaveUpOn := func(w *World, name, objects string) *Kustomization {
		return w.AddKustomization(name).Fail("HealthCheckFailed", "health check failed after 15m0.02s: timeout waiting for: ["+objects+"]", stuck)
	}
	pending := func(w *World, kind, name string) string {
		return kind + "/" + w.Namespace + "/" + name + " status: 'InProgress'"
	}
	behindRelease := func(name, alsoAwaited string) Scenario {
		return flux(name, func(w *World, r *Release) Want {
			r.failOnWorkload(ImagePullFails())
			gaveUpOn(w, "apps", pending(w, "HelmRelease", r.Name)+alsoAwaited)
			return blocked("WorkloadNotReady", "RetriesExhausted")
		})
	}
	loop := blocked("KustomizationFailed").inCycle().advising("spec.wait").without("Helm")
	return []Scenario{
		behindRelease("kustomization-waits-for-release", "").and("apps", blocked("WorkloadNotReady").blaming("ImagePullBackOff")),
		behindRelease("kustomization-waits-for-more", ", Deployment/edge/gateway status: 'InProgress'").and("apps", blocked("KustomizationFailed").blaming("gateway").advising("hr/store")),
		above("kustomization-waits-on-dependent-child", func(w *World) {
			w.AddKustomization("apps").Await(gaveUpOn(w, "base", pending(w, "Kustomization", "apps")), stuck)
		}).and("base", loop).and("apps", loop),
	}
}

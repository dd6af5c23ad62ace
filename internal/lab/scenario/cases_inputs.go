package scenario

import (
	"fmt"
	"slices"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
)

var _ = register(inputScenarios)

// inputScenarios are releases that Helm has not been run for.
func inputScenarios() []Scenario {
	return slices.Concat(idleScenarios(), sourceScenarios(), referenceScenarios(), chainScenarios())
}

func idleScenarios() []Scenario {
	return append(
		timedFlux("shard-without-controller", func(w *World, r *Release) Want {
			w.AddShard(defaultShard)
			r.Labels[shardLabel] = "shard9"
			return blocked("ReleaseNotReconciled").mentioning("shard9")
		}),
		flux("healthy", func(*World, *Release) Want { return healthy() }),
		flux("healthy-controllers-unseen", func(w *World, _ *Release) Want {
			w.Controllers = nil
			return healthy()
		}),
		flux("healthy-beside-dead-shard", func(w *World, r *Release) Want {
			w.AddShard("shard1")
			w.AddShard("shard2").Break(stuck, Crashes())
			r.Labels[shardLabel] = "shard1"
			return healthy()
		}),
		flux("ready-frozen-by-dead-shard", func(w *World, r *Release) Want {
			controller := w.AddShard("shard2")
			controller.Break(stuck, Crashes())
			r.Labels[shardLabel] = "shard2"
			return degraded("ReleaseNotReconciled").mentioning(controller.Name)
		}).against("A Ready condition is being kept up to date."),
		flux("suspended-before-install", func(w *World, r *Release) Want {
			r.Create(stuck).Spec.Suspend = true
			w.AddRelease("checkout").Create(stuck).AwaitRelease(r)
			return blocked("ReleaseSuspended")
		}).and("checkout", blocked("ReleaseSuspended")),
		flux("suspended-while-ready", func(w *World, r *Release) Want {
			r.Spec.Suspend = true
			w.AddRelease("checkout").DependOn(r)
			return healthy("ReleaseSuspended")
		}).and("checkout", healthy()),
	)
}

// breakSource fails the source. The release's copy of the error is an older one.
func (r *Release) breakSource(reason, message string) {
	r.Source.Reason, r.Source.Message = reason, message
	r.Await(r.Age, "SourceNotReady", fmt.Sprintf("%s '%s/%s' is not ready: latest generation of object has not been reconciled",
		r.Source.Kind, r.Source.Namespace, r.Source.Name))
}

func sourceScenarios() []Scenario {
	return append(
		timedFlux("oci-repository-denied", func(_ *World, r *Release) Want {
			r.breakSource("OCIArtifactPullFailed", "failed to determine artifact digest: UNAUTHORIZED: authentication required")
			return blocked("SourceNotReady").mentioning(r.Source.Name, "UNAUTHORIZED")
		}),
		flux("helm-chart-version-absent", func(_ *World, r *Release) Want {
			r.Create(stuck).UseHelmChart().breakSource("InvalidChartReference", "invalid chart reference: no chart with version matching '2.4.0' found")
			return blocked("SourceNotReady").mentioning(r.Source.Name, "no chart with version matching")
		}).against("The release's own condition has the source's current error."),
		flux("external-artifact-failed", func(_ *World, r *Release) Want {
			r.Source = platformSource("catalogue")
			r.Create(stuck).breakSource("BuildFailed", "no files match the copy pattern")
			return blocked("SourceNotReady").mentioning(r.Source.Name, "no files match")
		}),
		flux("source-absent", func(_ *World, r *Release) Want {
			r.Source.Missing = true
			r.Create(stuck).Await(stuck, helmv2.ArtifactFailedReason,
				fmt.Sprintf("could not get Source object: OCIRepository.source.toolkit.fluxcd.io %q not found", r.Source.Name))
			return blocked("SourceNotReady").mentioning(r.Source.Name)
		}),
	)
}

// lackValues makes the release take values from an absent Secret, whose name it returns.
func (r *Release) lackValues() string {
	secret := r.Name + "-overrides"
	r.Spec.ValuesFrom = []helmv2.ValuesReference{{Kind: kindSecret.name, Name: secret}}
	r.Await(r.Age, "ValuesError", fmt.Sprintf(
		"could not resolve Secret chart values reference '%s/%s' with key 'values.yaml': secrets %q not found", r.Namespace, secret, secret))
	return secret
}

func referenceScenarios() []Scenario {
	return slices.Concat(
		timedFlux("values-secret-absent", func(_ *World, r *Release) Want {
			return blocked("ValuesUnresolved").mentioning(r.lackValues())
		}),
		timedFlux("kubeconfig-absent", func(_ *World, r *Release) Want {
			r.Spec.KubeConfig = kubeconfigSecret("branch-office-kubeconfig", "")
			r.awaitKubeconfig()
			return blocked("KubeconfigMissing").mentioning("branch-office-kubeconfig")
		}),
		timedFlux("dependency-absent", func(_ *World, r *Release) Want {
			r.Spec.DependsOn = []helmv2.DependencyReference{{Name: "message-bus"}}
			r.Await(r.Age, helmv2.DependencyNotReadyReason, fmt.Sprintf(
				`unable to get '%s/message-bus' dependency: helmreleases.helm.toolkit.fluxcd.io "message-bus" not found`, r.Namespace))
			return blocked("DependencyMissing").mentioning("message-bus")
		}),
	)
}

func chainScenarios() []Scenario {
	unresolved := blocked("ValuesUnresolved").mentioning("queue-overrides")
	return []Scenario{
		flux("dependency-chain", func(w *World, r *Release) Want {
			queue := w.AddRelease("queue").Create(stuck)
			queue.lackValues()
			r.Create(stuck).DependOn(w.AddRelease("fonts")).AwaitRelease(w.AddRelease("pricing").Create(stuck).AwaitRelease(queue))
			return unresolved
		}).and("queue", unresolved).and("pricing", unresolved).and("fonts", healthy()),
		flux("dependency-in-another-namespace", func(w *World, r *Release) Want {
			issuer := w.AddReleaseIn(w.Namespace+"-platform", "issuer")
			issuer.failOnWorkload(ImagePullFails())
			r.Create(stuck).AwaitRelease(issuer)
			return blocked("WorkloadNotReady").mentioning(issuer.Namespace, "issuer-server")
		}).and("issuer", blocked("WorkloadNotReady", "RetriesExhausted")),
		flux("dependency-installing", func(w *World, r *Release) Want {
			queue := w.AddRelease("queue").Create(young).Run(young)
			queue.Workload().Fault = Starting()
			r.Create(stuck).AwaitRelease(queue)
			return progressing()
		}).and("queue", progressing()),
		flux("parent-waits-on-broken-child", func(_ *World, r *Release) Want {
			r.Create(stuck).AddChild("queue").lackValues()
			r.failOnce(r.Timeout("HelmRelease/queue"))
			return blocked("ValuesUnresolved", "RetriesExhausted").mentioning("queue-overrides")
		}).and("queue", unresolved),
	}
}

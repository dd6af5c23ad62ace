package parent

import (
	"cmp"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"github.com/fluxcd/pkg/apis/meta"
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func newKustomization(k *kustomizev1.Kustomization) *Parent {
	spec, status := &k.Spec, &k.Status
	p := newParent(source.Kustomization, &k.ObjectMeta, read.ConditionOf(status.Conditions, meta.ReadyCondition))
	from := source.Reference{Kind: spec.SourceRef.Kind, Namespace: spec.SourceRef.Namespace, Name: spec.SourceRef.Name}
	p.source, p.Suspended = flux.SourceRef(from, p.Ref.Namespace), spec.Suspend
	if p.Ready.IsTrue() {
		return p
	}
	p.kustomization, p.Timeout = k, k.GetTimeout()
	p.Stalled = read.ConditionOf(status.Conditions, meta.StalledCondition).IsTrue()
	p.UpToDate = status.ObservedGeneration == k.Generation && status.LastAppliedRevision != "" &&
		status.LastAppliedRevision == status.LastAttemptedRevision
	if p.Ready.Reason == meta.DependencyNotReadyReason {
		for _, dependency := range spec.DependsOn {
			p.dependOn(source.Kustomization, cmp.Or(dependency.Namespace, p.Ref.Namespace), dependency.Name, "spec.dependsOn")
		}
	}
	return p
}

// Examine reads the Events and source of a failing Kustomization. A Package needs no more than its status.
func (p *Parent) Examine(api read.API) {
	if p.kustomization == nil || p.Ready.Status == "" || p.Ready.Reason == meta.DependencyNotReadyReason {
		return
	}
	p.readFailure(api)
	if p.Failure != nil {
		read.Together(func() { p.readSource(api) }, func() { p.maskSubstitutions(api) })
	}
}

func (p *Parent) readSource(api read.API) {
	if p.Failure.Reason != meta.ArtifactFailedReason {
		return
	}
	// Flux goes on with the last artifact of a source that fails, so then the fault is another, such as a wrong path.
	if links := flux.ReadChain(api, p.source); len(links) > 0 && !links[0].HasArtifact {
		p.Upstream = links
	}
}

// Obstacles returns what keeps a Kustomization from applying changes. It examines a copy, since releases share it.
func (p Parent) Obstacles(api read.API) []facts.Obstacle {
	if p.Suspended {
		return []facts.Obstacle{{Kind: facts.UpdatesSuspended, Evidence: facts.SuspendedEvidence(p.Ref)}}
	}
	p.Examine(api)
	evidence, since := p.WhyNotReady()
	// Health checks and pruning come after everything has been applied.
	hasApplied := evidence.Reason == meta.HealthCheckFailedReason || evidence.Reason == meta.PruneFailedReason
	if hasApplied || p.Failure == nil && !p.Ready.IsFalse() {
		return flux.SourceObstacles(api, p.source)
	}
	return []facts.Obstacle{{Kind: facts.KustomizationFails, Evidence: evidence, Since: since, Upstream: p.Upstream}}
}

// maskSubstitutions registers the secret values that an error about the built manifests can repeat.
func (p *Parent) maskSubstitutions(api read.API) {
	for _, from := range cmp.Or(p.kustomization.Spec.PostBuild, &kustomizev1.PostBuild{}).SubstituteFrom {
		if from.Kind != source.Secret.Name {
			continue
		}
		if secret, found := read.Get[corev1.Secret](api, api.Ref(source.Secret, p.Ref.Namespace, from.Name)).Get(); found {
			for _, value := range secret.Data {
				api.Session.Scrubber.Add(string(value))
			}
		}
	}
}

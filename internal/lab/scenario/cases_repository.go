package scenario

import (
	"fmt"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
)

var _ = register(repositoryScenarios)

// repositoryScenarios are faults above the HelmChart.
func repositoryScenarios() []Scenario {
	const noVersion = "invalid chart reference: failed to get chart version for remote reference: no 'store' chart with version matching '2.4.0' found"
	fetchFails := func(status string) string {
		return "failed to fetch Helm repository index: failed to fetch https://example.org/charts/index.yaml : " + status
	}
	return []Scenario{
		flux("repository-refuses", func(w *World, r *Release) Want {
			w.addRepository(w.Namespace, 0, fetchFails("403 Forbidden"))
			r.Create(stuck).UseHelmChart().breakSource("NoSourceArtifact", "no artifact available for HelmRepository source '"+repositoryName+"'")
			return blocked("SourceNotReady").blaming(repositoryName, "403")
		}),
		flux("repository-refuses-since-its-last-index", func(w *World, r *Release) Want {
			w.addRepository(w.Namespace, settled, fetchFails("401 Unauthorized"))
			r.Create(stuck).UseHelmChart().breakSource("InvalidChartReference", noVersion)
			return blocked("SourceNotReady").blaming(repositoryName, "401")
		}).against("A version that the index lacks does not exist."),
		flux("repository-index-may-be-stale", func(w *World, r *Release) Want {
			w.addRepository(w.Namespace, 20*time.Hour, "")
			r.Create(stuck).UseHelmChart().breakSource("InvalidChartReference", noVersion)
			return blocked("SourceNotReady").blaming(repositoryName).advising(repositoryName)
		}),
		flux("repository-in-another-namespace", func(w *World, r *Release) Want {
			w.addRepository("flux-system", settled, "")
			r.Create(stuck).UseHelmChart().breakSource("SourceUnavailable",
				fmt.Sprintf("failed to get source: HelmRepository.source.toolkit.fluxcd.io %q not found", repositoryName))
			return blocked("SourceNotReady").blaming(repositoryName, "flux-system").advising("sourceRef")
		}),
		flux("source-controller-is-down", func(w *World, r *Release) Want {
			w.addSourceController().Break(stuck, RunsOutOfMemory())
			r.Await(stuck, helmv2.ArtifactFailedReason, `Could not load chart: GET http://source-controller.flux-system.svc/store.tgz giving up after 10 attempt(s): `+
				`Get "http://source-controller.flux-system.svc/store.tgz": dial tcp 10.96.4.2:80: connect: connection refused`)
			return blocked("SourceNotReady").blaming("source-controller", "OOMKilled")
		}).against("A source that reads Ready can be downloaded."),
		flux("source-controller-is-innocent", func(w *World, r *Release) Want {
			w.addSourceController()
			r.Create(stuck).breakSource("OCIArtifactPullFailed", "failed to determine artifact digest: MANIFEST_UNKNOWN")
			return blocked("SourceNotReady").blaming("MANIFEST_UNKNOWN").without("source-controller")
		}),
		flux("cross-namespace-source-forbidden", func(w *World, r *Release) Want {
			w.Controllers[0].addFlag("--no-cross-namespace-refs=true")
			r.Create(stuck).Source.Namespace = "flux-system"
			w.Patch(ManagementServer, kindHelmRelease.name, r.Name, SetField([]string{helmv2.HelmReleaseFinalizer}, "metadata", "finalizers"))
			return blocked("SourceNotReady").blaming("no-cross-namespace-refs").without("shard")
		}).against("A release without conditions has no controller."),
		flux("cross-namespace-flag-and-local-source", func(w *World, _ *Release) Want {
			w.Controllers[0].addFlag("--no-cross-namespace-refs=true")
			return healthy()
		}),
	}
}

func (w *World) addSourceController() *Workload {
	controller := newWorkload("source-controller", "source-controller", platformAge)
	controller.Namespace, controller.Labels["app.kubernetes.io/component"] = "flux-system", controller.Name
	w.extend(ManagementServer, func(o *objects) { o.addWorkload(nil, controller) })
	return controller
}

package collect

import (
	"errors"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/collect/provider"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// index holds the kinds that are listed for every release.
type index struct {
	*capi.Index
	releases     *read.Index[*flux.Release]
	templates    *read.Index[*provider.TalosTemplate]
	kamajiPlanes *read.Index[*provider.ControlPlaneObject]
	// These show whether a cluster could grow.
	vmTemplates *read.Index[*read.Object]
	chartJobs   *read.Index[cozystack.ChartJob]
}

func newIndex(r *read.Run, scope string) *index {
	releases := read.StartIndex(r, source.HelmRelease.In(scope), flux.Decoder(cozystack.IsPool), nil)
	// Only a release that is not settled waits for an object, and a fleet has too many to keep the rest.
	mayBeAwaited := func(namespace string) bool {
		return scope != "" || !facts.All(releases.Found(namespace), (*flux.Release).Settled)
	}
	vmTemplates := source.Query{Kind: source.KubevirtMachineTemplate, Namespace: scope, MetadataOnly: true}
	chartJobs := source.Query{Kind: source.Job, Namespace: scope, Labels: kube.LabelRelease}
	return &index{
		Index:     capi.StartIndex(r, scope, mayBeAwaited),
		releases:  releases,
		templates: read.StartIndex(r, source.TalosConfigTemplate.In(scope), read.Decode[provider.TalosTemplate], mayBeAwaited),
		kamajiPlanes: read.StartIndex(r, source.KamajiControlPlane.In(scope),
			read.Decode[provider.ControlPlaneObject], mayBeAwaited),
		vmTemplates: read.StartIndex(r, vmTemplates, read.Decode[read.Object], nil),
		chartJobs:   read.StartIndex(r, chartJobs, read.Decoder(cozystack.NewChartJob), nil),
	}
}

// listed returns an object of the kinds that are both indexed and found in manifests.
func (i *index) listed(ref facts.Ref) ([]byte, bool) {
	for _, lookUp := range []func(facts.Ref) ([]byte, bool){i.Clusters.Raw, i.Deployments.Raw, i.templates.Raw, i.kamajiPlanes.Raw, i.Autoscalers.Raw} {
		if raw, found := lookUp(ref); found {
			return raw, true
		}
	}
	return nil, false
}

// releasesErr says why releases may be missing from the scope. Where Flux is not installed, none is.
func (i *index) releasesErr(scope string) error { return unlessNotServed(i.releases.Of(scope).Err) }

func unlessNotServed(err error) error {
	if errors.Is(err, source.ErrNotServed) {
		return nil
	}
	return err
}

// hasAllThatWasSaved is for saved input that holds only some of the releases, or only Clusters. No more will come.
func (i *index) hasAllThatWasSaved(scope string) bool {
	releases := i.releases.Of(scope)
	return errors.Is(releases.Err, source.ErrNotSaved) && len(releases.Items)+len(i.Clusters.Of(scope).Items) > 0
}

func (i *index) unread(scope string) (unread []facts.Unread) {
	if err := i.releasesErr(scope); err != nil {
		unread = append(unread, facts.Unread{What: "the rest of the HelmReleases", Reason: err.Error()})
	}
	if err := unlessNotServed(i.Clusters.Of(scope).Err); err != nil {
		unread = append(unread, facts.Unread{What: "Clusters, so tenant clusters are recognised by their labels alone", Reason: err.Error()})
	}
	return unread
}

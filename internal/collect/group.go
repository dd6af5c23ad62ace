package collect

import (
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// Labels by which Flux and Cozystack tie objects together.
const (
	labelOwnerName      = "helm.toolkit.fluxcd.io/name"
	labelOwnerNamespace = "helm.toolkit.fluxcd.io/namespace"
	labelShard          = "sharding.fluxcd.io/key"
	labelAppKind        = "apps.cozystack.io/application.kind"
	labelAppName        = "apps.cozystack.io/application.name"
	labelTargetCluster  = "cozystack.io/target-cluster-name"

	appKindCluster = "Kubernetes"
	appKindPool    = "KubernetesNodes"
)

// entry is a facts.Entry while it is being read.
type entry struct {
	facts.Entry
	owner *release
	// releases are the owner, then the members.
	releases []*release
	tenant   *tenantSeed
	// awaited are the entries of child releases that Helm's wait hangs on.
	awaited []*entry
}

// tenantSeed is what the index knows of a tenant cluster.
type tenantSeed struct {
	ref facts.Ref
	// cluster is nil when none was listed.
	cluster *cluster
	// others are further Clusters of the same release.
	others []*cluster
}

// group is the releases of one namespace, folded into entries.
type group struct {
	entries []*entry
	byName  map[string]*release
}

func ownerOf(labels map[string]string) facts.Ref {
	if labels[labelOwnerName] == "" {
		return facts.Ref{}
	}
	return refIn(facts.Management, source.HelmRelease, labels[labelOwnerNamespace], labels[labelOwnerName])
}

func (r *run) group(namespace string) *group {
	built, _ := remember(&r.groups, namespace, func() (*group, error) { return r.buildGroup(namespace), nil })
	return built
}

func (r *run) buildGroup(namespace string) *group {
	releases := r.index.releases.found(namespace)
	g := &group{byName: make(map[string]*release, len(releases))}
	parents := parentIndex{byOwner: map[facts.Ref]*entry{}, byCluster: map[string]*entry{}, byApp: map[string]*entry{}}
	for _, release := range releases {
		g.byName[release.Ref.Name] = release
		if seed := r.tenantSeed(release); seed != nil {
			parents.add(newEntry(release, seed), r.index.deployments.found(seed.ref.Namespace))
		}
	}
	for _, release := range releases {
		if release.entry == nil {
			if parent := parents.of(release); parent != nil {
				release.entry, release.IntoTenant = parent, release.deploysInto(parent.tenant.ref)
				parent.releases = append(parent.releases, release)
				parent.Members = append(parent.Members, &release.Release)
				continue
			}
			newEntry(release, nil)
		}
		g.entries = append(g.entries, release.entry)
	}
	return g
}

func newEntry(owner *release, tenant *tenantSeed) *entry {
	owner.entry = &entry{Entry: facts.Entry{Release: &owner.Release}, owner: owner, releases: []*release{owner}, tenant: tenant}
	return owner.entry
}

// tenantSeed returns nil for a release that is not a tenant cluster.
func (r *run) tenantSeed(release *release) *tenantSeed {
	labelled := release.labels[labelAppKind] == appKindCluster
	if release.Kubeconfig != nil && !labelled {
		return nil
	}
	expected := ptr.Deref(release.inventoriedCluster, refIn(facts.Management, source.Cluster, release.TargetNamespace, release.HelmName))
	var owned []*cluster
	for _, namespace := range slices.Compact([]string{release.Ref.Namespace, expected.Namespace}) {
		for _, cluster := range r.index.clusters.found(namespace) {
			if cluster.owner == release.Ref || labelled && cluster.ref == expected {
				owned = append(owned, cluster)
			}
		}
	}
	switch {
	case len(owned) > 0:
		return &tenantSeed{ref: owned[0].ref, cluster: owned[0], others: owned[1:]}
	case labelled || release.inventoriedCluster != nil:
		return &tenantSeed{ref: expected}
	}
	return nil
}

// parentIndex finds the tenant cluster that an add-on or node-pool release belongs to.
type parentIndex struct {
	byOwner          map[facts.Ref]*entry
	byCluster, byApp map[string]*entry
	byPoolOwner      map[facts.Ref]*entry
}

func (p *parentIndex) add(parent *entry, deployments []*machineDeployment) {
	p.byOwner[parent.Release.Ref] = parent
	p.byCluster[parent.tenant.ref.Name] = parent
	p.byApp[parent.owner.app()] = parent
	for _, deployment := range deployments {
		if deployment.cluster == parent.tenant.ref.Name {
			if p.byPoolOwner == nil {
				p.byPoolOwner = map[facts.Ref]*entry{}
			}
			p.byPoolOwner[deployment.Owner] = parent
		}
	}
}

func (p *parentIndex) of(member *release) *entry {
	candidates := []*entry{p.byCluster[member.labels[labelTargetCluster]], p.byPoolOwner[member.Ref], p.byOwner[ownerOf(member.labels)]}
	if member.poolOfApp != "" {
		candidates = append(candidates, p.byApp[member.poolOfApp])
	}
	for _, candidate := range candidates {
		if candidate != nil {
			return candidate
		}
	}
	return nil
}

// app is the release's name as a Cozystack app, or empty.
func (r *release) app() string {
	if name := r.labels[labelAppName]; name != "" || r.labels[labelAppKind] != appKindCluster {
		return name
	}
	return strings.TrimPrefix(r.Ref.Name, "kubernetes-")
}

func (r *release) deploysInto(cluster facts.Ref) bool {
	return r.Kubeconfig != nil && (r.labels[labelTargetCluster] == cluster.Name ||
		r.Kubeconfig.Ref.Name == cluster.Name+adminKubeconfigSuffix || r.Kubeconfig.Ref.Name == cluster.Name+contractKubeconfigSuffix)
}

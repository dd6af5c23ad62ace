package cozystack

import (
	"slices"

	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Family is the releases that are reported as one: a tenant cluster's, or any other release alone.
type Family struct {
	Owner *flux.Release
	// Members are a tenant cluster's add-ons and node pools.
	Members []*flux.Release
	// Tenant is nil when the owner is not a tenant cluster.
	Tenant *Tenant
}

// Tenant is what the index knows of a tenant cluster.
type Tenant struct {
	Ref facts.Ref
	// Cluster is nil when none was listed.
	Cluster *capi.Cluster
	// Others are further Clusters of the same release.
	Others []*capi.Cluster
}

// Fold puts each release of one namespace into exactly one family, and marks the add-ons.
func Fold(releases []*flux.Release, clusters *read.Index[*capi.Cluster], deployments *read.Index[*capi.MachineDeployment]) []*Family {
	var families []*Family
	var rest []*flux.Release
	parents := parentIndex{
		byOwner: map[facts.Ref]*Family{}, byPoolOwner: map[facts.Ref]*Family{}, byCluster: map[string]*Family{}, byApp: map[string]*Family{},
	}
	for _, release := range releases {
		release.IsApp = release.Labels[labelAppKind] != ""
		tenant := tenantOf(release, clusters)
		if tenant == nil {
			rest = append(rest, release)
			continue
		}
		family := &Family{Owner: release, Tenant: tenant}
		families = append(families, family)
		parents.add(family, deployments.Found(tenant.Ref.Namespace))
	}
	for _, release := range rest {
		if parent := parents.of(release); parent != nil {
			release.IntoTenant = deploysInto(release, parent.Tenant.Ref)
			parent.Members = append(parent.Members, release)
		} else {
			families = append(families, &Family{Owner: release})
		}
	}
	return families
}

// tenantOf returns nil for a release that is not a tenant cluster.
func tenantOf(release *flux.Release, clusters *read.Index[*capi.Cluster]) *Tenant {
	labelled := release.Labels[labelAppKind] == appKindCluster
	if release.Kubeconfig != nil && !labelled {
		return nil
	}
	expected := ptr.Deref(release.InventoriedCluster, read.RefIn(facts.Management, source.Cluster, release.TargetNamespace, release.HelmName))
	var owned []*capi.Cluster
	for _, namespace := range slices.Compact([]string{release.Ref.Namespace, expected.Namespace}) {
		for _, cluster := range clusters.Found(namespace) {
			if cluster.Owner == release.Ref || labelled && cluster.Ref == expected {
				owned = append(owned, cluster)
			}
		}
	}
	switch {
	case len(owned) > 0:
		return &Tenant{Ref: owned[0].Ref, Cluster: owned[0], Others: owned[1:]}
	case labelled || release.InventoriedCluster != nil:
		return &Tenant{Ref: expected}
	}
	return nil
}

// parentIndex finds the tenant cluster that an add-on or node-pool release belongs to.
type parentIndex struct {
	byOwner          map[facts.Ref]*Family
	byCluster, byApp map[string]*Family
	byPoolOwner      map[facts.Ref]*Family
}

func (p *parentIndex) add(parent *Family, deployments []*capi.MachineDeployment) {
	p.byOwner[parent.Owner.Ref] = parent
	p.byCluster[parent.Tenant.Ref.Name] = parent
	p.byApp[AppOf(parent.Owner)] = parent
	for _, deployment := range deployments {
		if deployment.ClusterName == parent.Tenant.Ref.Name {
			p.byPoolOwner[deployment.Owner] = parent
		}
	}
}

func (p *parentIndex) of(member *flux.Release) *Family {
	candidates := []*Family{p.byCluster[member.Labels[labelTargetCluster]], p.byPoolOwner[member.Ref], p.byOwner[flux.OwnerOf(member.Labels)]}
	if app := appOfPool(member); app != "" {
		candidates = append(candidates, p.byApp[app])
	}
	for _, candidate := range candidates {
		if candidate != nil {
			return candidate
		}
	}
	return nil
}

package cozystack

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Family is what is reported as one: a tenant cluster with its releases, or any other release alone.
type Family struct {
	// Owner is nil for a Cluster that no release stands behind.
	Owner *flux.Release
	// Members are a tenant cluster's add-ons and node pools.
	Members []*flux.Release
	// Tenants is empty when the owner has to do with no Cluster. The main one is first.
	Tenants []*Tenant
}

// Tenant is what the index knows of a tenant cluster.
type Tenant struct {
	Ref facts.Ref
	// Cluster is nil when none was listed.
	Cluster *capi.Cluster
	// NamedBy are the pools that name it, if nothing else does.
	NamedBy []*facts.Pool
}

// Fold puts each release and each Cluster of one namespace into one family, and marks the add-ons.
// A Cluster whose release is in another namespace is left to that one.
func Fold(namespace string, releases *read.Index[*flux.Release], index *capi.Index) []*Family {
	var families []*Family
	var rest []*flux.Release
	parents := parentIndex{
		byOwner: map[facts.Ref]*Family{}, byPoolOwner: map[facts.Ref]*Family{},
		byCluster: map[string]*Family{}, byApp: map[string]*Family{},
	}
	addParent := func(family *Family) {
		families = append(families, family)
		parents.add(family, index)
	}
	for _, release := range releases.Found(namespace) {
		release.IsApp = release.Labels[labelAppKind] != ""
		if tenants := tenantsOf(release, index); len(tenants) > 0 {
			addParent(&Family{Owner: release, Tenants: tenants})
		} else {
			rest = append(rest, release)
		}
	}
	for _, cluster := range index.Clusters.Found(namespace) {
		if parents.byCluster[cluster.Ref.Name] == nil && !mayHaveRelease(cluster, releases, index) {
			addParent(&Family{Tenants: []*Tenant{{Ref: cluster.Ref, Cluster: cluster}}})
		}
	}
	for _, release := range rest {
		if parent := parents.of(release); parent != nil {
			release.IntoTenant = deploysInto(release, parent.Tenants[0])
			parent.Members = append(parent.Members, release)
		} else {
			families = append(families, &Family{Owner: release, Tenants: namedInValues(release, index)})
		}
	}
	for _, deployment := range index.Deployments.Found(namespace) {
		if parents.byCluster[deployment.ClusterName] == nil {
			addStrayPool(families, deployment, index)
		}
	}
	return families
}

// tenantsOf returns nothing for a release that is not a tenant cluster.
func tenantsOf(release *flux.Release, index *capi.Index) (tenants []*Tenant) {
	ofClusterChart := isClusterChart(release)
	if release.Kubeconfig != nil && !ofClusterChart {
		return nil
	}
	expected := ptr.Deref(release.InventoriedCluster, read.Ref(source.Cluster, release.TargetNamespace, release.HelmName))
	for _, namespace := range slices.Compact([]string{release.Ref.Namespace, expected.Namespace}) {
		for _, cluster := range index.Clusters.Found(namespace) {
			if cluster.Owner == release.Ref || ofClusterChart && cluster.Ref == expected {
				tenants = append(tenants, &Tenant{Ref: cluster.Ref, Cluster: cluster})
			}
		}
	}
	if len(tenants) == 0 && (ofClusterChart || release.InventoriedCluster != nil) {
		return []*Tenant{{Ref: expected}}
	}
	return tenants
}

// mayHaveRelease is for a Cluster that no release of its own namespace was seen to claim.
func mayHaveRelease(cluster *capi.Cluster, releases *read.Index[*flux.Release], index *capi.Index) bool {
	if cluster.Owner.IsZero() {
		return false
	}
	for _, release := range releases.Found(cluster.Owner.Namespace) {
		if release.Ref == cluster.Owner {
			return slices.ContainsFunc(tenantsOf(release, index), func(t *Tenant) bool { return t.Cluster == cluster })
		}
	}
	// It may be in the part of the list that never came.
	return source.Failed(releases.Of(cluster.Ref.Namespace).Err)
}

// namedInValues is for a node-pool release without a parent, whose MachineDeployment is unread and so cannot tell.
func namedInValues(release *flux.Release, index *capi.Index) []*Tenant {
	namespace, app := release.Ref.Namespace, appOfPool(release)
	ref := read.Ref(source.Cluster, namespace, "kubernetes-"+app)
	if app == "" || index.Cluster(ref) != nil || index.Deployments.Of(namespace).Err == nil || !release.Settled() {
		return nil
	}
	return []*Tenant{{Ref: ref, NamedBy: []*facts.Pool{{Ref: release.Ref, Created: release.Created}}}}
}

// addStrayPool gives the release of a pool whose Cluster was not listed that Cluster to answer for.
func addStrayPool(families []*Family, deployment *capi.MachineDeployment, index *capi.Index) {
	ref := read.Ref(source.Cluster, deployment.Ref.Namespace, deployment.ClusterName)
	if deployment.Deleting() || index.Cluster(ref) != nil {
		return
	}
	owns := func(r *flux.Release) bool { return r != nil && r.Ref == deployment.Owner }
	for _, family := range families {
		if !owns(family.Owner) && !slices.ContainsFunc(family.Members, owns) {
			continue
		}
		at := slices.IndexFunc(family.Tenants, func(t *Tenant) bool { return t.Ref == ref })
		if at < 0 {
			at, family.Tenants = len(family.Tenants), append(family.Tenants, &Tenant{Ref: ref})
		}
		family.Tenants[at].NamedBy = append(family.Tenants[at].NamedBy, &deployment.Pool)
	}
}

// parentIndex finds the tenant cluster that an add-on or node-pool release belongs to.
type parentIndex struct {
	byOwner, byPoolOwner map[facts.Ref]*Family
	byCluster, byApp     map[string]*Family
}

func (p *parentIndex) add(parent *Family, index *capi.Index) {
	if owner := parent.Owner; owner != nil {
		p.byOwner[owner.Ref], p.byApp[AppOf(owner)] = parent, parent
	}
	for _, tenant := range parent.Tenants {
		p.byCluster[tenant.Ref.Name] = parent
		for _, deployment := range index.Deployments.Found(tenant.Ref.Namespace) {
			if deployment.ClusterName == tenant.Ref.Name {
				p.byPoolOwner[deployment.Owner] = parent
			}
		}
	}
}

func (p *parentIndex) of(member *flux.Release) *Family {
	family := cmp.Or(
		p.byCluster[member.Labels[labelTargetCluster]], p.byPoolOwner[member.Ref], p.byOwner[kube.ReleaseOf(member.Labels)],
	)
	if app := appOfPool(member); app != "" {
		return cmp.Or(family, p.byApp[app])
	}
	return family
}

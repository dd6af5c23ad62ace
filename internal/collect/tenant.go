package collect

import (
	"sync"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/collect/provider"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/token"
)

// tenantReader orders the reads of one tenant cluster.
type tenantReader struct {
	*provider.Reader
	// cluster is the part of Reader that knows no provider.
	cluster *capi.Reader
	owner   *flux.Release
	// pinCA is Options.PinTenantCA.
	pinCA bool
}

func (r *run) newTenantReader(session *read.Session, family *cozystack.Family) *tenantReader {
	listed := family.Tenant
	cluster := &capi.Reader{Session: session, Cluster: listed.Cluster, Facts: &facts.Tenant{
		Site:       facts.Site{Role: facts.InTenant, ID: listed.Ref.Path()},
		ClusterRef: listed.Ref,
		Joining:    facts.Joining{TokenSource: cozystack.TokenSourceOf(listed.Ref)},
	}}
	t := &tenantReader{
		Reader:  &provider.Reader{Reader: cluster, TalosTemplates: r.index.templates},
		cluster: cluster, owner: family.Owner, pinCA: r.PinTenantCA,
	}
	t.API = sync.OnceValue(t.connectTenant)
	t.ReleaseToken = sync.OnceValue(func() facts.Fact[token.Token] { return cozystack.ReadCurrentToken(cluster) })
	if listed.Cluster != nil {
		t.Facts.Cluster = facts.Known(listed.Cluster.Cluster)
	} else {
		t.Facts.Cluster = facts.Then(r.index.clusters.In(t.Management, listed.Ref.Namespace), func([]*capi.Cluster) facts.Fact[facts.Cluster] {
			return facts.Absent[facts.Cluster]()
		})
	}
	t.Facts.MembersListed = r.index.releases.In(t.Management, family.Owner.Ref.Namespace).IsPresent()
	if !t.Facts.Cluster.IsAbsent() {
		t.Facts.Pools = t.AssemblePools(r.index.deployments, r.index.machines)
	}
	return t
}

func (t *tenantReader) examine() {
	if !t.Facts.Cluster.IsPresent() {
		t.Facts.AwaitingEtcd = cozystack.ReadAwaitingEtcd(t.cluster)
		if t.Facts.Cluster.IsAbsent() || t.Facts.AwaitingEtcd.IsPresent() {
			return
		}
	}
	// Cluster API's view already tells most of what to read, so the two APIs are asked side by side.
	cluster := t.Facts.Cluster.OrZero()
	suspected := !t.Facts.WorkersSettled() || !cluster.ControlPlaneReady.IsTrue() || cluster.ControlPlaneShort
	pools := t.Facts.Pools.OrZero()
	read.Together(
		t.readJoining,
		func() { read.ForEach(pools, t.readPool) },
		func() {
			if suspected {
				t.Facts.ControlPlane = t.ReadControlPlane()
			}
		},
	)
	t.MatchNodes()
	t.MatchRequests()
	read.Together(
		t.explainJoining,
		func() { read.ForEach(pools, t.readTemplateJobs) },
		func() {
			if !t.Facts.Nodes.IsPresent() {
				t.Facts.ControlPlane = t.ReadSilentControlPlane()
			}
		},
	)
	t.ListUnchecked()
}

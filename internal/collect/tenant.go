package collect

import (
	"slices"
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
	// owner is nil for a Cluster that no release stands behind.
	owner *flux.Release
	// addons are the releases that deploy into it.
	addons []*flux.Release
	index  *index
	// oneOfSeveral says that the entry has other clusters too.
	oneOfSeveral bool
	// kubeconfig is what API looked up.
	kubeconfig provider.KubeconfigLookup
	// pinCA is Options.PinTenantCA.
	pinCA bool
}

func (r *run) newTenantReader(session *read.Session, family *cozystack.Family, listed *cozystack.Tenant) *tenantReader {
	cluster := &capi.Reader{Session: session, Index: r.index.Index, Cluster: listed.Cluster, Facts: &facts.Tenant{
		ClusterID:  facts.ClusterID{Role: facts.InTenant, ID: listed.Ref.Path()},
		ClusterRef: listed.Ref,
		NamedBy:    listed.NamedBy,
		Joining:    facts.Joining{TokenSource: cozystack.TokenSourceOf(listed.Ref)},
	}}
	t := &tenantReader{
		Reader:  &provider.Reader{Reader: cluster, TalosTemplates: r.index.templates, KamajiPlanes: r.index.kamajiPlanes},
		cluster: cluster, owner: family.Owner, pinCA: r.PinTenantCA, index: r.index,
		oneOfSeveral: slices.ContainsFunc(family.Tenants, func(other *cozystack.Tenant) bool {
			return other != listed && other.Cluster != nil
		}),
	}
	if listed == family.Tenants[0] {
		t.addons = facts.Filter(family.Members, func(r *flux.Release) bool { return r.IntoTenant })
	}
	t.EtcdOfDatastore = func(name string) (facts.Ref, bool) { return cozystack.EtcdOfDatastore(r.index.releases, name) }
	t.API = sync.OnceValue(t.connectTenant)
	t.ReleaseToken = sync.OnceValue(func() facts.Fact[token.Token] { return cozystack.ReadCurrentToken(cluster) })
	if listed.Cluster != nil {
		t.Facts.Cluster = facts.Known(listed.Cluster.Cluster)
	} else {
		t.Facts.Cluster = facts.Then(r.index.Clusters.In(t.Management, listed.Ref.Namespace), func([]*capi.Cluster) facts.Fact[facts.Cluster] {
			return facts.Absent[facts.Cluster]()
		})
	}
	home := listed.Ref.Namespace
	if family.Owner != nil {
		home = family.Owner.Ref.Namespace
	}
	t.Facts.MembersListed = r.index.releasesErr(home) == nil || r.index.releases.In(t.Management, home).IsPresent()
	if !t.Facts.Cluster.IsAbsent() {
		t.Facts.Pools = t.AssemblePools()
	}
	return t
}

func (t *tenantReader) examine() {
	if len(t.Facts.NamedBy) > 0 {
		beside := t.index.Clusters.Found(t.Facts.ClusterRef.Namespace)
		t.Facts.Neighbours = facts.MapSlice(beside, func(cluster *capi.Cluster) string { return cluster.Ref.Name })
		return
	}
	if !t.Facts.Cluster.IsPresent() {
		t.Facts.AwaitingEtcd = cozystack.ReadAwaitingEtcd(t.cluster)
		if t.Facts.IsNotCreated() {
			return
		}
	}
	// Cluster API's view already tells most of what to read, so the two APIs are asked side by side.
	pools := t.Facts.Pools.OrZero()
	suspected := t.suspectsControlPlane()
	read.Together(
		t.readJoining,
		func() { read.ForEach(pools, t.readPool) },
		func() { t.Facts.ControlPlane = t.ReadControlPlane(suspected, false) },
		func() { read.ForEach(t.Facts.ControlPlaneMachines, t.ReadControlPlaneMachine) },
		func() { read.ForEach(t.Facts.Leaving(), t.ReadRemains) },
		t.readParts, t.readAutoscaler,
		func() { t.Facts.StoppedControllers = t.ReadStoppedControllers() },
	)
	t.MatchInstances()
	t.MatchNodes()
	t.MatchRequests()
	read.Together(t.explainJoining, func() { read.ForEach(pools, t.readTemplateJobs) }, t.explainSilence, t.readServices)
	t.ListUnchecked()
}

func (t *tenantReader) suspectsControlPlane() bool {
	cluster := t.Facts.Cluster.OrZero()
	machineFails := slices.ContainsFunc(t.Facts.ControlPlaneMachines, func(machine *facts.Worker) bool {
		return !machine.Healthy() || machine.Deleting()
	})
	return !t.Facts.WorkersSettled() || !cluster.ControlPlaneReady.IsTrue() || cluster.ControlPlaneShort || machineFails
}

// readParts reads the objects that the Cluster waits for, to come up or to go.
func (t *tenantReader) readParts() {
	cluster := t.Facts.Cluster.OrZero()
	if t.Facts.Deleting() {
		for _, ref := range []facts.Ref{cluster.ControlPlaneRef, cluster.InfraRef} {
			if part, exists := t.ReadPart(ref).Get(); exists {
				t.Facts.Remains = append(t.Facts.Remains, part)
			}
		}
	} else if cluster.InfraReady.IsUnmet() {
		t.ReadInfrastructure()
	}
}

// explainSilence is for a tenant that does not answer us, or Cluster API.
func (t *tenantReader) explainSilence() {
	probeFails := t.Facts.Cluster.OrZero().Probe.IsFalse()
	if t.Facts.Nodes.IsPresent() && !probeFails {
		return
	}
	t.Facts.Admin = t.kubeconfig.Credential()
	read.Together(func() { t.Facts.ControlPlane = t.ReadControlPlane(true, true) }, func() {
		if probeFails && t.Facts.Kubeconfig.IsPresent() {
			t.Facts.ClusterAPICredential = t.ReadClusterAPICredential()
		}
	})
}

package collect

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// providersWorkloads are those that a control plane's provider puts into its cluster.
var providersWorkloads = []string{"kube-system/konnectivity-agent", "kube-system/coredns", "kube-system/kube-proxy"}

// readServices finds what the platform owes a cluster that is up, and does not deliver.
func (t *tenantReader) readServices() {
	if t.Facts.Deleting() || !t.Facts.HasReadyNode() && !t.Facts.Idle() {
		return
	}
	reads := []func() []facts.ServiceFault{t.readInside, t.readIngress, t.readInfrastructureServices}
	t.Facts.ServiceFaults = slices.Concat(read.Map(reads, func(each func() []facts.ServiceFault) []facts.ServiceFault { return each() })...)
}

func faultsOf(service facts.ClusterService, problems ...*facts.Problem) []facts.ServiceFault {
	return facts.MapSlice(problems, func(p *facts.Problem) facts.ServiceFault {
		return facts.ServiceFault{Service: service, Problem: p}
	})
}

func (t *tenantReader) readInside() (faults []facts.ServiceFault) {
	ready := facts.Filter(t.Facts.Nodes.OrZero(), func(node facts.Node) bool { return node.Ready.IsTrue() })
	if len(ready) == 0 {
		return nil
	}
	// No other status of a frozen cluster can be believed.
	if frozen := kube.CheckHeartbeats(t.API(), ready); frozen != nil {
		return faultsOf(facts.Writes, frozen)
	}
	for _, worker := range t.Facts.Workers() {
		if node := worker.Node.OrZero(); worker.Healthy() && node.StartupTaint != "" {
			faults = append(faults, faultsOf(facts.Scheduling, kube.CheckTaint(t.API(), node))...)
		}
	}
	return append(faults, faultsOf(facts.Addons, t.readAddons()...)...)
}

// readAddons leaves out an add-on that Helm is still waiting for, since its release reports that.
func (t *tenantReader) readAddons() []*facts.Problem {
	api := t.API()
	addons := slices.DeleteFunc(slices.Clone(t.addons), func(r *flux.Release) bool {
		return !r.Settled() && !runsUnwatched(r)
	})
	// Most tenants have no workload to ask about.
	applied := sync.OnceValue(func() sets.Set[facts.Ref] {
		all := sets.New[facts.Ref]()
		for _, addon := range addons {
			all.Insert(addon.Ref).Insert(addon.Applied(api.ClusterID)...)
		}
		return all
	})
	problems := kube.CheckWorkloads(api, func(workload, owner, release facts.Ref) bool {
		return applied().HasAny(workload, owner, release) ||
			release.IsZero() && slices.Contains(providersWorkloads, workload.Path())
	})
	for _, addon := range addons {
		if addon.Settled() {
			problems = append(problems, kube.CheckDeleted(api, addon.Applied(api.ClusterID))...)
		}
	}
	return problems
}

// readIngress goes by the objects alone. That this plugin cannot take the direct route proves nothing.
func (t *tenantReader) readIngress() []facts.ServiceFault {
	plane := t.Facts.ControlPlaneRef()
	if !read.KindOf(plane).Is(source.KamajiControlPlane) {
		return nil
	}
	selector := kube.Selector{Namespace: plane.Namespace, Label: "kamaji.clastix.io/name", Value: plane.Name}
	return faultsOf(facts.APIIngress, kube.CheckSelected(t.Management, source.Ingress, selector)...)
}

// readInfrastructureServices checks what KubeVirt's CSI driver and cloud controller make in the management cluster for
// a tenant's claims and LoadBalancers.
func (t *tenantReader) readInfrastructureServices() []facts.ServiceFault {
	if !slices.ContainsFunc(t.Facts.Workers(), (*facts.Worker).OnKubeVirt) {
		return nil
	}
	cluster := t.Facts.ClusterRef
	selector := kube.Selector{Namespace: cluster.Namespace, Label: clusterv1.ClusterNameLabel, Value: cluster.Name}
	var volumes, pending, refused []*facts.Problem
	read.Together(
		func() { volumes = kube.CheckSelected(t.Management, source.DataVolume, selector) },
		func() { pending = kube.CheckSelected(t.Management, source.Service, selector) },
		// A Service that a quota refuses out there shows only in the tenant.
		func() { refused = kube.CheckSelected(t.API(), source.Service, kube.Selector{}) },
	)
	return slices.Concat(
		faultsOf(facts.Volumes, facts.Filter(volumes, (*facts.Problem).IsFault)...),
		faultsOf(facts.LoadBalancers, pending...),
		faultsOf(facts.LoadBalancers, facts.Filter(refused, func(p *facts.Problem) bool { return p.Has(kube.IsOverQuota) })...),
	)
}

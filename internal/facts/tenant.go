package facts

import (
	"slices"
	"strings"
	"time"
)

// Tenant is a tenant cluster, from its datastore to its Nodes.
type Tenant struct {
	ClusterID ClusterID
	// ClusterRef names the Cluster API Cluster, whether or not it exists.
	ClusterRef Ref
	Cluster    Fact[Cluster]
	// AwaitingEtcd quotes the ConfigMap that the chart makes in place of a cluster.
	AwaitingEtcd Fact[Evidence]
	ControlPlane Fact[ControlPlane]
	// ControlPlaneMachines are the control plane's own, with those that are being deleted.
	ControlPlaneMachines []*Worker
	// Infrastructure is read only while the Cluster says that it is not ready.
	Infrastructure Fact[Part]
	// InfraFollows says that it becomes ready only once the control plane has an address.
	InfraFollows bool
	// Remains are the control plane and the infrastructure of a Cluster that is being deleted, while they exist.
	Remains []Part
	// NamedBy are the pools that name the Cluster, if nothing else speaks of it. Neighbours are the Clusters that do
	// exist there.
	NamedBy    []*Pool
	Neighbours []string
	// StoppedControllers are those of Cluster API and its providers that are known to be down.
	StoppedControllers []Controller

	Autoscaler Fact[Autoscaler]
	// PendingPods are read only if a pool is autoscaled.
	PendingPods Fact[[]PendingPod]

	// KubeconfigRef is the Secret with the admin kubeconfig.
	KubeconfigRef Ref
	Kubeconfig    Existence
	// Admin is the certificate in that Secret, and ClusterAPICredential the one that Cluster API uses.
	// They are read only when someone does not get in.
	Admin                Credential
	ClusterAPICredential Fact[Credential]
	// Access is present once the tenant's API has answered.
	Access Fact[Access]
	Pools  Fact[[]*Pool]
	// MembersListed is false when add-ons may be in a part of the list of releases that never came.
	MembersListed bool

	Joining
	// ServiceFaults are read only once the cluster is up.
	ServiceFaults []ServiceFault

	// NotChecked lists the links that this cluster's providers do not expose.
	NotChecked []string
}

// ClusterService is something that the platform owes a tenant cluster.
type ClusterService uint8

const (
	Addons ClusterService = iota
	Writes
	Scheduling
	APIIngress
	Volumes
	LoadBalancers
)

// ServiceFault is a problem that keeps a service from working.
type ServiceFault struct {
	Service ClusterService
	*Problem
}

type Cluster struct {
	Created   time.Time
	DeletedAt time.Time
	// PausedBy is the field that pauses it, or empty.
	PausedBy        string
	PausedSince     time.Time
	ControlPlaneRef Ref
	InfraRef        Ref
	InfraReady      Condition
	// InfraProvisioned says that the infrastructure was ready once, which is all that Machines wait for.
	InfraProvisioned bool
	// Leaving says what its deletion waits for. Finalizers are those that are not Cluster API's own.
	Leaving    Condition
	Finalizers []string
	// ControlPlaneReady is unmet if either style of condition is. Only the old one follows the provider for good.
	ControlPlaneReady Condition
	// ControlPlaneSince is when the control plane first served.
	ControlPlaneSince time.Time
	// ControlPlaneShort says that Cluster API counts fewer ready replicas than are wanted.
	ControlPlaneShort bool
	// Probe says whether Cluster API itself reaches the tenant.
	Probe Condition
	// TopologyFails is set when the Cluster's class cannot be applied to it, or a lifecycle hook holds that back.
	TopologyFails Condition
	HeldByHook    bool
	// TopologyWorkers is the number of workers that its topology asks for.
	TopologyWorkers int
}

// Access says how the tenant's API was reached.
type Access struct {
	Route   string
	Address string
}

// ControlPlaneRef is zero if the Cluster is absent or unread.
func (t *Tenant) ControlPlaneRef() Ref { return t.Cluster.OrZero().ControlPlaneRef }

func (t *Tenant) Workers() []*Worker {
	var workers []*Worker
	for _, pool := range t.Pools.OrZero() {
		workers = append(workers, pool.Workers...)
	}
	return workers
}

// Leaving returns the Machines that are being deleted, the workers first.
func (t *Tenant) Leaving() (leaving []*Worker) {
	for _, pool := range t.Pools.OrZero() {
		leaving = append(leaving, pool.Leaving...)
	}
	return append(leaving, Filter(t.ControlPlaneMachines, (*Worker).Deleting)...)
}

func (t *Tenant) Wanted() int {
	wanted := 0
	for _, pool := range t.Pools.OrZero() {
		wanted += pool.Wanted
	}
	return wanted
}

// Joined is the number of workers that Cluster API has matched to a Node that is not known to be gone.
func (t *Tenant) Joined() int {
	return len(Filter(t.Workers(), func(w *Worker) bool { return w.NodeName != "" && !w.Node.IsAbsent() }))
}

// HasReadyNode reports whether anything can run in the tenant. Without its Nodes, Cluster API's view decides.
func (t *Tenant) HasReadyNode() bool {
	if nodes, isRead := t.Nodes.Get(); isRead {
		return slices.ContainsFunc(nodes, func(node Node) bool { return node.Ready.IsTrue() })
	}
	return slices.ContainsFunc(t.Workers(), (*Worker).Healthy)
}

// WorkersSettled reports whether every pool is known to be complete and working.
func (t *Tenant) WorkersSettled() bool {
	return t.Pools.IsPresent() && All(t.Pools.OrZero(), (*Pool).Settled)
}

// Idle reports whether the cluster is known to want no worker, and to have none.
func (t *Tenant) Idle() bool { return t.Pools.IsPresent() && t.Wanted() == 0 && len(t.Workers()) == 0 }

// Uses reports whether any pool or worker is bootstrapped in this way.
func (t *Tenant) Uses(provider Bootstrap) bool {
	return slices.ContainsFunc(t.Pools.OrZero(), func(pool *Pool) bool {
		return pool.Bootstrap == provider && !pool.Deleting() ||
			slices.ContainsFunc(pool.Workers, func(w *Worker) bool { return w.Bootstrap == provider })
	})
}

// IsNotCreated reports whether the chart is known to have made no cluster.
func (t *Tenant) IsNotCreated() bool { return t.Cluster.IsAbsent() || t.AwaitingEtcd.IsPresent() }

func (t *Tenant) Deleting() bool { return !t.Cluster.OrZero().DeletedAt.IsZero() }

// IsClusterAPI reports whether the object is of Cluster API or one of its providers.
func IsClusterAPI(ref Ref) bool { return strings.HasSuffix(ref.Group, "cluster.x-k8s.io") }

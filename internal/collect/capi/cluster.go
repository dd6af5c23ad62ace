package capi

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

type Cluster struct {
	facts.Cluster
	Ref, Owner facts.Ref
	// Endpoint is spec.controlPlaneEndpoint as host:port.
	Endpoint string
	Labels   map[string]string
	// countsWorkers says that Cluster API wants some, in pools of any kind.
	countsWorkers bool
}

func (c *Cluster) Namespace() string { return c.Ref.Namespace }

func newCluster(o *object) *Cluster {
	meta := &o.Metadata
	current, old := o.styles()
	available, ready := current.Conditions.Get("ControlPlaneAvailable"), old.Conditions.Get("ControlPlaneReady")
	replicas := current.ControlPlane
	c := &Cluster{
		Ref: read.RefOf(source.Cluster, meta), Owner: kube.ReleaseOf(meta.Labels), Labels: meta.Labels,
		countsWorkers: ptr.Deref(current.Workers.DesiredReplicas, 0) > 0,
		Cluster: facts.Cluster{
			Created: meta.CreationTimestamp.Time, DeletedAt: read.DeletedAt(&o.Metadata), PausedBy: o.pausedBy(),
			Finalizers:      o.finalizersBesides(clusterv1.ClusterFinalizer),
			ControlPlaneRef: o.resolve(o.Spec.ControlPlaneRef), InfraRef: o.resolve(o.Spec.InfraRef),
			InfraReady: o.condition("InfrastructureReady"), InfraProvisioned: o.Status.provisioned(),
			ControlPlaneReady: read.FirstSet(read.FirstUnmet(available, ready), available, ready),
			ControlPlaneSince: trueSince(o.condition("ControlPlaneInitialized")),
			ControlPlaneShort: replicas.ReadyReplicas != nil &&
				*replicas.ReadyReplicas < ptr.Deref(replicas.DesiredReplicas, 0),
			PausedSince: trueSince(current.Conditions.Get("Paused")), Probe: current.Conditions.Get("RemoteConnectionProbe"),
		},
	}
	if o.Spec.Endpoint.Host != "" {
		c.Endpoint = o.Spec.Endpoint.String()
	}
	for _, pool := range o.Spec.Topology.Workers.MachineDeployments {
		c.TopologyWorkers += int(ptr.Deref(pool.Replicas, 0))
	}
	if deleting := current.Conditions.Get("Deleting"); deleting.IsTrue() {
		c.Leaving = deleting
	}
	topology := o.condition("TopologyReconciled")
	c.HeldByHook = topology.Reason == "LifecycleHookBlocking" || hookBlocks.MatchString(topology.Message)
	if topology.IsFalse() && (c.HeldByHook || slices.Contains(topologyErrors, topology.Reason)) {
		c.TopologyFails = topology
	}
	return c
}

// topologyErrors leave out the reasons of an upgrade that is under way, or deferred on purpose.
var topologyErrors = []string{"ReconcileFailed", "TopologyReconcileFailed", "ClusterClassNotReconciled"}

func trueSince(condition facts.Condition) (since time.Time) {
	if condition.IsTrue() {
		return condition.Since
	}
	return since
}

func SecretBeside(cluster facts.Ref, suffix string) facts.Ref {
	return read.Ref(source.Secret, cluster.Namespace, cluster.Name+suffix)
}

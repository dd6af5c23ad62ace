package capi

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Cluster is a Cluster of either API version.
type Cluster struct {
	facts.Cluster
	Ref, Owner facts.Ref
	// Endpoint is spec.controlPlaneEndpoint as host:port.
	Endpoint string
	Labels   map[string]string
	// countsWorkers says that Cluster API wants some, in pools of any kind.
	countsWorkers bool
}

// Namespace places the Cluster in an index.
func (c *Cluster) Namespace() string { return c.Ref.Namespace }

func newCluster(object *metav1.ObjectMeta, paused bool) *Cluster {
	return &Cluster{Ref: read.RefOf(source.Cluster, object), Owner: kube.ReleaseOf(object.Labels), Labels: object.Labels, Cluster: facts.Cluster{
		Created: object.CreationTimestamp.Time, DeletedAt: deletedAt(object), PausedBy: pausedBy(object, paused),
		Finalizers: slices.DeleteFunc(slices.Clone(object.Finalizers), func(finalizer string) bool { return finalizer == clusterv1.ClusterFinalizer }),
	}}
}

func (c *Cluster) readConditions(conditions []metav1.Condition, old func(conditionType string) facts.Condition) {
	available, ready := read.ConditionOf(conditions, "ControlPlaneAvailable"), old("ControlPlaneReady")
	c.ControlPlaneReady = read.FirstSet(read.FirstUnmet(available, ready), available, ready)
	if initialized := read.FirstSet(read.ConditionOf(conditions, "ControlPlaneInitialized"), old("ControlPlaneInitialized")); initialized.IsTrue() {
		c.ControlPlaneSince = initialized.Since
	}
	if paused := read.ConditionOf(conditions, "Paused"); paused.IsTrue() {
		c.PausedSince = paused.Since
	}
	if deleting := read.ConditionOf(conditions, "Deleting"); deleting.IsTrue() {
		c.Leaving = deleting
	}
	c.InfraReady = read.FirstSet(read.ConditionOf(conditions, "InfrastructureReady"), old("InfrastructureReady"))
	c.Probe = read.ConditionOf(conditions, "RemoteConnectionProbe")
	topology := read.FirstSet(read.ConditionOf(conditions, "TopologyReconciled"), old("TopologyReconciled"))
	c.HeldByHook = topology.Reason == "LifecycleHookBlocking" || hookBlocks.MatchString(topology.Message)
	if topology.IsFalse() && (c.HeldByHook || slices.Contains(topologyErrors, topology.Reason)) {
		c.TopologyFails = topology
	}
}

// topologyErrors leave out the reasons of an upgrade that is under way, or deferred on purpose.
var topologyErrors = []string{"ReconcileFailed", "TopologyReconcileFailed", "ClusterClassNotReconciled"}

func isShort(desired, ready *int32) bool { return ready != nil && *ready < ptr.Deref(desired, 0) }

func pausedBy(object *metav1.ObjectMeta, specPaused bool) string {
	if specPaused {
		return "spec.paused"
	}
	if _, annotated := object.Annotations[clusterv1.PausedAnnotation]; annotated {
		return "metadata.annotations[" + clusterv1.PausedAnnotation + "]"
	}
	return ""
}

// SecretBeside names the Secret that has the cluster's name and this suffix.
func SecretBeside(cluster facts.Ref, suffix string) facts.Ref {
	return read.RefIn(facts.Management, source.Secret, cluster.Namespace, cluster.Name+suffix)
}

package capi

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Cluster is a Cluster of either API version.
type Cluster struct {
	facts.Cluster
	Ref, Owner facts.Ref
	// Endpoint is spec.controlPlaneEndpoint as host:port.
	Endpoint string
}

// Namespace places the Cluster in an index.
func (c *Cluster) Namespace() string { return c.Ref.Namespace }

func newCluster(object *metav1.ObjectMeta, paused bool) *Cluster {
	return &Cluster{Ref: read.RefOf(source.Cluster, object), Owner: flux.OwnerOf(object.Labels), Cluster: facts.Cluster{
		Created: object.CreationTimestamp.Time, DeletedAt: ptr.Deref(object.DeletionTimestamp, metav1.Time{}).Time, PausedBy: pausedBy(object, paused),
	}}
}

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

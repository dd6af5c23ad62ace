package cozystack

import (
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ReadAwaitingEtcd returns the message of the ConfigMap that the chart makes in place of a cluster.
func ReadAwaitingEtcd(t *capi.Reader) facts.Fact[string] {
	cluster := t.Facts.ClusterRef
	ref := t.Management.Ref(source.ConfigMap, cluster.Namespace, cluster.Name+"-awaiting-etcd")
	return facts.Map(read.Get[corev1.ConfigMap](t.Management, ref), func(c *corev1.ConfigMap) string { return c.Data["message"] })
}

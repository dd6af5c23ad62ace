package cozystack

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ReadAwaitingEtcd quotes the ConfigMap that the chart makes in place of a cluster.
func ReadAwaitingEtcd(t *capi.Reader) facts.Fact[facts.Evidence] {
	cluster := t.Facts.ClusterRef
	ref := read.Ref(source.ConfigMap, cluster.Namespace, cluster.Name+"-awaiting-etcd")
	return facts.Map(read.Get[corev1.ConfigMap](t.Management, ref), func(marker *corev1.ConfigMap) facts.Evidence {
		message := cmp.Or(marker.Data["message"], "awaiting-etcd")
		return ref.Field("data.message", message).As("AwaitingEtcd")
	})
}

// EtcdOfDatastore knows that Cozystack names a DataStore after the namespace whose etcd release it stands for.
func EtcdOfDatastore(releases *read.Index[*flux.Release], name string) (service facts.Ref, known bool) {
	const etcd = "etcd"
	if !strings.HasPrefix(name, "tenant-") ||
		!slices.ContainsFunc(releases.Found(name), func(r *flux.Release) bool { return r.Ref.Name == etcd }) {
		return facts.Ref{}, false
	}
	return read.Ref(source.Service, name, etcd), true
}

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
	ref := t.Management.Ref(source.ConfigMap, cluster.Namespace, cluster.Name+"-awaiting-etcd")
	return facts.Map(read.Get[corev1.ConfigMap](t.Management, ref), func(marker *corev1.ConfigMap) facts.Evidence {
		message := cmp.Or(marker.Data["message"], "awaiting-etcd")
		return facts.Evidence{Object: ref, Field: "data.message", Message: message, Label: "AwaitingEtcd"}
	})
}

// EtcdOfDatastore knows that Cozystack names a DataStore after the namespace whose etcd release it stands for.
func EtcdOfDatastore(releases *read.Index[*flux.Release], name string) (service facts.Ref, known bool) {
	const etcd = "etcd"
	if !strings.HasPrefix(name, "tenant-") || !slices.ContainsFunc(releases.Found(name), func(r *flux.Release) bool { return r.Ref.Name == etcd }) {
		return facts.Ref{}, false
	}
	return read.RefIn(facts.Management, source.Service, name, etcd), true
}

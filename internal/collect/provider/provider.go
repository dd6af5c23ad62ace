// Package provider reads what lies behind Cluster API's references. Each provider that it knows has a file.
// Any other is read by Cluster API's contract alone.
package provider

import (
	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

// Reader fills in the facts that depend on a tenant cluster's providers.
type Reader struct {
	*capi.Reader
	TalosTemplates *read.Index[*TalosTemplate]
	KamajiPlanes   *read.Index[*ControlPlaneObject]
	// EtcdOfDatastore names the Service behind a DataStore that could not be read, where a convention tells.
	EtcdOfDatastore func(name string) (service facts.Ref, known bool)
	// ReleaseToken reads, on first use, the token that new Talos workers are meant to get.
	ReleaseToken func() facts.Fact[token.Token]
}

// usesKamaji is true too of a Cozystack app whose Cluster is unread.
func (t *Reader) usesKamaji() bool {
	cluster, isRead := t.Facts.Cluster.Get()
	return !isRead || isKamaji(cluster.ControlPlaneRef)
}

func isKamaji(controlPlane facts.Ref) bool {
	return read.KindOf(controlPlane).Is(source.KamajiControlPlane)
}

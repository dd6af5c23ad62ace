// Package provider reads what lies behind Cluster API's references. Each provider that it knows has a file
// and a case here. Any other is read by Cluster API's contract alone.
package provider

import (
	"context"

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

// controlPlane is what a control-plane provider shows beyond the contract's status.
type controlPlane interface {
	findKubeconfig(ctx context.Context, management source.Reader, cluster, controlPlane facts.Ref) KubeconfigLookup
	// readCauses fills in what the control plane's own status does not show, such as its Pods.
	readCauses(t *Reader, object *ControlPlaneObject, plane *facts.ControlPlane)
	// readService fills in the Service through which workers reach it.
	readService(t *Reader)
}

// infrastructure is a provider of workers' machines.
type infrastructure interface {
	readVM(t *Reader, worker *facts.Worker) facts.Fact[facts.VM]
	// dependents names the objects that must go before the provider's own can.
	dependents(worker *facts.Worker) []facts.Ref
}

// bootstrap is a provider of workers' configuration.
type bootstrap interface {
	readTemplate(t *Reader, pool *facts.Pool) facts.Fact[facts.Template]
	// readJoinConfig fills in the token, address and CA in the bootstrap data of a worker.
	readJoinConfig(t *Reader, worker *facts.Worker)
}

func controlPlaneOf(ref facts.Ref) controlPlane {
	if read.KindOf(ref).Is(source.KamajiControlPlane) {
		return kamaji{}
	}
	return contract{}
}

func infrastructureOf(ref facts.Ref) infrastructure {
	if read.KindOf(ref).Is(source.KubevirtMachine) {
		return kubeVirt{}
	}
	return contract{}
}

func bootstrapOf(provider facts.Bootstrap) bootstrap {
	switch provider {
	case facts.BootstrapTalos:
		return talosBootstrap{}
	case facts.BootstrapKubeadm:
		return kubeadm{}
	}
	return contract{}
}

// controlPlane assumes Kamaji for a Cozystack app whose Cluster is unread.
func (t *Reader) controlPlane() controlPlane {
	if cluster, known := t.Facts.Cluster.Get(); known {
		return controlPlaneOf(cluster.ControlPlaneRef)
	}
	return kamaji{}
}

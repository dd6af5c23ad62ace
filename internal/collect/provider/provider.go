// Package provider reads what lies behind Cluster API's references. Each provider that it knows has a file
// and a line in a table here. Any other is read by Cluster API's contract alone.
package provider

import (
	"cmp"
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"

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
	// behindMachine names the objects that must go before the provider's own can.
	behindMachine(worker *facts.Worker) []facts.Ref
}

// bootstrap is a provider of workers' configuration.
type bootstrap interface {
	readTemplate(t *Reader, pool *facts.Pool) facts.Fact[facts.Template]
	// readJoinConfig fills in what a worker that has its bootstrap data was told about joining.
	readJoinConfig(t *Reader, worker *facts.Worker)
}

var (
	controlPlanes   = map[schema.GroupKind]controlPlane{groupKind(source.KamajiControlPlane): kamaji{}}
	infrastructures = map[schema.GroupKind]infrastructure{groupKind(source.KubevirtMachine): kubeVirt{}}
	// Rules need to know the bootstrap provider too, so capi has found it by GroupKind already.
	bootstraps = map[facts.Bootstrap]bootstrap{facts.BootstrapTalos: talosBootstrap{}, facts.BootstrapKubeadm: kubeadm{}}
)

func groupKind(kind source.Kind) schema.GroupKind {
	return schema.GroupKind{Group: kind.Group, Kind: kind.Name}
}

func controlPlaneOf(ref facts.Ref) controlPlane {
	return cmp.Or[controlPlane](controlPlanes[groupKind(read.KindOf(ref))], contract{})
}

func infrastructureOf(ref facts.Ref) infrastructure {
	return cmp.Or[infrastructure](infrastructures[groupKind(read.KindOf(ref))], contract{})
}

func bootstrapOf(provider facts.Bootstrap) bootstrap {
	return cmp.Or[bootstrap](bootstraps[provider], contract{})
}

// controlPlane assumes Kamaji for a Cozystack app whose Cluster is unread.
func (t *Reader) controlPlane() controlPlane {
	if cluster, known := t.Facts.Cluster.Get(); known {
		return controlPlaneOf(cluster.ControlPlaneRef)
	}
	return kamaji{}
}

package scenario

import (
	"cmp"
	"time"
)

// The Cluster API versions that a World can be rendered in.
const (
	V1Beta1 = "v1beta1"
	V1Beta2 = "v1beta2"
)

// RealRecordPadding makes a stored Helm record about 270 KB, like that of the real chart.
const RealRecordPadding = 200_000

// Options vary a World without changing its diagnosis. The zero value is valid.
type Options struct {
	Namespace, App string
	// Now is the newest timestamp in the World. Every other one is an age counted back from it.
	Now time.Time
	// ClusterAPIVersion is V1Beta1, the default, or V1Beta2.
	ClusterAPIVersion string
	// CAPEM is the tenant's certificate authority.
	CAPEM []byte
	// Kubeconfigs are the keys of <release>-admin-kubeconfig. The default ones hold no credentials.
	Kubeconfigs map[string][]byte
	// ControlPlaneNode is where the control-plane Pods run, and so where a port-forward is sent.
	ControlPlaneNode string
	// Addons counts the add-on releases: 6 by default. The first is the CNI.
	Addons int
	// RecordPadding is the number of incompressible chart bytes in each Helm record.
	RecordPadding int
}

func (o Options) withDefaults() Options {
	o.Namespace = cmp.Or(o.Namespace, "tenant-green")
	o.App = cmp.Or(o.App, "store")
	o.ClusterAPIVersion = cmp.Or(o.ClusterAPIVersion, V1Beta1)
	o.ControlPlaneNode = cmp.Or(o.ControlPlaneNode, managementNode)
	o.Addons = cmp.Or(o.Addons, len(standardAddons))
	if o.Now.IsZero() {
		o.Now = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)
	}
	o.Now = o.Now.UTC().Truncate(time.Second)
	return o
}

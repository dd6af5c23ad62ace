package source

import "context"

// Target describes a cluster other than the management cluster.
type Target struct {
	// Name tells the cluster from the others of a run. For a tenant it is its Cluster's NAMESPACE/NAME.
	Name string
	// IsTenant is false for a cluster that is known only from a release's spec.kubeConfig.
	IsTenant    bool
	Kubeconfigs []Kubeconfig
	// ControlPlane names the Kamaji control plane in Namespace that a port-forward can reach, if there is one.
	Namespace, ControlPlane string
	// PinnedCA, when set, is a CA that the server's certificate must chain to, whatever the kubeconfig trusts.
	PinnedCA []byte
}

// Kubeconfig is the content of one key of a Secret. It is not trusted.
type Kubeconfig struct {
	Origin  string
	Content []byte
}

// Connector reaches tenant and remote clusters.
type Connector interface {
	Connect(ctx context.Context, target Target) (Connection, error)
	// HasOverride reports whether the user supplied the tenant, so that no kubeconfig is needed to reach it.
	HasOverride() bool
}

// Connection is an open Reader.
type Connection interface {
	Reader
	// Route says how the cluster was reached, and at which address.
	Route() (name, address string)
	Close()
}

// KamajiPods is the label selector for the Pods of a Kamaji control plane.
func KamajiPods(controlPlane string) string {
	return "kamaji.clastix.io/component=deployment,kamaji.clastix.io/name=" + controlPlane
}

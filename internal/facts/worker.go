package facts

import "time"

// Worker is a Machine and what stands behind it.
type Worker struct {
	Ref     Ref
	Set     string
	Created time.Time
	Phase   string
	// PhaseSince is when the phase last changed.
	PhaseSince time.Time
	ProviderID string
	Addresses  []string
	// NodeName is set once Cluster API has matched a Node.
	NodeName    string
	NodeHealthy Condition
	// Ready is Cluster API's summary, which also minds the Node's pressure conditions.
	Ready    Condition
	Deletion Deletion

	Bootstrap      Bootstrap
	ConfigRef      Ref
	BootstrapReady Condition
	// Managed says that its cloud configures it, so that it needs no bootstrap data.
	Managed bool
	// DataRef is the Secret with the bootstrap data, and zero until there is one.
	DataRef Ref
	Data    Existence
	// DataProblem is why ConfigRef has produced no data.
	DataProblem string
	Config      Fact[JoinConfig]

	InfraRef   Ref
	InfraReady Condition
	// Failure is the provider's failureMessage, as the Machine repeats it. It can outlast the failure.
	Failure string
	// Provisioned says that the infrastructure was ready once. It stays set if the VM dies.
	Provisioned bool
	VM          Fact[VM]

	// Node is the Node that belongs to the worker, even if Cluster API cannot match it.
	Node Fact[Node]
	// Request is its newest request for a client certificate.
	Request Fact[CertificateRequest]
	// Refusal is a webhook of the tenant that keeps its kubelet out.
	Refusal *Problem
}

// Healthy reports whether the worker has joined and is Ready. Without its Node, Cluster API's view decides.
func (w *Worker) Healthy() bool {
	if node, ok := w.Node.Get(); ok {
		return w.NodeName != "" && node.Ready.IsTrue()
	}
	return w.Node.IsUnknown() && w.NodeName != "" && !w.NodeHealthy.IsUnmet()
}

func (w *Worker) Deleting() bool { return !w.Deletion.At.IsZero() }

// Unjoined reports whether Cluster API has yet to match a Node to it.
func (w *Worker) Unjoined() bool { return w.NodeName == "" }

func (w *Worker) OnKubeVirt() bool { return w.InfraRef.Kind == "KubevirtMachine" }

// Token is the one in its bootstrap data, or the zero one if that is unread.
func (w *Worker) Token() Token { return w.Config.OrZero().Token }

// NeedsToken reports whether the worker has yet to get past the bootstrap token.
func (w *Worker) NeedsToken() bool {
	return w.NodeName == "" && !w.Node.IsPresent() && !w.Request.OrZero().Issued
}

// JoinConfig is what bootstrap data tells a worker about joining.
type JoinConfig struct {
	Token Token
	// RenewedInstead is the id of the token that kubeadm's provider keeps alive, if that is another than the guest's.
	RenewedInstead string
	// Host is the control plane's host:port.
	Host string
	// PinnedAddress is the address that a hosts entry gives for Host, if there is one.
	PinnedAddress string
	// CA holds the fingerprints of the CA keys that the worker trusts.
	CA []string
}

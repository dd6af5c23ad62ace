package facts

import (
	"slices"
	"time"
)

// Joining is what a tenant shows of the way from a token to a Ready Node.
type Joining struct {
	// Endpoint is where workers must find the control plane today.
	Endpoint Endpoint

	UsesTalos bool
	// TokenSource is the Secret that holds the release's token.
	TokenSource Ref
	Token       Fact[Token]
	// TokenSourceProblem says why the token in TokenSource cannot be trusted for a repair.
	TokenSourceProblem string
	// TokenJobs are newest first.
	TokenJobs     Fact[[]Job]
	TokenJobEvent Fact[Event]

	// TokenGroup is the group on which the workers' tokens and the tenant's bindings should agree.
	TokenGroup string
	// Convention is how the control plane names those bindings.
	Convention Convention
	// MayRequest and AutoApproval are the bindings that let bootstrap tokens ask for, and get, a certificate.
	MayRequest   Fact[Binding]
	AutoApproval Fact[Binding]
	// Signatures has the ids of the tokens that cluster-info is signed for. It is read only while a kubeadm worker waits.
	Signatures Fact[[]string]
	// Requests are oldest first.
	Requests Fact[[]CertificateRequest]
	Nodes    Fact[[]Node]
	// StrayNodes belong to no Machine.
	StrayNodes []Node
	// NetworkPods are the CNI's, and CloudPods the cloud controller's. They are read only while a Node waits for them.
	NetworkPods, CloudPods Fact[Pods]
	// NetworkRefusal is why the tenant admits no Pod of the CNI.
	NetworkRefusal *Problem
	// CloudController is one that runs beside the Cluster. It is looked for only when the tenant has none.
	CloudController Fact[Controller]
}

// Endpoint is how workers find and trust the control plane.
type Endpoint struct {
	// Published is the Cluster's own host:port.
	Published  string
	ServiceRef Ref
	Service    Fact[Service]
	// CA holds the fingerprints of the cluster's CA keys.
	CA    Fact[[]string]
	CARef Ref
}

type Service struct {
	// Host is its name inside the management cluster.
	Host      string
	Addresses []string
	Ports     []string
}

// Binding is a ClusterRoleBinding that grants bootstrap tokens something.
type Binding struct {
	Ref     Ref
	Created time.Time
}

// CertificateRequest is a kubelet's request for a client certificate.
type CertificateRequest struct {
	Ref Ref
	// NodeName comes from the common name in the request.
	NodeName string
	Created  time.Time
	// FirstAsked is the earliest unanswered request of the same worker.
	FirstAsked               time.Time
	Approved, Denied, Failed Condition
	Issued                   bool
}

type Node struct {
	Ref        Ref
	Created    time.Time
	ProviderID string
	Addresses  []string
	Ready      Condition
	// LacksNetwork says that the kubelet gives its network plugin as the reason for not being Ready.
	LacksNetwork bool
	// Uninitialized says that it has the taint that a cloud controller lifts.
	Uninitialized bool
	// StartupTaint is the key of any taint that only a new Node should have.
	StartupTaint string
	// Heartbeat is when its kubelet last wrote its status.
	Heartbeat time.Time
	// Cluster is the name that Cluster API has annotated it with.
	Cluster string
}

// AwaitsCloudController reports whether the kubelet has left its providerID to one, and none has set it.
func (n Node) AwaitsCloudController() bool { return n.Uninitialized && n.ProviderID == "" }

// LacksNetworkPod reports whether the Node waits for its network, and is known to have no agent of a CNI.
func (j *Joining) LacksNetworkPod(node Node) bool {
	pods, isRead := j.NetworkPods.Get()
	return node.LacksNetwork && isRead && !slices.ContainsFunc(pods, func(pod Pod) bool {
		return pod.PerNode && (pod.Node == node.Ref.Name || pod.Node == "")
	})
}

// Pending reports whether nobody has approved the request.
func (r CertificateRequest) Pending() bool { return !r.Issued && !r.Approved.IsTrue() }

// Grant is a permission that bootstrap tokens need, by the name of the ClusterRole that Kubernetes has for it.
type Grant string

// The grants that let a token ask for a node certificate, and have it approved.
const (
	RequestGrant  Grant = "system:node-bootstrapper"
	ApprovalGrant Grant = "system:certificates.k8s.io:certificatesigningrequests:nodeclient"
)

// Convention is a kind of control plane, as far as it names the tokens' group and bindings.
type Convention uint8

// The conventions. Kamaji follows kubeadm's.
const (
	ByKubeadm Convention = iota
	ByTalos
)

const KubeadmGroup = "system:bootstrappers:kubeadm:default-node-token"

var conventions = [...]struct {
	group    string
	bindings map[Grant]string
}{
	ByKubeadm: {KubeadmGroup, map[Grant]string{
		RequestGrant: "kubeadm:kubelet-bootstrap", ApprovalGrant: "kubeadm:node-autoapprove-bootstrap",
	}},
	ByTalos: {"system:bootstrappers:nodes", map[Grant]string{
		RequestGrant: "system-bootstrap-node-bootstrapper", ApprovalGrant: "system-bootstrap-approve-node-client-csr",
	}},
}

// Group is the one that such a control plane binds.
func (c Convention) Group() string { return conventions[c].group }

// BindingRef names the binding that usually gives the grant.
func (t *Tenant) BindingRef(grant Grant) Ref {
	return Ref{
		ClusterID: t.ClusterID, Group: "rbac.authorization.k8s.io",
		Kind: "ClusterRoleBinding", Name: conventions[t.Convention].bindings[grant],
	}
}

// ClusterInfoRef names the ConfigMap from which kubeadm learns whom to trust.
func (t *Tenant) ClusterInfoRef() Ref {
	return Ref{ClusterID: t.ClusterID, Kind: "ConfigMap", Namespace: "kube-public", Name: "cluster-info"}
}

package facts

import (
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

	// MayRequest and AutoApproval are the bindings that let bootstrap tokens ask for, and get, a certificate.
	MayRequest   Fact[Binding]
	AutoApproval Fact[Binding]
	Requests     Fact[[]CertificateRequest]
	Nodes        Fact[[]Node]
	// StrayNodes belong to no Machine.
	StrayNodes []Node
	// NetworkPods are the CNI's Pods that are not ready.
	NetworkPods Fact[[]Pod]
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

// Service is the control plane's Service.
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

// Node is a Node of the tenant.
type Node struct {
	Ref           Ref
	Created       time.Time
	ProviderID    string
	Addresses     []string
	Ready         Condition
	Uninitialized bool
	// Cluster is the name that Cluster API has annotated it with.
	Cluster string
}

// Pending reports whether nobody has approved the request.
func (r CertificateRequest) Pending() bool { return !r.Issued && !r.Approved.IsTrue() }

// Grant names the binding and the role with which kubeadm gives bootstrap tokens a permission.
type Grant struct{ Binding, Role string }

// The grants that let a token ask for a node certificate, and have it approved.
var (
	RequestGrant  = Grant{"kubeadm:kubelet-bootstrap", "system:node-bootstrapper"}
	ApprovalGrant = Grant{"kubeadm:node-autoapprove-bootstrap", "system:certificates.k8s.io:certificatesigningrequests:nodeclient"}
)

// BindingRef names the binding that usually gives the grant.
func (t *Tenant) BindingRef(grant Grant) Ref {
	return Ref{Site: t.Site, Group: "rbac.authorization.k8s.io", Kind: "ClusterRoleBinding", Name: grant.Binding}
}

package facts

import "time"

// ControlPlane is the object that the Cluster names as its control plane.
type ControlPlane struct {
	Created time.Time
	// Ready is the provider's word. Kamaji's withholds it while any replica is missing, though the API serves.
	Ready, Initialized      bool
	Replicas, ReadyReplicas int
	// Available is the provider's condition on that.
	Available Condition
	// Failing are its other conditions that report a failure.
	Failing        []Condition
	FailureMessage string
	// Refusal is the condition in which the API server or a webhook turns down what the provider asks for.
	Refusal Condition
	// Version is the one that runs, and WantedVersion the one in its spec.
	Version, WantedVersion string
	// RollsOut says that it has Machines to replace.
	RollsOut bool
	// Hosted says that it runs as Pods of the management cluster, and so needs none of the Cluster's infrastructure.
	Hosted bool

	// The rest is read only when something is amiss.

	// State is what the provider's own controller calls it, and StateRef the object that says so.
	State    string
	StateRef Ref
	Pods     Pods
	// Deployment and Service are the problems of those that it runs as.
	Deployment, Service *Problem
	Datastore           Datastore
	// Operator is Kamaji's own controller, if it is known to be down.
	Operator *ProviderController
}

// Datastore is where a hosted control plane keeps its objects.
type Datastore struct {
	// Ref is Kamaji's DataStore.
	Ref    Ref
	Exists Existence
	// Unsettled is its condition that is False.
	Unsettled Condition
	// ServiceRef is zero unless it is known to run in the management cluster.
	ServiceRef Ref
	Service    Existence
	// Pods are its members.
	Pods   Fact[Pods]
	IsEtcd bool
}

// Lost reports whether too few members are left for it to answer. etcd needs a majority.
func (d Datastore) Lost() bool {
	members, isRead := d.Pods.Get()
	ready := members.CountReady()
	return isRead && (ready == 0 || d.IsEtcd && 2*ready <= len(members))
}

// Credential is the client certificate in a kubeconfig.
type Credential struct {
	Secret Ref
	Key    string
	// Expires is zero when the kubeconfig has no certificate.
	Expires time.Time
}

// ExpiredBy reports whether the certificate is known to be past its end.
func (c Credential) ExpiredBy(now time.Time) bool {
	return !c.Expires.IsZero() && c.Expires.Before(now)
}

// Part is an object that a provider keeps for a Cluster or a Machine, as far as Cluster API's contract describes it.
type Part struct {
	Ref        Ref
	DeletedAt  time.Time
	Finalizers []string
	// Failing are its conditions that are False, the most telling first.
	Failing        []Condition
	FailureMessage string
	// Warning is read only if its status gives no message.
	Warning Fact[Event]
	// ManagedElsewhere says that another controller than its provider's sets it ready.
	ManagedElsewhere bool
}

// Controller is a Deployment that others depend on, such as a provider's controller.
type Controller struct {
	Ref Ref
	// Since is when it last came up or went down.
	Since time.Time
	// Problem is nil unless it is down.
	Problem *Problem
}

// ProviderController is the controller of Cluster API or of one of its providers, or an operator beneath them.
type ProviderController struct {
	Controller
	// Provider is its label, such as cluster-api or infrastructure-kubevirt. An operator has none.
	Provider string
}

package facts

import (
	"cmp"
	"time"
)

// ControlPlane is the object that the Cluster names as its control plane.
type ControlPlane struct {
	Ref     Ref
	Created time.Time
	// Ready is as the provider says. Kamaji's is false while any replica is missing, though the API serves.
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

	// State is what Kamaji's own controller calls it.
	State Evidence
	Pods  Pods
	// These are the problems of what it runs as, of its datastore, and of Kamaji's own controller.
	Deployment, Service, Datastore, Operator *Problem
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
	// Failing are its conditions that are False, the most specific first.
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
	// Provider is its label, such as cluster-api or infrastructure-kubevirt, if it is one of Cluster API's.
	Provider string
	// Since is when it last came up or went down.
	Since time.Time
	// Problem is nil unless it is down.
	Problem *Problem
}

// ChangedAt is when it came up or went down. It outlasts the moments for which a crashing Pod is ready.
func (c Controller) ChangedAt() time.Time { return cmp.Or(c.Problem.Began(), c.Since) }

// Stopped is the cause of an object that waits for this controller, or nil unless it is down.
func (c Controller) Stopped() *Problem {
	if c.Problem == nil {
		return nil
	}
	return &Problem{
		Object: c.Ref, Since: c.ChangedAt(), Reported: true, Causes: []*Problem{c.Problem},
		Summary: c.Ref.String() + ", the controller that should act on it, is down.",
	}
}

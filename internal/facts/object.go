package facts

import (
	"cmp"
	"time"
)

// Object is anything whose readiness matters, with what lies beneath it.
type Object struct {
	Ref    Ref
	Status Fact[Status]
	// Release is set when the object is a HelmRelease.
	Release *Release
	HasPods bool
	// MakesToken marks the token Job of a chart that has it as an ordinary object.
	MakesToken bool
	// WaitsForReplicas marks a pool that needs more ready Machines. Any other only has a spec that is not yet observed.
	WaitsForReplicas bool
	// Pods are those of a workload that are not ready.
	Pods Fact[[]Pod]
	// Event explains what no field does: Pods that are refused, or an address that is not given.
	// For a workload that was rolled back or uninstalled, it is all that is left.
	Event Fact[Event]
	// Claim is set when the object is a claim that is not bound.
	Claim *Claim
	// LacksAddress marks a LoadBalancer Service that has none.
	LacksAddress bool
	// FailedAndGone marks a Job that failed, and was then removed, as its TTL does.
	FailedAndGone bool
	Rollout       Rollout
}

// Rollout is how a workload replaces its Pods.
type Rollout struct {
	UnderWay bool
	// Paused says that a Deployment has Pods to replace, and has been told not to.
	Paused bool
	// OldPodsServe says that it has missed its deadline, and that the workload is available all the same.
	OldPodsServe bool
	Wanted       int
	// Started counts the Pods of the newest revision that are ready, and Slowest is the longest that one of them took.
	Started int
	Slowest time.Duration
	// Began and LastStep are when the first of that revision's Pods was made, and when one was last made or became ready.
	Began, LastStep time.Time
	// Deadline is a Deployment's progressDeadlineSeconds.
	Deadline time.Duration
}

// Span is how long the rollout has taken.
func (r Rollout) Span() time.Duration { return r.LastStep.Sub(r.Began) }

// Status is an object's readiness as kstatus computes it.
type Status struct {
	State   string
	Message string
	Changed time.Time
	// Trouble is the condition that says why it is not Current, if one does.
	Trouble Condition
	// More are its other conditions that report a fault, each in words of its own.
	More []Condition
	// Phase is set when no condition reports a fault, and a plain field does.
	Phase Phase
	// Untouched says that no controller has written a status.
	Untouched bool
}

// Phase is a custom resource's one word for its state.
type Phase struct{ Field, Name, Message string }

// Complaint is what its controller says is wrong, or empty.
func (s Status) Complaint() string {
	return cmp.Or(s.Trouble.Text(), Explain(s.Phase.Name, s.Phase.Message))
}

// Complains reports whether its controller says that something is wrong, if only by a condition's status.
func (s Status) Complains() bool { return s.Trouble.Status != "" || s.Phase.Name != "" }

// RefusesPods reports whether Trouble is a Deployment's word that it cannot create its Pods.
func (s Status) RefusesPods() bool { return s.Trouble.Type == "ReplicaFailure" }

// Current is the one state that ends a wait.
const Current = "Current"

// Blocks reports whether the object is known to hold up a wait.
func (o Object) Blocks() bool {
	status, ok := o.Status.Get()
	return o.Status.IsAbsent() || (ok && status.State != Current)
}

// InAll is how long the rollout takes if every Pod is as slow as the slowest so far.
func (r Rollout) InAll() time.Duration { return time.Duration(r.Wanted) * r.Slowest }

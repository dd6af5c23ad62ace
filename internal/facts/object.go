package facts

import "time"

// Object is an object of a release's manifest, as Helm's wait judges it.
type Object struct {
	Ref    Ref
	Status Fact[Status]
	// Problem is why it holds up the wait. For a workload that was rolled back or uninstalled, it is all that is left.
	Problem *Problem
	// Release is set when the object is a HelmRelease.
	Release *Release
	HasPods bool
	// MakesToken marks the token Job of a chart that has it as an ordinary object.
	MakesToken bool
	// WaitsForReplicas marks a pool that needs more ready Machines. Any other only has a spec that is not yet observed.
	WaitsForReplicas bool
	// FailedAndGone marks a Job that failed, and was then removed, as its TTL does.
	FailedAndGone bool
	Rollout       Rollout
	// Expression is the entry of healthCheckExprs by which Flux judges it, if there is one.
	Expression string
}

// Blocks reports whether the object is known to hold up a wait.
func (o Object) Blocks() bool {
	status, ok := o.Status.Get()
	return o.Status.IsAbsent() || (ok && status.State != Current)
}

// Status is an object's readiness as kstatus computes it.
type Status struct {
	State   string
	Message string
	Changed time.Time
	// Untouched says that no controller has written a status.
	Untouched bool
	// Unobserved says that its controller has yet to take up its newest spec.
	Unobserved bool
}

func (s Status) Evidence(object Ref) Evidence {
	return Evidence{Object: object, Field: "kstatus", Reason: s.State, Message: s.Message}
}

// Current is the one state that ends a wait.
const Current = "Current"

// Rollout is how a workload replaces its Pods.
type Rollout struct {
	UnderWay bool
	// Sound says that its new Pods do become ready, and that those still to come show no fault and are not overdue.
	Sound  bool
	Wanted int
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

// InAll is how long the rollout takes if every Pod is as slow as the slowest so far.
func (r Rollout) InAll() time.Duration { return time.Duration(r.Wanted) * r.Slowest }

// RecreatePatch makes a Deployment stop its old Pods before it starts new ones.
const RecreatePatch = `{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}`

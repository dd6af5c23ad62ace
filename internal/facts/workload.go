package facts

import "time"

// Pod is a Pod, reduced to why it is not running.
type Pod struct {
	Ref          Ref
	Created      time.Time
	Ready        bool
	UnreadySince time.Time
	// Reason and Message are the kubelet's or the scheduler's, and empty for a Pod with nothing to report.
	Reason, Message string
	Container       string
	InInit          bool
	// CannotStart marks a reason that waiting does not cure, such as an image that cannot be pulled.
	CannotStart bool
	// Lacks are the Secrets and ConfigMaps that it needs and that were shown not to exist.
	Lacks []Ref
	// MayLack says that one of those it needs could not be read.
	MayLack bool
}

// Trouble is the Pod's reason and message.
func (p Pod) Trouble() string { return Explain(p.Reason, p.Message) }

// Job is a Job and its Pods.
type Job struct {
	Ref      Ref
	Started  time.Time
	Complete Condition
	Failed   Condition
	// Pods are those that are not ready and have not succeeded, newest first.
	Pods []Pod
	// Refusal is the Event that says why it cannot create a Pod.
	Refusal string
}

// Running reports whether the Job has neither succeeded nor failed.
func (j Job) Running() bool { return !j.Complete.IsTrue() && !j.Failed.IsTrue() }

// CannotStart reports whether a running Job is stuck for a reason that waiting does not cure.
func (j Job) CannotStart() bool {
	return j.Running() && (j.Refusal != "" || len(j.Pods) > 0 && j.Pods[0].CannotStart)
}

// Event is a Kubernetes Event.
type Event struct {
	About   Ref
	Warning bool
	Reason  string
	Message string
	At      time.Time
}

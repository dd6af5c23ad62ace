package facts

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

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
	// HasLog says that Container has run.
	HasLog bool
	// CannotStart marks a reason that waiting does not cure, such as an image that cannot be pulled.
	CannotStart bool
	// Lacks are the Secrets and ConfigMaps that it needs and that were shown not to exist.
	Lacks []Ref
	// LacksPullSecrets are those that it names and that do not exist, when that may be why its image is not to be had.
	LacksPullSecrets []Ref
	// Restarts counts those of all its containers, and LastExit is the latest failure among them. Both outlast a recovery.
	Restarts int
	LastExit Exit
	// Event says more than the status does: why an image is not to be had, a probe fails or a volume is not attached.
	Event Fact[Event]
	// Workload is what it was found by, if anything.
	Workload Ref
	// OldRevision is set when its StatefulSet has a newer one that may work, and will not replace a Pod that is not ready.
	OldRevision string
	// Predecessor is a Pod that its Deployment keeps until this one is ready, and that may hold what this one needs to be scheduled.
	Predecessor Ref
	// DeadNode is the Ready condition of its Node, if that is what keeps it from being ready. It has no Type if only an Event tells.
	DeadNode Condition
	// HeldVolumes are its claims, if one of them is attached to another Node.
	HeldVolumes []string
	// Holder is the Pod that has that volume, if it is on a dead Node.
	Holder *Pod
	// Gate is the readiness gate that alone keeps it from being ready. It has no Status if nothing has set it.
	Gate Condition
	// Finalizers are set once it should have gone.
	Finalizers []string
	// Node is empty until it is scheduled.
	Node string
	// Claims are those of its volumes that are not bound, while it is not scheduled.
	Claims []Claim
}

// Exit is how a container ended.
type Exit struct {
	Container, Reason string
	// Message is the container's termination message. It may be the end of its log.
	Message string
	Code    int
	At      time.Time
}

// Text says how it ended, without its message.
func (e Exit) Text() string {
	return strings.TrimSuffix(fmt.Sprintf("container %s exited with code %d (%s)", e.Container, e.Code, e.Reason), " ()")
}

// Unschedulable reports whether the scheduler has found no Node for it.
func (p Pod) Unschedulable() bool { return p.Reason == "Unschedulable" }

// StoppedByNode reports whether its Node has turned it away, or has no network for it.
func (p Pod) StoppedByNode() bool {
	return p.Node != "" && (p.Reason == "NetworkNotReady" || p.Reason == "Evicted" || strings.HasPrefix(p.Reason, "OutOf"))
}

// Uses reports whether the claim is among those that it waits for.
func (p Pod) Uses(claim Ref) bool {
	return slices.ContainsFunc(p.Claims, func(own Claim) bool { return own.Ref == claim })
}

// Crashes reports whether a container of it keeps ending.
func (p Pod) Crashes() bool { return p.Reason == "CrashLoopBackOff" || p.Restarts > 1 }

// IsHeldUp reports whether something outside its containers keeps them from running. No other workload's fault explains that.
func (p Pod) IsHeldUp() bool {
	return p.CannotStart || p.Unschedulable() || len(p.Lacks)+len(p.HeldVolumes) > 0 || p.DeadNode.IsUnmet() || !p.HasLog && p.Event.IsPresent()
}

// LacksImage reports whether one of its images is not to be had.
func (p Pod) LacksImage() bool { return strings.Contains(p.Reason, "Image") }

// Claim is a PersistentVolumeClaim that is not bound.
type Claim struct {
	Ref       Ref
	Created   time.Time
	ClassName string
	// NewClassName is set when its StatefulSet has since changed to another class.
	NewClassName string
	// User is the Pod of that StatefulSet.
	User Ref
	// Class is absent when the claim names none, or one that does not exist.
	Class Fact[StorageClass]
	// Event is the newest word of whatever should provide the volume.
	Event Fact[Event]
}

// StorageClass is what a claim's class says of when it binds.
type StorageClass struct {
	Ref Ref
	// WaitsForConsumer says that no volume is made until a Pod that uses the claim has a Node.
	WaitsForConsumer bool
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
	Refusal Fact[Event]
}

// Running reports whether the Job has neither succeeded nor failed.
func (j Job) Running() bool { return !j.Complete.IsTrue() && !j.Failed.IsTrue() }

// CannotStart reports whether a running Job is stuck for a reason that waiting does not cure.
func (j Job) CannotStart() bool {
	return j.Running() && (j.Refusal.IsPresent() || len(j.Pods) > 0 && j.Pods[0].CannotStart)
}

// Event is a Kubernetes Event.
type Event struct {
	About Ref
	// UID tells apart Pods of the same name, and Container the parts of one. Either may be empty.
	UID, Container string
	// Fatal marks the failure of a probe for which the kubelet restarted the container.
	Fatal     bool
	Warning   bool
	Reason    string
	Message   string
	RefusedBy Refuser
	// Count is how often it has happened, from First until At.
	Count     int
	First, At time.Time
}

// IsAbout goes by kind and name, since an Event need not give the group.
func (e Event) IsAbout(ref Ref) bool { return e.About.Kind == ref.Kind && e.About.Name == ref.Name }

// Refuser is what keeps a workload from creating its Pods.
type Refuser uint8

// The refusers that have a remedy of their own.
const (
	ByOther Refuser = iota
	ByQuota
	ByPodSecurity
	ByLimitRange
	ByMissingAccount
	ByMissingPriorityClass
)

package facts

import (
	"fmt"
	"strings"
	"time"
)

// Pod is a Pod that has not finished.
type Pod struct {
	Ref     Ref
	Created time.Time
	// Node is empty until it is scheduled.
	Node  string
	Ready bool
	// PerNode marks a DaemonSet's Pod.
	PerNode bool
	// CrashLoops says that a container keeps ending. The Pod may be ready between two crashes.
	CrashLoops bool
	// Restarts counts those of all its containers, and LastExit is their latest failure. Both outlast a recovery.
	Restarts int
	LastExit Exit
	Problem  *Problem
}

// Unschedulable reports whether the scheduler has found no Node for it.
func (p Pod) Unschedulable() bool { return p.Problem.Is(ReasonUnschedulable) }

// Pods are the Pods of one workload or Service.
type Pods []Pod

func (pods Pods) CountReady() int { return len(Filter(pods, func(pod Pod) bool { return pod.Ready })) }

func (pods Pods) Problems() (problems []*Problem) {
	for _, pod := range pods {
		if pod.Problem != nil {
			problems = append(problems, pod.Problem)
		}
	}
	return problems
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

// Job is a Job, and why it has not succeeded.
type Job struct {
	Ref      Ref
	Started  time.Time
	Complete Condition
	Failed   Condition
	Problem  *Problem
}

func (j Job) Running() bool { return !j.Complete.IsTrue() && !j.Failed.IsTrue() }

// CannotStart reports whether a running Job is stuck for a reason that waiting does not cure.
func (j Job) CannotStart() bool { return j.Running() && j.Problem.IsPermanent() }

type Event struct {
	About Ref
	// UID tells apart Pods of the same name, and Container the parts of one. Either may be empty.
	UID, Container string
	// Fatal marks the failure of a probe for which the kubelet restarted the container.
	Fatal   bool
	Warning bool
	Reason  string
	Message string
	// Count is how often it has happened, from First until At.
	Count     int
	First, At time.Time
}

// IsAbout goes by kind and name, since an Event need not give the group.
func (e Event) IsAbout(ref Ref) bool { return e.About.Kind == ref.Kind && e.About.Name == ref.Name }

func (e Event) Evidence() Evidence {
	return Evidence{Object: e.About, Field: "Event", Reason: e.Reason, Message: e.Message}
}

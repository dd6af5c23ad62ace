package facts

import "time"

// VM is what is known of a worker's machine.
type VM struct {
	// Running is for this moment, which may be between two crashes.
	Running bool
	UpSince time.Time
	// Stall is zero if it runs and stays up.
	Stall
	// Failures counts the instances that have ended, if it keeps failing.
	Failures int
	// FailedStarts quotes KubeVirt's count of the instances in a row that ended before they ran.
	FailedStarts Evidence
	// AwaitsClusterAPI says that its provider gives no reason of its own, so Cluster API may not have handed it over.
	AwaitsClusterAPI bool
	// Unread says why the disk that it waits for could not be read.
	Unread string
	// Pods and Events are those that it was judged by. A snapshot keeps only the messages that facts hold, and these
	// can rule a cause out without being quoted.
	Pods   Pods
	Events []Event
}

// Stall is where a machine stops.
type Stall struct {
	Step VMStep
	// Ref is the disk, instance or VM that stops there, or the provider's object if nothing beneath that can be read.
	Ref     Ref
	Problem *Problem
	// Faulty is set when something reports an error, and not only a step under way.
	Faulty bool
	// Since is when the trouble began, which may be many instances ago.
	Since time.Time
}

// VMStep is how far a machine has come.
type VMStep uint8

// The steps, of which the zero one is any that has no finding of its own.
const (
	AtStart VMStep = iota
	AtDisk
	AtHost
)

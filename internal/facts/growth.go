package facts

import "time"

// Bounds are the sizes between which an autoscaler may move a pool. Max is zero for a pool that has none.
type Bounds struct {
	Min, Max int
	// Written is the last time that they may have changed, if that is known.
	Written time.Time
}

// Autoscaler is the Deployment that resizes a cluster's pools.
type Autoscaler struct {
	Controller
	// EnforcesMinimum says that it raises a pool to its minimum even when no Pod waits.
	EnforcesMinimum bool
}

// PendingPod is a Pod of the tenant for which the scheduler has found no Node.
type PendingPod struct {
	Pod
	// Declined is the Event in which the autoscaler says why it adds no worker for it.
	Declined Fact[Event]
}

// Autoscaled reports whether an autoscaler is meant to resize the pool.
func (p *Pool) Autoscaled() bool { return p.Bounds.Max > 0 && !p.Deleting() }

// BelowMinimum reports whether fewer workers are asked for than the autoscaler is told to keep.
func (p *Pool) BelowMinimum() bool { return p.Autoscaled() && p.Wanted < p.Bounds.Min }

package flux

import (
	"cmp"
	"path"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func (s *Reader) readObject(api read.API, r *Release, c candidate, action facts.Action) facts.Object {
	object := facts.Object{Ref: c.ref, HasPods: among(kube.PodOwners, c.kind), MakesToken: c.makesToken}
	if c.kind.Is(source.HelmRelease) && api.ClusterID == facts.Management {
		if child, found := s.Find(c.ref); found {
			return s.childRelease(child)
		}
	}
	object.Expression = r.expressionFor(c.kind)
	raw, err := s.fetch(api, c)
	if err == nil {
		raw = withPreferredConditions(raw, c.kind)
	}
	computed, conditions := kstatusOf(api, c.ref, raw, err)
	object.WaitsForReplicas = c.kind.Is(source.MachineDeployment) && waitsForReplicas(r, c.ref, conditions)
	object.Status = facts.Map(computed, func(status facts.Status) facts.Status {
		status.State = stateForHelm(r, action, object, raw, status, conditions)
		return status
	})
	// kstatus passes much that does not work. That counts where this wait is known to mind it: Helm 3's waits for a
	// LoadBalancer's address, and a timeout names its own. A workload that is unread is known by its Pods.
	isNamed := r.Failure.Names(c.ref) && !facts.IsClusterAPI(c.ref) && !c.kind.Is(source.Service)
	isBalancer := r.LegacyWait && c.kind.Is(source.Service)
	if c.kind.Is(source.Job) && !action.WaitsForJobs && object.Status.IsUnknown() && !isNamed {
		return object
	}
	if object.Status.OrZero().State != facts.Current || isNamed || isBalancer {
		object.Problem = kube.CheckFetched(api, c.ref, raw, err).OrZero()
	}
	if p := object.Problem; p != nil && !object.Blocks() && (p.IsFault() || isBalancer) {
		object.Status = facts.Known(facts.Status{State: inProgress, Message: p.Reason})
	}
	// A workload that is ready now may only have been slow.
	if err == nil && (object.Blocks() || r.GaveUp()) {
		object.Rollout = kube.RolloutOf(api, c.ref, raw)
	}
	if object.Status.IsAbsent() && c.kind.Is(source.Job) {
		if object.FailedAndGone = goneJobFailed(api, r, c.ref); object.FailedAndGone {
			object.Problem = kube.CheckEvents(api, c.ref, kube.Window{From: r.FailingSince, Until: s.Now})
		} else {
			object.Status = facts.Known(facts.Status{State: facts.Current, Message: "removed after it finished"})
		}
	}
	return object
}

// goneJobFailed goes by the error and by Events, since a TTL removes a Job however it ended.
func goneJobFailed(api read.API, r *Release, job facts.Ref) bool {
	if !r.Failure.Is(facts.FailedWaiting) || r.Running != "" {
		return false
	}
	if suspected := r.Failure.Names(job) || len(r.Failure.Named) == 0 && r.GaveUp(); !suspected {
		return false
	}
	if succeeded, isKnown := kube.JobSucceeded(api, job, r.FailingSince).Get(); isKnown {
		return !succeeded
	}
	return saysFailed(r.Failure.Message, job)
}

var inProgress = status.InProgressStatus.String()

func kstatusOf(api read.API, ref facts.Ref, raw []byte, err error) (facts.Fact[facts.Status], read.Conditions) {
	var computed facts.Status
	var conditions read.Conditions
	if err == nil {
		computed, conditions, err = kube.Kstatus(raw)
	}
	return read.FactOf(api, ref.Full(), computed, err), conditions
}

// expressionFor returns what healthCheckExprs demands of a kind, or "".
func (r *Release) expressionFor(kind source.Kind) string {
	for _, check := range r.unsettled.healthChecks {
		if !r.LegacyWait && path.Dir(check.APIVersion) == cmp.Or(kind.Group, ".") && cmp.Or(check.Kind, kind.Name) == kind.Name {
			return check.Current
		}
	}
	return ""
}

// stateForHelm corrects kstatus's state where this release's wait differs from it.
func stateForHelm(r *Release, action facts.Action, object facts.Object, raw []byte, live facts.Status, conditions read.Conditions) string {
	kind, state := read.KindOf(object.Ref), live.State
	// Only Flux evaluates an expression, so its error stands for as long as the object has not changed.
	if object.Expression != "" && r.Failure.Is(facts.FailedWaiting) && len(r.Failure.Named) > 0 {
		if !r.Failure.Names(object.Ref) {
			return facts.Current
		}
		if state == facts.Current && !live.Changed.After(r.Failure.Since) {
			return inProgress
		}
	}
	switch {
	// A Job that is not waited for still fails the wait if it fails.
	case kind.Is(source.Job) && !action.WaitsForJobs:
		if state == inProgress {
			return facts.Current
		}
	// Plain kstatus is content once a Job has started. Flux waits for it to complete.
	case kind.Is(source.Job) && state == facts.Current && !conditions.Get("Complete").IsTrue():
		return inProgress
	// One that the error names was paused only after the wait had begun.
	case object.HasPods && !r.Failure.Names(object.Ref) && passesWait(kind, raw, r.LegacyWait):
		return facts.Current
	case !r.LegacyWait && object.WaitsForReplicas:
		return inProgress
	}
	return state
}

// waitsForReplicas reports whether the wait needs more of a pool's Machines to be ready. In v1beta2 a pool has no
// Ready condition for kstatus to see, so there Flux must have timed out on it while Machines were unready.
func waitsForReplicas(r *Release, pool facts.Ref, conditions read.Conditions) bool {
	if ready := conditions.Get("Ready"); ready.Status != "" {
		return ready.IsUnmet()
	}
	if !r.Failure.Names(pool) || !conditions.Get("Available").IsFalse() {
		return false
	}
	machines := conditions.Get("MachinesReady")
	return !machines.IsTrue() && !machines.Since.After(r.Failure.Since)
}

// fetch spares the request for an object that the run has listed. One that the list lacks may be newer than it.
func (s *Reader) fetch(api read.API, c candidate) ([]byte, error) {
	if raw, listed := s.Listed(c.ref); listed {
		return raw, nil
	}
	// Naming no version gets a custom kind in the preferred one, which is what Helm's wait reads.
	return api.GetRaw(read.KindOf(c.ref), c.ref)
}

// childRelease applies kstatus's rules for custom resources to a release that is already reduced.
func (s *Reader) childRelease(child *Release) facts.Object {
	computed := facts.Status{State: inProgress, Message: child.Ready.Text(), Changed: child.Ready.Since}
	switch {
	case child.DecodeError != nil:
		return facts.Object{Ref: child.Ref, Status: read.Unread[facts.Status](s.Management, child.Ref.Full(), child.DecodeError)}
	case child.Deleting():
		computed.State = status.TerminatingStatus.String()
	case child.Settled():
		computed.State = facts.Current
	case child.Stalled.IsTrue():
		computed.State = status.FailedStatus.String()
	}
	return facts.Object{Ref: child.Ref, Status: facts.Known(computed), Release: &child.Release}
}

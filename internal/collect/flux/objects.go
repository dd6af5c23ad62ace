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

// readObject fills in how an object stands, as this release's wait judges it.
func (a *attempt) readObject(object facts.Object, action facts.Action) facts.Object {
	ref := object.Ref
	if is(ref, source.HelmRelease) && ref.ClusterID == facts.Management {
		if child, found := a.reader.Find(ref); found {
			return a.childRelease(child)
		}
	}
	object.HasPods, object.Expression = kube.HasPods(ref), a.expressionFor(ref)
	raw, err := a.fetch(ref)
	raw = withPreferredConditions(raw, ref)
	computed, conditions := a.kstatusOf(ref, raw, err)
	object.WaitsForReplicas = is(ref, source.MachineDeployment) && a.waitsForReplicas(ref, conditions)
	object.Status = facts.Map(computed, func(status facts.Status) facts.Status {
		status.State = a.stateForHelm(action, object, raw, status, conditions)
		return status
	})
	// kstatus passes much that does not work. That counts where this wait is known to mind it: Helm 3's waits for a
	// LoadBalancer's address, and a timeout names its own. A workload that is unread is known by its Pods.
	isNamed := a.Failure.Names(ref) && !facts.IsClusterAPI(ref) && !is(ref, source.Service)
	isBalancer := a.LegacyWait && is(ref, source.Service)
	if is(ref, source.Job) && !action.WaitsForJobs && object.Status.IsUnknown() && !isNamed {
		return object
	}
	if object.Status.OrZero().State != facts.Current || isNamed || isBalancer {
		object.Problem = kube.CheckFetched(a.api, ref, raw, err).OrZero()
	}
	if p := object.Problem; p != nil && !object.Blocks() && (p.IsFault() || isBalancer) {
		object.Status = facts.Known(facts.Status{State: inProgress, Message: p.Reason})
	}
	// A workload that is ready now may only have been slow.
	if err == nil && (object.Blocks() || a.GaveUp()) {
		object.Rollout = kube.RolloutOf(a.api, ref, raw)
	}
	if object.Status.IsAbsent() && is(ref, source.Job) {
		if object.FailedAndGone = a.goneJobFailed(ref); object.FailedAndGone {
			object.Problem = kube.CheckEvents(a.api, ref, kube.Window{From: a.FailingSince, Until: a.reader.Now})
		} else {
			object.Status = facts.Known(facts.Status{State: facts.Current, Message: "removed after it finished"})
		}
	}
	return object
}

// goneJobFailed goes by the error and by Events, since a TTL removes a Job however it ended.
func (a *attempt) goneJobFailed(job facts.Ref) bool {
	if !a.WaitFailed() || a.Running != "" {
		return false
	}
	if suspected := a.Failure.Names(job) || len(a.Failure.Named) == 0 && a.GaveUp(); !suspected {
		return false
	}
	if succeeded, isKnown := kube.JobSucceeded(a.api, job, a.FailingSince).Get(); isKnown {
		return !succeeded
	}
	return saysFailed(a.Failure.Message, job)
}

var inProgress = status.InProgressStatus.String()

func (a *attempt) kstatusOf(ref facts.Ref, raw []byte, err error) (facts.Fact[facts.Status], read.Conditions) {
	var computed facts.Status
	var conditions read.Conditions
	if err == nil {
		computed, conditions, err = kube.Kstatus(raw)
	}
	return read.FactOf(a.api, ref.Full(), computed, err), conditions
}

// expressionFor returns what healthCheckExprs demands of an object, or "".
func (r *Release) expressionFor(ref facts.Ref) string {
	for _, check := range r.unsettled.healthChecks {
		ofGroup := path.Dir(check.APIVersion) == cmp.Or(ref.Group, ".")
		if !r.LegacyWait && ofGroup && cmp.Or(check.Kind, ref.Kind) == ref.Kind {
			return check.Current
		}
	}
	return ""
}

// stateForHelm corrects kstatus's state where this release's wait differs from it.
func (r *Release) stateForHelm(
	action facts.Action, object facts.Object, raw []byte, live facts.Status, conditions read.Conditions,
) string {
	kind, state := read.KindOf(object.Ref), live.State
	// Only Flux evaluates an expression, so its error stands for as long as the object has not changed.
	if object.Expression != "" && r.WaitFailed() && len(r.Failure.Named) > 0 {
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
	case object.HasPods && !r.Failure.Names(object.Ref) && kube.PassesWait(kind, raw, r.LegacyWait):
		return facts.Current
	case !r.LegacyWait && object.WaitsForReplicas:
		return inProgress
	}
	return state
}

// waitsForReplicas reports whether the wait needs more of a pool's Machines to be ready. In v1beta2 a pool has no
// Ready condition for kstatus to see, so there Flux must have timed out on it while Machines were unready.
func (r *Release) waitsForReplicas(pool facts.Ref, conditions read.Conditions) bool {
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
func (a *attempt) fetch(ref facts.Ref) ([]byte, error) {
	if raw, listed := a.reader.Listed(ref); listed {
		return raw, nil
	}
	// Naming no version gets a custom kind in the preferred one, which is what Helm's wait reads.
	return a.api.GetRaw(read.KindOf(ref), ref)
}

// childRelease applies kstatus's rules for custom resources to a release that is already reduced.
func (a *attempt) childRelease(child *Release) facts.Object {
	computed := facts.Status{State: inProgress, Message: child.Ready.Text(), Changed: child.Ready.Since}
	switch {
	case child.DecodeError != nil:
		return facts.Object{Ref: child.Ref, Status: read.Unread[facts.Status](a.api, child.Ref.Full(), child.DecodeError)}
	case child.Deleting():
		computed.State = status.TerminatingStatus.String()
	case child.Settled():
		computed.State = facts.Current
	case child.Stalled.IsTrue():
		computed.State = status.FailedStatus.String()
	}
	return facts.Object{Ref: child.Ref, Status: facts.Known(computed), Release: &child.Release}
}

package flux

import (
	"errors"
	"slices"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"

	"cozy-diagnose/internal/collect/workload"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func (s *Reader) readObject(api read.API, r *Release, c candidate) facts.Object {
	object := facts.Object{Ref: c.ref, HasPods: among(workload.PodOwners, c.kind), MakesToken: c.makesToken}
	switch {
	case c.kind.Is(source.HelmRelease) && api.Site == facts.Management:
		if child, found := s.Find(c.ref); found {
			return s.childRelease(child)
		}
	case slices.Contains(r.trouble.judgedByCEL, c.kind.Name):
		object.Status = read.Unread[facts.Status](api, c.ref.Full(), errors.New("healthCheckExprs decide its readiness, and only Flux evaluates them"))
		return object
	}
	raw, err := s.fetch(api, c)
	object, live := workload.Examine(api, c.ref, withPreferredConditions(raw, c.kind), err)
	object.MakesToken = c.makesToken
	if computed, isRead := object.Status.Get(); isRead && live != nil {
		computed.State = stateForHelm(r, object, live)
		object.Status = facts.Known(computed)
		object.WaitsForReplicas = c.kind.Is(source.MachineDeployment) && waitsForReplicas(r, c.ref, live)
	}
	// A workload that is ready now may only have been slow.
	if object.HasPods && object.Status.IsPresent() && !object.Blocks() && r.GaveUp() {
		object.Rollout = workload.ReadRollout(api, c.ref, live)
	}
	if object.Status.IsAbsent() && c.kind.Is(source.Job) {
		if object.FailedAndGone = goneJobFailed(api, r, c.ref); object.FailedAndGone {
			object.Event = workload.GravestWarning(api, c.ref, workload.Window{From: r.FailingSince, Until: s.Now})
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
	if succeeded, told := workload.JobSucceeded(api, job, r.FailingSince).Get(); told {
		return !succeeded
	}
	return saysFailed(r.Failure.Message, job)
}

// stateForHelm is an object's state as this release's wait sees it.
func stateForHelm(r *Release, object facts.Object, live *workload.Object) string {
	switch kind := read.KindOf(object.Ref); {
	case object.LacksAddress && !r.LegacyWait, r.LegacyWait && live.PassesLegacyWait(kind):
		return facts.Current
	case kind.Is(source.MachineDeployment) && !r.LegacyWait && waitsForReplicas(r, object.Ref, live):
		return status.InProgressStatus.String()
	}
	return object.Status.OrZero().State
}

// waitsForReplicas reports whether the wait needs more of a pool's Machines to be ready. In v1beta2 a pool has no
// Ready condition for kstatus to see, so there Flux must have timed out on it while Machines were unready.
func waitsForReplicas(r *Release, pool facts.Ref, live *workload.Object) bool {
	if ready := live.Condition("Ready"); ready.Status != "" {
		return ready.IsUnmet()
	}
	if !r.Failure.Names(pool) || !live.Condition("Available").IsFalse() {
		return false
	}
	machines := live.Condition("MachinesReady")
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
	computed := facts.Status{State: status.InProgressStatus.String(), Message: child.Ready.Text(), Changed: child.Ready.Since}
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

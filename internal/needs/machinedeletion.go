package needs

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// What must hold of a Machine, or a Cluster, that is being deleted.
var (
	MachineDeleted = Key[*facts.Worker]{Aspect: "MachineDeleted"}
	// MachineUnblocked is that nothing holds it: no drain, volume, hook or finalizer.
	MachineUnblocked = Key[Hold]{Aspect: "MachineUnblocked", Detail: true}
	// FinalizersRemoved is the same for a Cluster, its control plane, and the infrastructure of either.
	FinalizersRemoved = Key[facts.Part]{Aspect: "FinalizersRemoved", Detail: true}
)

// Hold is a Machine that is held, and the cluster that its Node is in.
type Hold struct {
	*facts.Worker
	ClusterID facts.ClusterID
}

func (c *cluster) machineDeleted(machine *facts.Worker) *cause.Need {
	return once(c.b, MachineDeleted, machine.Ref, func() *cause.Need {
		deletion := machine.Deletion
		need := unmet(c.b, MachineDeleted, machine.Ref, machine, deletion.LastStep(), deletionEvidence(deletion.At))
		held := c.reconciled()
		// These two steps are taken in the tenant.
		if deletion.HeldBy == facts.HeldByDrain || deletion.HeldBy == facts.HeldByVolumes {
			held = cmp.Or(held, c.connected())
		}
		if held != nil {
			need.WaitFor(held)
		} else {
			need.WaitFor(c.controllerBehind(machine.Ref, deletion.LastStep()), c.hold(machine))
		}
		return need
	})
}

// hold is nil when nothing says what holds the Machine.
func (c *cluster) hold(machine *facts.Worker) *cause.Need {
	var evidence facts.Evidence
	deletion := machine.Deletion
	switch {
	case deletion.Stage.Text() != "":
		evidence = deletion.Stage.Evidence(machine.Ref)
	case len(deletion.Hooks) > 0:
		evidence = field("metadata.annotations", strings.Join(deletion.Hooks, ", ")).As("DeletionHook")
	case len(deletion.Finalizers) > 0:
		evidence = finalizersEvidence(deletion.Finalizers)
	case len(deletion.Remains) > 0:
		evidence = deletionEvidence(deletion.At)
	default:
		return nil
	}
	need := unmet(c.b, MachineUnblocked, machine.Ref, Hold{machine, c.ClusterID}, undated, evidence)
	if deletion.HeldBy == facts.HeldByInfrastructure || len(deletion.Remains) > 0 {
		need.WaitFor(c.controllerBehind(machine.InfraRef, deletion.LastStep()))
	}
	// Each waits for the next, so the last is the one that is held.
	for _, part := range slices.Backward(deletion.Remains) {
		need.WaitFor(c.finalizersRemoved(part))
	}
	return need
}

func deletionEvidence(at time.Time) facts.Evidence {
	return field("metadata.deletionTimestamp", facts.Timestamp(at)).As("Deleting")
}

func finalizersEvidence(names []string) facts.Evidence {
	return field("metadata.finalizers", strings.Join(names, ", ")).As("Finalizer")
}

// finalizersRemoved is nil unless a finalizer keeps the part. An error since its deletion says why that is not removed.
func (c *cluster) finalizersRemoved(part facts.Part) *cause.Need {
	if part.DeletedAt.IsZero() || len(part.Finalizers) == 0 {
		return nil
	}
	evidence := finalizersEvidence(part.Finalizers)
	if at := slices.IndexFunc(part.Failing, func(failing facts.Condition) bool {
		// A provider turns some conditions False only to say that it is deleting.
		isError := failing.Message != "" && failing.Reason != "Deleting" && failing.Reason != "Deleted"
		return isError && !failing.Since.Before(part.DeletedAt)
	}); at >= 0 {
		evidence = part.Failing[at].Evidence(part.Ref)
	}
	need := unmet(c.b, FinalizersRemoved, part.Ref, part, undated, evidence)
	need.WaitFor(c.controllerBehind(part.Ref, part.DeletedAt))
	return need
}

// poolHold is nil unless another controller's finalizer keeps a pool that is being deleted.
func (c *cluster) poolHold(pool *facts.Pool) *cause.Need {
	return c.finalizersRemoved(facts.Part{Ref: pool.Ref, DeletedAt: pool.DeletedAt, Finalizers: pool.Finalizers})
}

// slowestDeletion is the last step of whichever part of a Cluster has stood still for longest. A deletion may take long
// and be sound.
func (c *cluster) slowestDeletion() (since time.Time) {
	for _, machine := range c.Leaving() {
		since = facts.Earliest(since, machine.Deletion.LastStep())
	}
	for _, part := range c.Remains {
		since = facts.Earliest(since, part.DeletedAt)
	}
	return since
}

// clusterHold is what keeps a Cluster once its Machines have gone, or nil if nothing says.
func (c *cluster) clusterHold() *cause.Need {
	cluster := c.object
	held := func(evidence facts.Evidence) *cause.Need {
		itself := facts.Part{Ref: c.ClusterRef, Finalizers: cluster.Finalizers}
		return unmet(c.b, FinalizersRemoved, c.ClusterRef, itself, undated, evidence)
	}
	if cluster.PausedBy != "" {
		return held(field(cluster.PausedBy, "it is paused").As("Paused"))
	}
	for _, pool := range c.Pools.OrZero() {
		if need := c.poolHold(pool); need != nil {
			return need
		}
	}
	for _, part := range c.Remains {
		if need := c.finalizersRemoved(part); need != nil {
			return need
		}
	}
	switch {
	case cluster.Leaving.Message != "" && cluster.Leaving.Reason != "DeletionCompleted":
		return held(cluster.Leaving.Evidence(c.ClusterRef))
	case len(cluster.Finalizers) > 0:
		return held(finalizersEvidence(cluster.Finalizers))
	}
	return nil
}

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
	Left = Key[*facts.Worker]{Aspect: "Left"}
	// LetGo is that nothing holds it: no drain, volume, hook or finalizer.
	LetGo = Key[Hold]{Aspect: "LetGo", Detail: true}
	// Unheld is the same for a Cluster, its control plane, and the infrastructure of either.
	Unheld = Key[facts.Part]{Aspect: "Unheld", Detail: true}
)

// Hold is a Machine that is held, and the cluster that its Node is in.
type Hold struct {
	*facts.Worker
	Site facts.Site
}

func (c *cluster) left(machine *facts.Worker) *cause.Need {
	return once(c.b, Left, machine.Ref, func() *cause.Need {
		departure := machine.Departure
		says := cause.Word{Field: "metadata.deletionTimestamp", Message: departure.At.UTC().Format(time.RFC3339), Label: "Deleting"}
		need := unmet(c.b, Left, machine.Ref, machine, departure.LastStep(), says)
		held := c.reconciled()
		// These two steps are taken in the tenant.
		if departure.HeldBy == facts.HeldByDrain || departure.HeldBy == facts.HeldByVolumes {
			held = cmp.Or(held, c.connected())
		}
		if held != nil {
			need.WaitFor(held)
		} else {
			need.WaitFor(c.controllerBehind(machine.Ref, departure.LastStep()), c.hold(machine))
		}
		return need
	})
}

// hold is nil when nothing says what holds the Machine.
func (c *cluster) hold(machine *facts.Worker) *cause.Need {
	var says cause.Word
	departure := machine.Departure
	switch {
	case departure.Stage.Text() != "":
		says = departure.Stage.Evidence(machine.Ref)
	case len(departure.Hooks) > 0:
		says = cause.Word{Field: "metadata.annotations", Message: strings.Join(departure.Hooks, ", "), Label: "DeletionHook"}
	case len(departure.Finalizers) > 0:
		says = finalizersWord(departure.Finalizers)
	case len(departure.Remains) > 0:
		says = cause.Word{Field: "metadata.deletionTimestamp", Message: departure.At.UTC().Format(time.RFC3339)}
	default:
		return nil
	}
	need := unmet(c.b, LetGo, machine.Ref, Hold{machine, c.Site}, undated, says)
	if departure.HeldBy == facts.HeldByInfrastructure || len(departure.Remains) > 0 {
		need.WaitFor(c.controllerBehind(machine.InfraRef, departure.LastStep()))
	}
	// Each waits for the next, so the last is the one that is held.
	for _, part := range slices.Backward(departure.Remains) {
		need.WaitFor(c.unheld(part))
	}
	return need
}

func finalizersWord(names []string) cause.Word {
	return cause.Word{Field: "metadata.finalizers", Message: strings.Join(names, ", "), Label: "Finalizer"}
}

// unheld is nil unless a finalizer keeps the part. An error since its deletion says why that is not removed.
func (c *cluster) unheld(part facts.Part) *cause.Need {
	if part.DeletedAt.IsZero() || len(part.Finalizers) == 0 {
		return nil
	}
	says := finalizersWord(part.Finalizers)
	if at := slices.IndexFunc(part.Failing, func(failing facts.Condition) bool {
		return failing.Message != "" && !failing.Since.Before(part.DeletedAt) && isDeletionError(failing)
	}); at >= 0 {
		says = part.Failing[at].Evidence(part.Ref)
	}
	need := unmet(c.b, Unheld, part.Ref, part, undated, says)
	need.WaitFor(c.controllerBehind(part.Ref, part.DeletedAt))
	return need
}

// poolHold is nil unless another controller's finalizer keeps a pool that is being deleted.
func (c *cluster) poolHold(pool *facts.Pool) *cause.Need {
	return c.unheld(facts.Part{Ref: pool.Ref, DeletedAt: pool.DeletedAt, Finalizers: pool.Finalizers})
}

// slowestDeletion is the last step of whichever part of a Cluster has stood still for longest. A deletion may take long and be sound.
func (c *cluster) slowestDeletion() (since time.Time) {
	for _, machine := range c.Leaving() {
		since = facts.Earliest(since, machine.Departure.LastStep())
	}
	for _, part := range c.Remains {
		since = facts.Earliest(since, part.DeletedAt)
	}
	return since
}

// clusterHold is what keeps a Cluster once its Machines have gone, or nil if nothing says.
func (c *cluster) clusterHold() *cause.Need {
	cluster := c.Cluster.OrZero()
	held := func(part facts.Part, says cause.Word) *cause.Need {
		return unmet(c.b, Unheld, part.Ref, part, undated, says)
	}
	itself := facts.Part{Ref: c.ClusterRef, Finalizers: cluster.Finalizers}
	if cluster.PausedBy != "" {
		return held(itself, cause.Word{Field: cluster.PausedBy, Message: "it is paused", Label: "Paused"})
	}
	for _, pool := range c.Pools.OrZero() {
		if need := c.poolHold(pool); need != nil {
			return need
		}
	}
	for _, part := range c.Remains {
		if need := c.unheld(part); need != nil {
			return need
		}
	}
	switch {
	case cluster.Leaving.Message != "" && cluster.Leaving.Reason != "DeletionCompleted":
		return held(itself, cluster.Leaving.Evidence(c.ClusterRef))
	case len(cluster.Finalizers) > 0:
		return held(itself, finalizersWord(cluster.Finalizers))
	}
	return nil
}

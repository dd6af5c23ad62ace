package needs

import (
	"cmp"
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
	// Unheld is the same for a Cluster, its control plane and its infrastructure.
	Unheld = Key[facts.Part]{Aspect: "Unheld", Detail: true}
)

// Hold is a Machine that is held, and the cluster that its Node is in.
type Hold struct {
	*facts.Worker
	Site facts.Site
}

func (c *cluster) left(machine *facts.Worker) *cause.Need {
	at := machine.Departure.At
	says := cause.Word{Field: "metadata.deletionTimestamp", Message: at.UTC().Format(time.RFC3339), Label: "Deleting"}
	need := unmet(c.b, Left, machine.Ref, machine, at, says)
	held := c.reconciled()
	// These two steps are taken in the tenant.
	if by := machine.Departure.HeldBy; by == facts.HeldByDrain || by == facts.HeldByVolumes {
		held = cmp.Or(held, c.connected())
	}
	if held != nil {
		need.WaitFor(held)
	} else {
		need.WaitFor(c.controllerOf(machine.Ref), c.hold(machine))
	}
	return need
}

// hold is nil when the Machine does not say what holds it.
func (c *cluster) hold(machine *facts.Worker) *cause.Need {
	var says cause.Word
	switch departure := machine.Departure; {
	case departure.Stage.Text() != "":
		says = condition(machine.Ref, departure.Stage)
	case len(departure.Hooks) > 0:
		says = cause.Word{Field: "metadata.annotations", Message: strings.Join(departure.Hooks, ", "), Label: "DeletionHook"}
	case len(departure.Finalizers) > 0:
		says = cause.Word{Field: "metadata.finalizers", Message: strings.Join(departure.Finalizers, ", "), Label: "Finalizer"}
	default:
		return nil
	}
	need := unmet(c.b, LetGo, machine.Ref, Hold{machine, c.Site}, undated, says)
	if machine.Departure.HeldBy == facts.HeldByInfrastructure {
		need.WaitFor(c.controllerOf(machine.InfraRef))
	}
	return need
}

// clusterHold is what keeps a Cluster once its Machines have gone, or nil if nothing says.
func (c *cluster) clusterHold() *cause.Need {
	cluster := c.Cluster.OrZero()
	held := func(part facts.Part, says cause.Word) *cause.Need {
		return unmet(c.b, Unheld, part.Ref, part, undated, says)
	}
	finalizers := func(names []string) cause.Word {
		return cause.Word{Field: "metadata.finalizers", Message: strings.Join(names, ", "), Label: "Finalizer"}
	}
	itself := facts.Part{Ref: c.ClusterRef, Finalizers: cluster.Finalizers}
	if cluster.PausedBy != "" {
		return held(itself, cause.Word{Field: cluster.PausedBy, Message: "it is paused", Label: "Paused"})
	}
	for _, part := range c.Remains {
		if !part.DeletedAt.IsZero() && len(part.Finalizers) > 0 {
			need := held(part, finalizers(part.Finalizers))
			need.WaitFor(c.controllerOf(part.Ref))
			return need
		}
	}
	switch {
	case cluster.Leaving.Message != "" && cluster.Leaving.Reason != "DeletionCompleted":
		return held(itself, condition(c.ClusterRef, cluster.Leaving))
	case len(cluster.Finalizers) > 0:
		return held(itself, finalizers(cluster.Finalizers))
	}
	return nil
}

package needs

import (
	"strings"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// What must hold of a Machine that is being deleted.
var (
	Left = Key[*facts.Worker]{Aspect: "Left"}
	// LetGo is that nothing holds it: no drain, volume, hook or finalizer.
	LetGo = Key[Hold]{Aspect: "LetGo", Detail: true}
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
	if held := c.reconciled(); held != nil {
		need.WaitFor(held)
	} else {
		need.WaitFor(c.hold(machine))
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
	return unmet(c.b, LetGo, machine.Ref, Hold{machine, c.Site}, undated, says)
}

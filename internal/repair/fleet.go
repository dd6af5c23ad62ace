package repair

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"cozy-diagnose/internal/diagnose"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Tell receives each result as it is known, possibly from several goroutines at once.
type Tell func(entry facts.Ref, result Result)

func (r *Repairer) group() *errgroup.Group {
	group := &errgroup.Group{}
	group.SetLimit(max(1, r.Inspector.Concurrency))
	return group
}

// PlanAll returns the plans in the order given, and tells the result of each cluster that gets none.
func (r *Repairer) PlanAll(ctx context.Context, diagnoses []diagnose.Diagnosis, tell Tell) []*Plan {
	plans := make([]*Plan, len(diagnoses))
	group := r.group()
	for i, diagnosis := range diagnoses {
		group.Go(func() error {
			switch plan, err := r.Plan(ctx, diagnosis); {
			case errors.Is(err, ErrAlreadyRight):
				tell(diagnosis.Entry.Ref, Result{Outcome: report.Unchanged, Reason: err.Error()})
			case err != nil:
				tell(diagnosis.Entry.Ref, Refusal(err))
			default:
				plans[i] = plan
			}
			return nil
		})
	}
	_ = group.Wait()
	return slices.DeleteFunc(plans, func(plan *Plan) bool { return plan == nil })
}

// ApplyAll repairs and verifies one cluster before it starts the rest. If that one fails, it stops.
func (r *Repairer) ApplyAll(ctx context.Context, plans []*Plan, tell Tell) {
	for proven := false; !proven && len(plans) > 0; plans = plans[1:] {
		first := plans[0].Release
		result := r.Apply(ctx, plans[0])
		tell(first, result)
		if proven = result.Verified; result.Outcome == report.Failed {
			for _, plan := range plans[1:] {
				tell(plan.Release, Refusal(fmt.Errorf("not attempted, because the first repair, of %s, failed", first.Path())))
			}
			return
		}
	}
	r.each(plans, tell, func(plan *Plan) Result { return r.Apply(ctx, plan) })
}

// RehearseAll is ApplyAll as a server-side dry run.
func (r *Repairer) RehearseAll(ctx context.Context, plans []*Plan, tell Tell) {
	r.each(plans, tell, func(plan *Plan) Result { return r.Rehearse(ctx, plan) })
}

func (r *Repairer) each(plans []*Plan, tell Tell, do func(*Plan) Result) {
	group := r.group()
	for _, plan := range plans {
		group.Go(func() error {
			tell(plan.Release, do(plan))
			return nil
		})
	}
	_ = group.Wait()
}

package repair

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/client-go/util/workqueue"

	"cozy-diagnose/internal/diagnose"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// ResultFunc receives each result as it is known, possibly from several goroutines at once.
type ResultFunc func(entry facts.Ref, result Result)

// forEach handles every index, several at once. It does not stop on cancellation, so that each cluster gets a result.
func (r *Repairer) forEach(count int, do func(i int)) {
	workqueue.ParallelizeUntil(context.Background(), max(1, r.Concurrency), count, do)
}

// PlanAll returns the plans in the order given, and records the result of each cluster that gets none.
func (r *Repairer) PlanAll(ctx context.Context, diagnoses []diagnose.Diagnosis, record ResultFunc) []*Plan {
	plans := make([]*Plan, len(diagnoses))
	r.forEach(len(diagnoses), func(i int) {
		plan, connection, err := r.open(ctx, diagnoses[i])
		if connection != nil {
			connection.Close()
		}
		if err != nil {
			record(diagnoses[i].Entry.Ref, Refusal(err))
		} else {
			plans[i] = plan
		}
	})
	return slices.DeleteFunc(plans, func(plan *Plan) bool { return plan == nil })
}

// ApplyAll repairs and verifies one cluster before it starts the rest. If that one fails, it stops.
func (r *Repairer) ApplyAll(ctx context.Context, plans []*Plan, record ResultFunc) {
	for proven := false; !proven && len(plans) > 0; plans = plans[1:] {
		first := plans[0].Release
		result := r.Apply(ctx, plans[0])
		record(first, result)
		if proven = result.Verified; result.Outcome == report.Failed {
			for _, plan := range plans[1:] {
				record(plan.Release, Refusal(fmt.Errorf("not attempted, because the first repair, of %s, failed", first.Path())))
			}
			return
		}
	}
	r.forEach(len(plans), func(i int) { record(plans[i].Release, r.Apply(ctx, plans[i])) })
}

// DryRunAll is ApplyAll as a server-side dry run.
func (r *Repairer) DryRunAll(ctx context.Context, plans []*Plan, record ResultFunc) {
	r.forEach(len(plans), func(i int) { record(plans[i].Release, r.dryRun(ctx, plans[i])) })
}

package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
)

// stage is the first link that a worker has not passed.
type stage uint8

const (
	stageUnknown stage = iota
	stageData
	stageVM
	stageToken
	stageGrant
	stageSilent
	stageApproval
	stageIssue
	stageMatch
	stageNode
	stageDone
)

func stageOf(t *facts.Tenant, w *facts.Worker) stage {
	vm, vmRead := w.VM.Get()
	request, requested := w.Request.Get()
	switch {
	case w.Healthy():
		return stageDone
	case w.NodeName == "" && w.Node.IsPresent():
		return stageMatch
	case w.Data.IsAbsent() && !w.Provisioned && (w.DataRef.IsZero() || vm.State != facts.VMRunning):
		return stageData
	case vmRead && vm.State != facts.VMRunning:
		return stageVM
	case w.NodeName != "" && (!w.Node.IsUnknown() || w.NodeHealthy.IsFalse()):
		return stageNode
	case w.NodeName != "" || w.Node.IsUnknown():
		return stageUnknown
	case requested && request.Pending():
		return stageApproval
	case requested && !request.Issued:
		return stageIssue
	}
	return quietStage(t, w)
}

// quietStage places a worker that has no Node and no open request. Silence is blamed only when all else is known to hold.
func quietStage(t *facts.Tenant, w *facts.Worker) stage {
	config, read := w.Config.Get()
	issued := w.Request.IsPresent()
	switch {
	case read && config.Token.Refused() && !issued:
		return stageToken
	case t.MayRequest.IsAbsent() && !issued:
		return stageGrant
	case !w.VM.IsPresent() || w.Request.IsUnknown() || !issued && (!config.Token.Accepted() || t.MayRequest.IsUnknown()):
		return stageUnknown
	}
	return stageSilent
}

// cohort is the workers of one pool that are stuck alike, and so share one finding.
type cohort struct {
	pool    *facts.Pool
	workers []*facts.Worker
}

// cohorts groups the workers at a stage by what alike returns. It skips those for which that is empty.
func cohorts(t *facts.Tenant, at stage, alike func(*facts.Worker) string) []cohort {
	var all []cohort
	for _, pool := range t.Pools.OrZero() {
		positions := map[string]int{}
		for _, worker := range pool.Workers {
			if stageOf(t, worker) != at {
				continue
			}
			key := alike(worker)
			if key == "" {
				continue
			}
			// Messages differ by the Machine's own name and by nothing else.
			key = strings.ReplaceAll(key, worker.Ref.Name, "")
			if _, seen := positions[key]; !seen {
				positions[key], all = len(all), append(all, cohort{pool: pool})
			}
			all[positions[key]].workers = append(all[positions[key]].workers, worker)
		}
	}
	for _, group := range all {
		slices.SortStableFunc(group.workers, func(a, b *facts.Worker) int { return a.Created.Compare(b.Created) })
	}
	return all
}

func anyWorker(*facts.Worker) string { return "any" }

// oldest is the worker that stands for the cohort.
func (g cohort) oldest() *facts.Worker { return g.workers[0] }

func (g cohort) String() string {
	if len(g.workers) == 1 {
		return g.oldest().Ref.String()
	}
	if g.pool.Ref.IsZero() {
		return Count(len(g.workers), "Machine")
	}
	return fmt.Sprintf("%s of %s", Count(len(g.workers), "Machine"), g.pool.Ref.Name)
}

// observe starts the cohort's finding. Since is the start of this worker's wait; lasting says that a
// replacement would meet the same fault, so that the pool's clock applies if a health check keeps making them.
func (c *Case) observe(g cohort, subject facts.Ref, since time.Time, lasting bool, format string, arguments ...any) Observation {
	o := fault(subject, since, format, arguments...)
	if began, replacing := replacedSince(g.pool, g.oldest()); replacing && lasting {
		o.Since = facts.Earliest(since, began)
		o.Summary += fmt.Sprintf(" A health check keeps replacing them: the pool has been in trouble for %s.", c.Age(began))
		check := g.pool.HealthCheck.OrZero()
		o.saw(check.Ref, "", fmt.Sprintf("replaces a Machine that has no Node after %s", check.StartupTimeout))
	}
	// A worker that joined and then went quiet, beside others that work, leaves a cluster that still serves.
	w := g.oldest()
	o.blocksIf(w.NodeName == "" || w.Node.OrZero().Ready.IsFalse() || !c.Tenant.HasReadyNode())
	return o
}

// sawMachines folds the cohort into one line of evidence.
func (c *Case) sawMachines(o *Observation, g cohort) {
	w := g.oldest()
	observed := fmt.Sprintf("%s for %s", w.Phase, c.Age(facts.Latest(w.Created, w.PhaseSince)))
	if len(g.workers) > 1 {
		var others []string
		for _, other := range g.workers[1:] {
			others = append(others, other.Ref.Name)
		}
		observed += "; likewise " + fewOf(others)
	}
	o.saw(w.Ref, "status.phase", observed)
}

// replacedSince reports whether the worker is a health check's replacement, and when the pool's trouble began.
func replacedSince(pool *facts.Pool, w *facts.Worker) (time.Time, bool) {
	check, covered := pool.HealthCheck.Get()
	if pool.UnhealthySince.IsZero() || !covered || check.StartupTimeout == 0 {
		return time.Time{}, false
	}
	began := pool.UnhealthySince
	for _, set := range pool.Sets.OrZero() {
		// Time spent waiting for a template or a preflight check is not this worker's trouble.
		if set.Ref.Name == w.Set {
			began = facts.Latest(began, set.Created, set.CreatingSince)
		}
	}
	// A pool that grows step by step is never whole either, but its workers do join.
	joinedSince := slices.ContainsFunc(pool.Workers, func(other *facts.Worker) bool { return other.Healthy() && other.Created.After(began) })
	return began, !joinedSince && w.Created.Sub(began) >= check.StartupTimeout
}

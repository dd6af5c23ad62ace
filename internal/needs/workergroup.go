package needs

import (
	"fmt"
	"regexp"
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
	stageSignature
	stageGrant
	stageSilent
	stageApproval
	stageIssue
	stageMatch
	stageNode
	stageDone
)

func (c *cluster) stageOf(w *facts.Worker) stage {
	vm := w.VM.OrZero()
	request, requested := w.Request.Get()
	switch {
	case w.Healthy():
		return stageDone
	case w.NodeName == "" && w.Node.IsPresent():
		return stageMatch
	case w.Data.IsAbsent() && !w.Provisioned && (w.DataRef.IsZero() || !vm.Running):
		return stageData
	case vm.Problem != nil:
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
	return quietStage(c.Tenant, w)
}

// quietStage places a worker that has no Node and no open request. Silence is blamed only when all else is known to hold.
func quietStage(t *facts.Tenant, w *facts.Worker) stage {
	config, read := w.Config.Get()
	issued := w.Request.IsPresent()
	mayAsk := config.Token.Accepted() && t.MayRequest.IsPresent()
	switch {
	case w.Managed && w.VM.IsPresent():
		return stageSilent
	case read && config.Token.Refused() && !issued:
		return stageToken
	case w.Request.IsAbsent() && lacksSignature(t, w):
		return stageSignature
	case t.MayRequest.IsAbsent() && !issued:
		return stageGrant
	case !w.VM.IsPresent() || w.Request.IsUnknown() || !issued && !mayAsk:
		return stageUnknown
	}
	return stageSilent
}

func lacksSignature(t *facts.Tenant, w *facts.Worker) bool {
	held := w.Token()
	return w.Bootstrap == facts.BootstrapKubeadm && held.Accepted() && !t.Signatures.IsUnknown() &&
		!slices.Contains(t.Signatures.OrZero(), held.ID)
}

// WorkerGroup is the workers of one pool that are stuck alike, and so share one finding.
type WorkerGroup struct {
	Tenant *facts.Tenant
	Pool   *facts.Pool
	// Workers are oldest first.
	Workers []*facts.Worker
	// ReplacedSince is when the pool's trouble began, if these are only a health check's latest replacements.
	ReplacedSince time.Time

	stage stage
}

// Oldest is the worker that stands for the group.
func (g WorkerGroup) Oldest() *facts.Worker { return g.Workers[0] }

func (c *cluster) workerGroups(pool *facts.Pool) (all []WorkerGroup) {
	positions := map[string]int{}
	for _, w := range pool.Workers {
		at := c.stageOf(w)
		if at == stageDone {
			continue
		}
		presented := w.Token()
		if w.Bootstrap != facts.BootstrapTalos {
			presented = facts.Token{}
		}
		// Messages differ by the Machine's own name and by nothing else.
		key := strings.ReplaceAll(fmt.Sprint(at, w.Bootstrap, presented.ID, presented.Replaced, c.groupKey(at, w)),
			w.Ref.Name, "")
		if _, seen := positions[key]; !seen {
			positions[key], all = len(all), append(all, WorkerGroup{Tenant: c.Tenant, Pool: pool, stage: at})
		}
		all[positions[key]].Workers = append(all[positions[key]].Workers, w)
	}
	for _, group := range all {
		slices.SortStableFunc(group.Workers, func(a, b *facts.Worker) int { return a.Created.Compare(b.Created) })
	}
	return all
}

// groupKey is what workers at one stage must have in common to be reported as one.
func (c *cluster) groupKey(at stage, w *facts.Worker) string {
	switch at {
	case stageData:
		return w.DataProblem
	case stageVM:
		return vmGroupKey(w.VM.OrZero())
	case stageToken:
		return fmt.Sprint(w.Config.OrZero().RenewedInstead != "")
	case stageSignature:
		return fmt.Sprint(w.Token().Secret.OrZero().Signs)
	case stageSilent:
		return fmt.Sprint(w.Request.IsPresent(), Outdated(c.Endpoint, w.Config.OrZero()))
	case stageApproval:
		return fmt.Sprint(w.Request.OrZero().Denied.IsTrue())
	case stageMatch:
		id := w.Node.OrZero().ProviderID
		return fmt.Sprint(id == "", idsDiffer(w, id), w.Node.OrZero().Uninitialized)
	case stageNode:
		return fmt.Sprint(w.Node.IsAbsent(), w.Node.OrZero().Ready.Reason, w.Node.OrZero().LacksNetwork)
	}
	return ""
}

// generatedID matches the UIDs, hashes and Pod suffixes by which one error differs from VM to VM.
var generatedID = regexp.MustCompile(`[0-9a-f]{8}[0-9a-f-]*|virt-launcher-\S+`)

func vmGroupKey(vm facts.VM) string {
	if !vm.Faulty {
		return fmt.Sprint(vm.Step, vm.Unread != "")
	}
	deepest := vm.Problem
	for len(deepest.Causes) > 0 {
		deepest = deepest.Causes[0]
	}
	return fmt.Sprint(vm.Step, generatedID.ReplaceAllString(deepest.Statement().Text(), ""))
}

// ReplacedSince reports whether the worker is a health check's replacement, and when the pool's trouble began.
func ReplacedSince(pool *facts.Pool, w *facts.Worker) (time.Time, bool) {
	check, covered := pool.HealthCheck.Get()
	began := troubleSince(pool, w)
	if began.IsZero() || !covered || check.StartupTimeout == 0 {
		return time.Time{}, false
	}
	for _, set := range pool.Sets.OrZero() {
		// Time spent waiting for a template or a preflight check is not this worker's trouble.
		if set.Ref.Name == w.Set {
			began = facts.Latest(began, set.Created, set.CreatingSince)
		}
	}
	// A pool that grows step by step never has all its workers either, but its workers do join.
	joinedSince := slices.ContainsFunc(pool.Workers, func(other *facts.Worker) bool {
		return other.Healthy() && other.Created.After(began)
	})
	return began, !joinedSince && w.Created.Sub(began) >= check.StartupTimeout
}

// troubleSince is when the pool's trouble began. It is zero if an older Machine may have begun it.
func troubleSince(pool *facts.Pool, w *facts.Worker) time.Time {
	since := facts.Earliest(pool.ShortSince, pool.UnhealthySince)
	for _, other := range slices.Concat(pool.Workers, pool.Leaving) {
		switch {
		case other == w || other.NodeName == "" || other.Created.After(since):
		case !other.Healthy():
			return time.Time{}
		case other.Ready.IsUnmet():
			since = pool.ShortSince
		}
	}
	return since
}

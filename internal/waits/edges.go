package waits

import (
	"cmp"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// Build adds an edge for every wait that the facts show. What was not read adds none.
func Build(entries []*facts.Entry) *Graph {
	graph := &Graph{}
	for _, entry := range entries {
		for _, release := range entry.Releases() {
			graph.addRelease(release)
		}
		if entry.Tenant != nil {
			graph.addTenant(entry)
		}
	}
	return graph
}

func (g *Graph) addRelease(release *facts.Release) {
	for _, other := range release.UnreadyDependencies() {
		g.Add(Edge{
			From: release.Ref, To: other.Ref, Kind: report.DependsOn, Because: "depends on " + other.Ref.Full(),
			Witness: release.Ref, Field: "spec.dependsOn", Observed: other.Ref.Path() + ", which is not Ready",
		})
	}
	blockers := slices.Clone(release.Blockers())
	// Of two equally short cycles, the one through the workers is the one to tell.
	slices.SortStableFunc(blockers, func(a, b facts.Object) int { return cmp.Compare(rank(a), rank(b)) })
	for _, blocker := range blockers {
		status := blocker.Status.OrZero()
		g.Add(Edge{
			From: release.Ref, To: blocker.Ref, Kind: report.HelmWait, Because: "waits for " + blocker.Ref.String(),
			Witness: blocker.Ref, Field: "kstatus", Observed: facts.Explain(cmp.Or(status.State, "NotFound"), status.Message),
		})
		g.addPods(blocker)
	}
	if len(blockers) == 0 {
		return
	}
	attempt, _ := release.Attempt()
	for _, hook := range release.HooksBehindWait() {
		g.Add(Edge{
			From: hook.Ref, To: release.Ref, Kind: report.AfterWait,
			Because: fmt.Sprintf("is a post-%s hook, and runs only after Helm's wait ends", release.CurrentAction().Name),
			Witness: attempt.Ref, Field: "hooks[" + hook.Ref.Name + "].last_run", Observed: "never ran",
		})
	}
}

func rank(object facts.Object) int {
	if object.Release != nil {
		return 1
	}
	return 0
}

func (g *Graph) addPods(workload facts.Object) {
	var added []facts.Ref
	for _, pod := range workload.Pods.OrZero() {
		for _, lacked := range pod.Lacks {
			if slices.Contains(added, lacked) {
				continue
			}
			added = append(added, lacked)
			if pod.Ref != workload.Ref {
				g.Add(Edge{
					From: workload.Ref, To: pod.Ref, Kind: report.Needs, Because: "waits for " + pod.Ref.String(),
					Witness: pod.Ref, Field: "status", Observed: pod.Trouble(),
				})
			}
			g.Add(Edge{From: pod.Ref, To: lacked, Kind: report.Needs, Because: "needs " + lacked.String(), Witness: lacked, Observed: "does not exist"})
		}
	}
}

func (g *Graph) addTenant(entry *facts.Entry) {
	tenant := entry.Tenant
	var held []facts.Ref
	var secret facts.Ref
	for _, pool := range tenant.Pools.OrZero() {
		if holder, token, found := g.addPool(tenant, pool); found {
			held, secret = append(held, holder), token.SecretRef
		}
	}
	if len(held) == 0 {
		return
	}
	attempt, _ := entry.Release.Attempt()
	for _, hook := range attempt.Hooks {
		if hook.MakesToken {
			g.Add(Edge{
				From: secret, To: hook.Ref, Kind: report.Needs, Because: "is written by " + hook.Ref.String(),
				Witness: attempt.Ref, Field: "hooks[" + hook.Ref.Name + "].manifest", Observed: "the chart's token Job",
			})
		}
	}
	if nodes, read := tenant.Nodes.Get(); !read || len(nodes) > 0 {
		return
	}
	// A pool of one is Ready without a Node, and then the wait hangs on the add-ons alone.
	for _, addon := range entry.Members {
		if addon.IntoTenant && !addon.Settled() && !addon.HeldBeforeHelm() &&
			(addon.Failure.Is(facts.FailedWaiting) || addon.IsNetworkPlugin && addon.Failure == nil) {
			g.Add(Edge{
				From: addon.Ref, To: held[0], Kind: report.Needs, Because: "needs a Node from " + held[0].String(),
				Witness: addon.Ref, Field: "status.conditions[Ready]", Observed: addon.Ready.Text(),
			})
		}
	}
}

// addPool ties a pool to the Secret that its workers lack. It returns the Machine, or else the pool, that lacks it.
func (g *Graph) addPool(tenant *facts.Tenant, pool *facts.Pool) (holder facts.Ref, token facts.Token, found bool) {
	lacking := func(t facts.Token) bool { return t.Refused() && !t.Replaced && !t.Malformed }
	need := func(from facts.Ref, t facts.Token) {
		observed := "does not exist"
		if t.Secret.IsPresent() {
			observed = "does not admit the token"
		}
		g.Add(Edge{From: from, To: t.SecretRef, Kind: report.Needs, Because: "needs " + t.SecretRef.String() + " in the tenant to join", Witness: t.SecretRef, Observed: observed})
	}
	unborn := pool.Short()
	for _, worker := range pool.Workers {
		config, read := worker.Config.Get()
		unborn = unborn || worker.NeedsToken() && worker.DataRef.IsZero()
		if !read || worker.Bootstrap != facts.BootstrapTalos || !worker.NeedsToken() || !lacking(config.Token) {
			continue
		}
		if !pool.Ref.IsZero() {
			g.Add(Edge{
				From: pool.Ref, To: worker.Ref, Kind: report.Needs, Because: "waits for " + worker.Ref.String(),
				Witness: worker.Ref, Field: "status.nodeRef", Observed: "not set",
			})
		}
		need(worker.Ref, config.Token)
		return worker.Ref, config.Token, true
	}
	if next, known := tenant.NextToken(pool); unborn && known && lacking(next) {
		need(pool.Ref, next)
		return pool.Ref, next, true
	}
	return holder, token, false
}

package diagnose

import (
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

// hints are what is likely, or worth knowing, and could not be proven. They never affect the verdict.
func (a *assessment) hints() (hints []string) {
	if _, proven := a.hookInLoop(); proven {
		return nil
	}
	for _, r := range a.Releases() {
		hints = append(hints, a.hookHints(r)...)
	}
	t := a.Tenant
	if t == nil || a.lacksAPI() {
		return hints
	}
	if sign := a.signOfDeadlock(); sign != "" {
		hints = append(hints, "This may be the bootstrap-token deadlock: Helm's wait is on, and "+sign+". "+
			"Other faults look the same from outside. Only the tenant's own Secrets can tell.")
	}
	for _, result := range a.Awaited {
		stalled, isVM := needs.Runs.Of(result.Need)
		if !isVM || !stalled.ReplacedSince.IsZero() {
			continue
		}
		if began, replacing := needs.ReplacedSince(stalled.Pool, stalled.Oldest()); replacing {
			hints = append(hints, fmt.Sprintf("A health check keeps replacing the Machines of %s, which has been in trouble for %s. Look again in a few minutes.",
				stalled.Pool.Ref.Name, a.context().Age(began)))
		}
	}
	return slices.Compact(hints)
}

// signOfDeadlock is empty unless the deadlock is possible, and could not be proven or ruled out.
func (a *assessment) signOfDeadlock() string {
	t, r := a.Tenant, a.Release
	if r == nil || t.WorkersSettled() || t.Token.IsPresent() && !t.Token.OrZero().Secret.IsUnknown() {
		return ""
	}
	if hook, isBehindWait := (facts.Record{Hooks: r.HooksBehindWait()}).TokenHook(); isBehindWait && len(r.Blockers()) > 0 {
		return fmt.Sprintf("hook %s has not run", hook.Ref)
	}
	// No support bundle has Helm's record, which is a Secret.
	recordUnread := r.Helm != nil && r.Helm.Attempt.IsUnknown()
	isWaiting := r.CurrentAction().Waits && (r.WaitFailed() || r.Failure == nil && r.Running != "")
	if mayBeTalos := t.UsesTalos || t.Pools.IsUnknown(); recordUnread && isWaiting && mayBeTalos {
		return "the workers are not known to have joined"
	}
	return ""
}

// hookHints covers links to a hook that no field shows: what a Job's script makes, or what an init container polls for.
func (a *assessment) hookHints(r *facts.Release) (hints []string) {
	var polling []*facts.Problem
	var lacked []facts.Ref
	for _, blocker := range r.Blockers() {
		lacked = append(lacked, blocker.Problem.MissingObjects()...)
		for problem := range blocker.Problem.All() {
			if problem.InInit || problem.Is(facts.ReasonCrashLoop) {
				polling = append(polling, problem)
			}
		}
	}
	const consequence = " Helm runs it only after the wait, so it is likely a deadlock, " +
		"though the link cannot be observed. disableWait would end it."
	hint := func(format string, a, b facts.Ref) { hints = append(hints, fmt.Sprintf(format, a, b)+consequence) }
	for _, hook := range r.HooksBehindWait() {
		switch {
		case hook.Ref.Kind != "Job":
		case len(hook.Mentions) > 0:
			hint("Hook %s never ran, and its commands name the missing %s.", hook.Ref, hook.Mentions[0])
		// A tenant chart's hooks are known, and its Pods wait for none of them.
		case a.Tenant != nil && r == a.Release:
		case len(lacked) > 0 && hook.Prepares:
			hint("The missing %s may be made by hook %s, which never ran.", lacked[0], hook.Ref)
		case len(polling) > 0 && (polling[0].InInit || hook.Prepares):
			hint("%s may be waiting for hook %s, which never ran.", polling[0].Object, hook.Ref)
		}
	}
	return hints
}

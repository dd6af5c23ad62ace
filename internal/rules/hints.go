package rules

import (
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
)

// Hints are what is likely, or worth knowing, and could not be proven. They never affect the verdict.
func (c *Case) Hints() []string {
	var hints []string
	for _, r := range c.Releases() {
		hints = append(hints, c.hookHints(r)...)
	}
	t := c.chain()
	if t == nil {
		return hints
	}
	suspect := slices.IndexFunc(c.Release.HooksBehindWait(), func(hook facts.Hook) bool { return hook.MakesToken })
	if !c.deadlocked() && suspect >= 0 && len(c.Release.Blockers()) > 0 && !t.WorkersSettled() && !t.Token.OrZero().Accepted() {
		hints = append(hints, fmt.Sprintf("This may be the bootstrap-token deadlock: Helm's wait is on, and hook %s has not run. "+
			"What is unread would tell it from the faults that look the same.", c.Release.HooksBehindWait()[suspect].Ref))
	}
	for _, pool := range t.Pools.OrZero() {
		for _, w := range pool.Workers {
			if began, replacing := replacedSince(pool, w); replacing && stageOf(t, w) == stageVM && !w.VM.OrZero().Faulty {
				hints = append(hints, fmt.Sprintf("A health check keeps replacing the Machines of %s, which has been in trouble for %s. Look again once their VMs run.",
					pool.Ref.Name, c.Age(began)))
				break
			}
		}
	}
	return hints
}

// hookHints covers links to a hook that no field shows: what a Job's script makes, or what an init container polls for.
func (c *Case) hookHints(r *facts.Release) []string {
	var polling []facts.Pod
	var lacked []facts.Ref
	for _, blocker := range r.Blockers() {
		for _, pod := range blocker.Pods.OrZero() {
			if len(c.Loops.behindHook[blocker.Ref]) == 0 {
				lacked = append(lacked, pod.Lacks...)
			}
			if !pod.CannotStart && (pod.InInit || pod.Reason == "CrashLoopBackOff") {
				polling = append(polling, pod)
			}
		}
	}
	var hints []string
	for _, hook := range r.HooksBehindWait() {
		const consequence = "Helm runs it only after the wait, so it is likely a deadlock, though the link cannot be observed. disableWait would end it."
		switch {
		case hook.Ref.Kind != "Job" || len(c.Loops.behindHook[hook.Ref]) > 0:
		case len(hook.Mentions) > 0:
			hints = append(hints, fmt.Sprintf("Hook %s never ran, and its commands name the missing %s. %s", hook.Ref, hook.Mentions[0], consequence))
		// A tenant chart's hooks are known, and its Pods wait for none of them.
		case c.Tenant != nil && r == c.Release:
		case len(lacked) > 0 && hook.Prepares:
			hints = append(hints, fmt.Sprintf("The missing %s may be made by hook %s, which never ran. %s", lacked[0], hook.Ref, consequence))
		case len(polling) > 0 && (polling[0].InInit || hook.Prepares):
			hints = append(hints, fmt.Sprintf("%s may be waiting for hook %s, which never ran. %s", polling[0].Ref, hook.Ref, consequence))
		}
	}
	return hints
}

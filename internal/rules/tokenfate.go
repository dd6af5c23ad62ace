package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
)

func tokenHookOf(record facts.Record) (facts.Hook, bool) {
	at := slices.IndexFunc(record.Hooks, func(hook facts.Hook) bool { return hook.MakesToken })
	if at < 0 {
		return facts.Hook{}, false
	}
	return record.Hooks[at], true
}

// failedTokenHook finds a token hook that an earlier attempt gave up on. Each retry makes its Job young again.
func (c *Case) failedTokenHook() (facts.HookRun, bool) {
	if c.Release.Helm != nil && c.Release.Failure.InHook() {
		for _, run := range c.Release.Helm.RanHooks {
			if run.MakesToken {
				return run, true
			}
		}
	}
	return facts.HookRun{}, false
}

// tokenUnderWay reports whether something may yet create the token without help, and since when it has been trying.
func (c *Case) tokenUnderWay() (since time.Time, maker string, underWay bool) {
	r := c.Release
	jobs, read := c.Tenant.TokenJobs.Get()
	if at := slices.IndexFunc(jobs, facts.Job.Running); at >= 0 {
		since = jobs[at].Started
		if _, failedBefore := c.failedTokenHook(); failedBefore {
			since = facts.Earliest(since, r.FailingSince)
		}
		return since, jobs[at].Ref.String(), !jobs[at].CannotStart()
	}
	attempt, _ := r.Attempt()
	switch {
	case c.deadlocked() || r.Failure != nil || r.Suspended:
		return since, "", false
	case r.Running != "" || attempt.Pending():
		return facts.Latest(attempt.Started, r.Reconciling.Since), "Helm", true
	}
	return facts.Latest(r.Created, r.Ready.Since), "the token Job", !read
}

func lacksToken(t *facts.Tenant) bool { return len(refusedTokens(t, isMissing)) > 0 }

// mayLackToken holds while a failing token Job would be told as TokenJobFailed, or might be if all were read.
func mayLackToken(t *facts.Tenant) bool {
	unread := t.Token.IsUnknown() || t.Token.IsPresent() && !t.Token.OrZero().Secret.IsPresent()
	return lacksToken(t) || unread && (t.UsesTalos || t.Pools.IsUnknown())
}

func tokenHoldsUpWorkers(t *facts.Tenant) bool {
	return slices.ContainsFunc(refusedTokens(t, isMissing), (*tokenUse).holdsUpWorkers)
}

var hookBehindWait = Rule{
	Code:    "HookBehindWait",
	Meaning: "Helm waits for something that needs what a post hook makes, and runs that hook only after the wait. Retries cannot end this.",
	Detection: "The waits-for graph has a cycle through a hook that Helm's record shows never ran. The wait setting is read from the live " +
		"release, and what Helm waits for from the live objects, so the deadlock shows before the first timeout.",
	Action: "Set `disableWait` for install and upgrade, or use a chart that makes the object before the wait. For a tenant's token, `--fix` unblocks it now.",
	Check: func(c *Case) (all []Observation) {
		if c.Tenant != nil && c.chain() == nil {
			return nil
		}
		for _, release := range c.Releases() {
			for _, loop := range c.Loops.behindHook[release.Ref] {
				if !slices.ContainsFunc(all, func(o Observation) bool { return o.Subject == ObjectOf(loop.hook.Ref) }) {
					all = append(all, c.deadlock(loop))
				}
			}
		}
		return all
	},
}

func (c *Case) deadlock(loop hookLoop) Observation {
	owner, hook := loop.owner, loop.hook
	attempt, _ := owner.Attempt()
	o := fault(hook.Ref, facts.Earliest(owner.FailingSince, attempt.Started),
		"Helm runs hook %s only after its wait, and the wait cannot end without that hook.", hook.Ref)
	o.Cycle = loop.cycle
	o.saw(owner.Ref, "spec."+owner.CurrentAction().Name+".disableWait", "not set")
	o.saw(attempt.Ref, "hooks["+hook.Ref.Name+"].last_run", "never ran")
	if owner.UpgradeFailures > 0 {
		o.saw(owner.Ref, "status.upgradeFailures", fmt.Sprint(owner.UpgradeFailures))
	}
	disableWait := c.disableWait(owner.Ref)
	if hook.MakesToken {
		version, _, _ := strings.Cut(owner.ChartVersion, "+")
		o.next(fmt.Sprintf("Fix for good: this release lacks disableWait, and its chart (%s) makes the token in a hook. Either change ends it.", version), disableWait)
		return o
	}
	o.next("Turn Helm's wait off, so that the hook runs."+c.editHint(), disableWait)
	o.next(fmt.Sprintf("Or, in the chart, make %s an ordinary object or a pre-install hook.", hook.Ref), "")
	return o
}

var hookNeverReached = Rule{
	Code:      "HookNeverReached",
	Meaning:   "The install or upgrade keeps failing for another reason, so the hook that makes the token never runs.",
	Detection: "Helm's record shows that the token hook never ran, the attempt failed before it, and no cycle runs through the hook.",
	Action:    "Clear the failure, which is a finding of its own. `--fix` lets workers join meanwhile.",
	Check: onChain(func(c *Case, t *facts.Tenant) []Observation {
		r := c.Release
		attempt, _ := r.Attempt()
		hook, isHook := tokenHookOf(attempt)
		_, hookFailed := c.failedTokenHook()
		refused := refusedTokens(t, func(presented facts.Token) bool { return !presented.Replaced && !presented.Malformed })
		// A wait on workers that lack the token is the deadlock, even where an edge of it is unread.
		waitsForWorkers := r.Failure.Is(facts.FailedWaiting) && !t.WorkersSettled() && len(c.culprits(r)) == 0
		if len(refused) == 0 || r.Failure == nil || r.Deleting() || c.deadlocked() || hookFailed || waitsForWorkers {
			return nil
		}
		// An attempt that fails before it is stored, as in rendering, leaves only the last good revision to show the hook.
		if r.Helm != nil && r.Helm.Attempt.IsAbsent() {
			hook, isHook = tokenHookOf(r.Helm.Newest.OrZero())
			hook.Phase = ""
		}
		if !isHook || hook.Phase != "" {
			return nil
		}
		o := fault(hook.Ref, r.FailingSince, "Each attempt fails before Helm reaches hook %s, which writes the token.", hook.Ref)
		o.saw(attempt.Ref, "hooks["+hook.Ref.Name+"].last_run", "never ran")
		o.saw(r.Ref, "status.failures", fmt.Sprint(r.Failures))
		return one(o)
	}),
}

var tokenJobFailed = Rule{
	Code:      "TokenJobFailed",
	Meaning:   "The Job that writes the token has failed, cannot start, or does not finish.",
	Detection: "The token is missing, and the newest Job that reads it from `<release>-talos-secrets` has not completed. The release can be Ready meanwhile.",
	Action:    "Run `--fix`, and read the Job's Pod for why it failed.",
	Check: onChain(func(c *Case, t *facts.Tenant) []Observation {
		jobs := t.TokenJobs.OrZero()
		run, hookFailed := c.failedTokenHook()
		if !lacksToken(t) || len(jobs) == 0 && !hookFailed || len(jobs) > 0 && jobs[0].Complete.IsTrue() {
			return nil
		}
		if len(jobs) == 0 {
			o := fault(run.Ref, c.Release.FailingSince, "Hook %s, which writes the token, failed.", run.Ref)
			o.sawFailure(c.Release)
			return one(o)
		}
		job := jobs[max(0, slices.IndexFunc(jobs, facts.Job.Running))]
		o := fault(job.Ref, job.Started, "%s, which writes the token, %s.", job.Ref, jobState(job))
		if since, _, underWay := c.tokenUnderWay(); underWay {
			o.JobRunning, o.Since = true, since
		}
		o.blocksIf(tokenHoldsUpWorkers(t) || hookFailed || !c.Release.Settled() && c.Release.Failure != nil)
		o.sawJob(job)
		c.lookAtJob(&o, job)
		return one(o)
	}),
}

var tokenJobGone = Rule{
	Code:      "TokenJobGone",
	Meaning:   "The release is Ready, and no Job is left to write the token again.",
	Detection: "The token is missing, and no token Job is running or failed. Finished Jobs are removed after ten minutes, so only an Event may show how the last one ended.",
	Action:    "Run `--fix`. A forced upgrade also runs the Job again; a plain reconcile does not.",
	Check: onChain(func(c *Case, t *facts.Tenant) []Observation {
		r := c.Release
		jobs, read := t.TokenJobs.Get()
		if !lacksToken(t) || !r.Settled() || !read || slices.ContainsFunc(jobs, facts.Job.Running) || len(jobs) > 0 && !jobs[0].Complete.IsTrue() {
			return nil
		}
		o := fault(r.Ref, time.Time{}, "The release is Ready and no token Job is left to run, so nothing will write the Secret again.")
		o.blocksIf(tokenHoldsUpWorkers(t))
		if event, survives := t.TokenJobEvent.Get(); survives {
			o.saw(event.About, "last Event", fmt.Sprintf("%s (%s ago)", facts.Explain(event.Reason, event.Message), c.Age(event.At)))
		}
		if len(jobs) > 0 {
			o.sawJob(jobs[0])
		}
		o.saw(r.Ref, "status.conditions[Ready]", r.Ready.Status)
		if !r.Upgrade.RunsHooks {
			o.saw(r.Ref, "spec.upgrade.disableHooks", "true, so a chart that writes the token in a hook never does")
		}
		return one(o)
	}),
}

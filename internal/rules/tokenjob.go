package rules

import (
	"fmt"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
)

var hookBehindWait = Rule{
	Code:     "HookBehindWait",
	Headline: "Helm waits for what only a later hook makes",
	Meaning:  "Helm waits for something that needs what a post hook makes, and runs that hook only after the wait. Retries cannot end this.",
	Detection: "The waits-for graph has a cycle through a hook that Helm's record shows never ran. The wait setting is read from the live " +
		"release, and what Helm waits for from the live objects, so the deadlock shows before the first timeout.",
	Action: "Set `disableWait` for install and upgrade, or use a chart that makes the object before the wait. For a tenant's token, `--fix` unblocks it now.",
	Case: firstOf(
		onLoop(report.AfterWait, explainDeadlock),
		when(needs.HookRan, func(hook needs.UnrunHook) bool { return hook.BehindOldWait }, func(f *Finding, hook needs.UnrunHook) {
			f.Say("The next attempt will not wait for the workers. The one that is running still waits, and cannot reach hook %s before its timeout of %s.",
				hook.Ref, hook.Of.CurrentAction().Timeout)
		}),
	),
}

func explainDeadlock(f *Finding, loop *cause.Loop) {
	edge, _ := firstEdge(loop, report.AfterWait)
	hook, _ := needs.HookRan.Of(edge.From)
	r := hook.Of
	f.About(hook.Ref)
	f.Say("Helm runs hook %s only after its wait, and the wait cannot end without that hook.", hook.Ref)
	f.Saw(r.Ref, "spec."+r.CurrentAction().Name+".disableWait", "not set")
	f.because(edge.From.Evidence)
	f.Cause.Object, f.Cause.Message = f.Subject, "Helm runs it only after a wait that needs it"
	if r.UpgradeFailures > 0 {
		f.Saw(r.Ref, "status.upgradeFailures", fmt.Sprint(r.UpgradeFailures))
	}
	if hook.MakesToken {
		f.Edit("For good: turn Helm's wait off.", r, disableWait)
		return
	}
	turnWaitOff(f, "Turn Helm's wait off, so that the hook runs.", r)
	f.Advise("Or, in the chart, make %s an ordinary object or a pre-install hook.", hook.Ref)
}

var hookNeverReached = Rule{
	Code:      "HookNeverReached",
	Headline:  "Helm never reaches the token's hook",
	Meaning:   "The install or upgrade keeps failing for another reason, so the hook that makes the token never runs.",
	Detection: "Helm's record shows that the token hook never ran, the attempt failed before it, and no cycle runs through the hook.",
	Action:    "Clear the failure, which is a finding of its own. `--fix` lets workers join meanwhile.",
	Case: when(needs.HookRan, func(hook needs.UnrunHook) bool { return hook.Unreached }, func(f *Finding, hook needs.UnrunHook) {
		f.Say("Each attempt fails before Helm reaches hook %s, which writes the token.", hook.Ref)
		f.Await("Helm to reach hook %s", hook.Ref)
		f.Saw(hook.Of.Ref, "status.failures", fmt.Sprint(hook.Of.Failures))
	}),
}

var tokenJobFailed = Rule{
	Code:      "TokenJobFailed",
	Headline:  "the token's Job has failed",
	Meaning:   "The Job that writes the token has failed, cannot start, or does not finish.",
	Detection: "The token is missing, and the newest Job that reads it from `<release>-talos-secrets` has not completed. The release can be Ready meanwhile.",
	Action:    "Run `--fix`, and read the Job's Pod for why it failed.",
	Case: on(needs.TokenWritten, func(f *Finding, job facts.Job) {
		f.Say("%s, which writes the token, %s.", job.Ref, jobState(job))
		f.Await("%s to finish", job.Ref)
	}),
}

var tokenJobGone = Rule{
	Code:      "TokenJobGone",
	Headline:  "no Job is left to write the token",
	Meaning:   "The release is Ready, and no Job is left to write the token again.",
	Detection: "The token is missing, and no token Job is running or failed. Finished Jobs are removed after ten minutes, so only an Event may show how the last one ended.",
	Action:    "Run `--fix`. A forced upgrade also runs the Job again; a plain reconcile does not.",
	Case: on(needs.HasTokenJob, func(f *Finding, r needs.NoTokenJob) {
		f.Say("%s is Ready and no token Job is left to run, so nothing will write the Secret again.", r.Ref)
		f.quote(r.LastEvent.OrZero().Evidence())
		if !r.Upgrade.RunsHooks {
			f.Say("Its hooks are off, so a chart that writes the token in a hook never does.")
			f.Saw(r.Ref, "spec.upgrade.disableHooks", "true")
		}
	}),
}

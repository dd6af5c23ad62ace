package rules

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var releaseStorageStuck = Rule{
	Code:      "ReleaseStorageStuck",
	Headline:  "Helm's record is stuck",
	Meaning:   "Helm's newest record is left `pending-*` past its timeout, or `uninstalling`, and no upgrade can follow it.",
	Detection: "The record's status and times are compared with the release's timeout. Within it, `pending-upgrade` is just a running upgrade.",
	Action:    "Make Flux reconcile, which unlocks a pending record. An `uninstalling` record has to be removed by hand, after saving a copy.",
	Case: on(needs.Unlocked, func(f *Finding, r *facts.Release) {
		record := r.Helm.Newest.OrZero()
		f.Say("Helm's record %s is left %s, and Helm is not working on it.", record.Ref.Name, record.Status)
		f.quote(r.FailureEvidence())
		if record.Pending() {
			f.Reconcile("Flux unlocks a pending record when it next reconciles. If this hangs, restart the release's helm-controller.", r)
			return
		}
		f.Advise("helm-controller 1.7 unlocks it by itself, and so does Cozystack's flux-plunger. Give those a few minutes first.")
		f.Next("Save the record. It holds the release's values and Secrets.",
			"(umask 077 && "+f.Run("get", record.Ref, "-o", "yaml")+" > helm-record.yaml)")
		f.Next("Remove the record alone. The release's objects stay, and Flux adopts them again.", f.Run("delete", record.Ref))
		f.Reconcile("Have Flux try again now.", r, "--reset")
	}),
}

func gaveUp(reason, summary, advice string, flags ...string) Case {
	applies := func(r *needs.Release) bool { return r.GaveUp() && r.Stalled.Reason == reason }
	return when(needs.Released, applies, func(f *Finding, r *needs.Release) {
		f.Say(summary, r.Ref)
		if r.Failure != nil && r.Failure.NotUndone != "" {
			f.Say("It could not undo the failed attempt either, so the release may be half changed.")
			f.Saw(r.Ref, r.Remediated.Field(), facts.Explain(r.Remediated.Reason, r.Failure.NotUndone))
		}
		if !r.Recovered {
			f.Reconcile("Once the cause is cleared, "+advice+".", r.Release, flags...)
			return
		}
		if cure := r.Failure.Refusal.Cure; cure != "" {
			f.Say("What made it fail has since recovered: %s.", cure)
		} else {
			f.Say("What made it fail has since recovered.")
		}
		f.quote(r.FailureEvidence())
		f.Reconcile("Only this is needed now: "+advice+".", r.Release, flags...)
		if r.Slow != nil {
			explainSlowStart(f, r.Release, *r.Slow)
		}
	})
}

func explainSlowStart(f *Finding, r *facts.Release, slow facts.Object) {
	took, deadline := slow.Rollout.Slowest, slow.Rollout.Deadline
	if took > deadline && endsWaitEarly(r, deadline) {
		f.Say("A Pod of %s took %s to be ready, and its progressDeadlineSeconds is %d. Helm 4 fails at that deadline, whatever the timeout.", slow.Ref, took, int(deadline.Seconds()))
		f.Advise("Raise progressDeadlineSeconds in the chart, or the next upgrade may fail alike.")
		return
	}
	f.Say("The Pods of %s took %s to be ready, and the timeout is %s.", slow.Ref, slow.Rollout.Span(), r.CurrentAction().Timeout)
	f.Advise("If it always takes that long, raise the release's timeout, or the next upgrade fails alike.")
}

var releaseStatusStale = Rule{
	Code:     "ReleaseStatusStale",
	Headline: "its status was never written",
	Meaning:  "The release says that an action is running, and Helm's record says that it ended. Releases that depend on it wait for ever.",
	Detection: "`Ready` names a running install or upgrade, and the newest record is `deployed` or `failed`. " +
		"Or it says only that a reconciliation is in progress, none is, and the record is `deployed`.",
	Action: "Force an upgrade. A plain reconcile finds nothing to do, and leaves the status as it is.",
	Case: on(needs.Reported, func(f *Finding, r *facts.Release) {
		record := r.Helm.Newest.OrZero()
		f.Say("%s says that its %s is running, but Helm's record %s is %s.", r.Ref, r.ClaimsRunning, record.Ref.Name, record.Status)
		f.Await("Flux to record how the %s of %s ended", r.ClaimsRunning, r.Ref.Name)
		sawConditions(f, r.Ref, r.Ready)
		f.Reconcile("Force an upgrade, which writes the status anew. It runs the chart's hooks again.", r, "--force")
	}),
}

var retriesExhausted = Rule{
	Code:      "RetriesExhausted",
	Headline:  "Flux has given up",
	Meaning:   "Flux has used up its retries and will not try again. It is the root cause only when the first fault has since cleared.",
	Detection: "The release is Stalled with reason `RetriesExceeded`.",
	Action:    "Clear the first fault, then reset the release's failure counts.",
	Case:      gaveUp("RetriesExceeded", "Flux has given up on %s.", "reset the failure counts", "--reset"),
}

var missingRollbackTarget = Rule{
	Code:      "MissingRollbackTarget",
	Headline:  "Flux has nothing to roll back to",
	Meaning:   "An upgrade failed, and Flux has no good revision to roll back to, so it has stopped.",
	Detection: "The release is Stalled with reason `MissingRollbackTarget`.",
	Action:    "Clear the first fault, then force an upgrade.",
	Case:      gaveUp("MissingRollbackTarget", "Flux has given up on %s: it has no good revision to roll back to.", "force an upgrade", "--force", "--reset"),
}

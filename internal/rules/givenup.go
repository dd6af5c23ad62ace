package rules

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var releaseStorageStuck = Rule{
	Code:      "ReleaseStorageStuck",
	Meaning:   "Helm's newest record is left `pending-*` past its timeout, or `uninstalling`, and no upgrade can follow it.",
	Detection: "The record's status and times are compared with the release's timeout. Within it, `pending-upgrade` is just a running upgrade.",
	Action:    "Make Flux reconcile, which unlocks a pending record. An `uninstalling` record has to be removed by hand, after saving a copy.",
	Explains: Cases{Case[needs.StuckRecord]{Need: needs.Unlocked, Tell: func(f *Finding, record needs.StuckRecord) {
		r := record.Of
		f.Say("Helm's record %s is left %s, and Helm is not working on it.", record.Ref.Name, record.Status)
		sawFailure(f, r)
		if record.Pending() {
			f.Reconcile("Flux unlocks a pending record when it next reconciles. If this hangs, restart the release's helm-controller.", r)
			return
		}
		if r.Failure.Is(facts.FailedInStorage) {
			f.Next("On Cozystack, flux-plunger does the following by itself. Give it a few minutes first.", "")
		}
		f.Next("Save the record. It holds the release's values and Secrets.",
			"(umask 077 && "+f.Kubectl(record.Ref, "get", "secret", record.Ref.Name, "-o", "yaml")+" > helm-record.yaml)")
		f.Next("Remove the record alone. The release's objects stay, and Flux adopts them again.", f.Delete(record.Ref))
		f.Reconcile("Have Flux try again now.", r, "--reset")
	}}},
}

func gaveUp(reason, summary, advice string, flags ...string) Cases {
	return Cases{Case[*needs.Release]{
		Need: needs.Released,
		When: func(r *needs.Release) bool { return r.GaveUp() && r.Stalled.Reason == reason },
		Tell: func(f *Finding, r *needs.Release) {
			f.Say(summary, r.Ref)
			if !r.Recovered {
				f.Reconcile("Once the cause is cleared, "+advice+".", r.Release, flags...)
				return
			}
			f.Say("What made it fail has since recovered.")
			f.Reconcile("Only this is needed: "+advice+".", r.Release, flags...)
		},
	}}
}

var retriesExhausted = Rule{
	Code:      "RetriesExhausted",
	Meaning:   "Flux has used up its retries and will not try again. It is the root cause only when the first fault has since cleared.",
	Detection: "The release is Stalled with reason `RetriesExceeded`.",
	Action:    "Clear the first fault, then reset the release's failure counts.",
	Explains:  gaveUp("RetriesExceeded", "Flux has given up on %s.", "reset the failure counts", "--reset"),
}

var missingRollbackTarget = Rule{
	Code:      "MissingRollbackTarget",
	Meaning:   "An upgrade failed, and Flux has no good revision to roll back to, so it has stopped.",
	Detection: "The release is Stalled with reason `MissingRollbackTarget`.",
	Action:    "Clear the first fault, then force an upgrade.",
	Explains:  gaveUp("MissingRollbackTarget", "Flux has given up on %s: it has no good revision to roll back to.", "force an upgrade", "--force", "--reset"),
}

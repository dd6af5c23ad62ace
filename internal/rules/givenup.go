package rules

import (
	"fmt"
	"time"

	"cozy-diagnose/internal/facts"
)

// stuckRecord returns the newest record if it is in a state that Helm will not leave.
func (c *Case) stuckRecord(r *facts.Release) (facts.Record, bool) {
	if r.Helm == nil {
		return facts.Record{}, false
	}
	record := r.Helm.Newest.OrZero()
	if !record.Pending() {
		return record, record.Status == "uninstalling" && r.Running != "uninstall"
	}
	// Each hook, and the wait, gets the whole timeout.
	lastStep := record.Started
	for _, hook := range record.Hooks {
		lastStep = facts.Latest(lastStep, hook.Started, hook.Completed)
	}
	timeout := r.ActionOf(record).Timeout
	timeToApply := min(timeout/3, time.Minute)
	return record, !lastStep.IsZero() && c.Now.Sub(lastStep) > timeout+timeToApply
}

var releaseStorageStuck = Rule{
	Code:      "ReleaseStorageStuck",
	Meaning:   "Helm's newest record is left `pending-*` past its timeout, or `uninstalling`, and no upgrade can follow it.",
	Detection: "The record's status and times are compared with the release's timeout. Within it, `pending-upgrade` is just a running upgrade.",
	Action:    "Make Flux reconcile, which unlocks a pending record. An `uninstalling` record has to be removed by hand, after saving a copy.",
	Check: perRelease(func(c *Case, r *facts.Release) []Observation {
		record, stuck := c.stuckRecord(r)
		if !stuck || c.Excused(r) {
			return nil
		}
		o := fault(record.Ref, facts.Latest(record.Started, r.FailingSince), "Helm's record %s is left %s, and Helm is not working on it.", record.Ref.Name, record.Status)
		o.saw(record.Ref, "info.status", record.Status)
		if r.Failure != nil {
			o.sawFailure(r)
		}
		if record.Pending() {
			o.next("Flux unlocks a pending record when it next reconciles. If this hangs, restart the release's helm-controller.", c.Shell.Reconcile(r.Ref))
			return one(o)
		}
		o.next("Save the record. It holds the release's values and Secrets.",
			"(umask 077 && "+c.kubectl(record.Ref, "get", "secret", record.Ref.Name, "-o", "yaml")+" > helm-record.yaml)")
		o.next("Remove the record alone. The release's objects stay, and Flux adopts them again.", c.kubectl(record.Ref, "delete", "secret", record.Ref.Name))
		return one(o)
	}),
}

func gaveUp(reason, summary, advice string, flags ...string) func(*Case) []Observation {
	return perRelease(func(c *Case, r *facts.Release) []Observation {
		account := c.accountFor(r)
		if !r.GaveUp() || r.Stalled.Reason != reason || account == unexplained || c.Excused(r) {
			return nil
		}
		o := fault(r.Ref, r.Stalled.Since, summary, r.Ref)
		o.Aftermath = account != cleared
		o.saw(r.Ref, "status.conditions[Stalled]", r.Stalled.Text())
		if account == cleared {
			o.Summary += " What made it fail has since recovered."
			o.next(fmt.Sprintf("Only this is needed: %s.", advice), c.Shell.Reconcile(r.Ref, flags...))
		} else {
			o.next(fmt.Sprintf("Once the cause is cleared, %s.", advice), c.Shell.Reconcile(r.Ref, flags...))
		}
		return one(o)
	})
}

var retriesExhausted = Rule{
	Code:      "RetriesExhausted",
	Meaning:   "Flux has used up its retries and will not try again. It is the root cause only when the first fault has since cleared.",
	Detection: "The release is Stalled with reason `RetriesExceeded`.",
	Action:    "Clear the first fault, then reset the release's failure counts.",
	Check:     gaveUp("RetriesExceeded", "Flux has given up on %s.", "reset the failure counts", "--reset"),
}

var missingRollbackTarget = Rule{
	Code:      "MissingRollbackTarget",
	Meaning:   "An upgrade failed, and Flux has no good revision to roll back to, so it has stopped.",
	Detection: "The release is Stalled with reason `MissingRollbackTarget`.",
	Action:    "Clear the first fault, then force an upgrade.",
	Check:     gaveUp("MissingRollbackTarget", "Flux has given up on %s: it has no good revision to roll back to.", "force an upgrade", "--force", "--reset"),
}

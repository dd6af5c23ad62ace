package needs

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// What must hold of Helm's attempts.
var (
	// Succeeded is that the last attempt did not fail, for a failure that leads to no other object.
	Succeeded = Key[*facts.Release]{Aspect: "Succeeded"}
	// Remediated is that Flux can undo a failed attempt, which it must before the next.
	Remediated = Key[*facts.Release]{Aspect: "Remediated"}
	// Unlocked is that Helm's newest record lets another attempt begin.
	Unlocked = Key[*facts.Release]{Aspect: "Unlocked"}
	// Reported is that the release's status says how its last action ended.
	Reported  = Key[*facts.Release]{Aspect: "Reported"}
	HookEnded = Key[HookRun]{Aspect: "HookEnded"}
)

// HookRun is a hook that is running or has failed.
type HookRun struct {
	facts.HookRun
	Of *facts.Release
}

func (b *builder) addAttempt(r *facts.Release, top *cause.Need) {
	stuck := b.unlocked(r)
	top.WaitFor(stuck)
	hasBlockers := b.addWait(r, top)
	switch failure := r.Failure; {
	case failure == nil:
		b.addRunning(r, top)
	case failure.InHook():
		b.addFailedHook(r, top)
	case failure.Is(facts.FailedWaiting):
		if !hasBlockers {
			b.addEndedWait(r, top)
		}
	case failure.Is(facts.FailedInStorage) && stuck != nil:
	case !failure.Refusal.CuredAt.IsZero() && r.GaveUp():
		b.recovered(r, top, failure.Refusal.CuredAt)
	default:
		top.WaitFor(b.failure(r))
	}
	top.WaitFor(b.remediated(r))
}

// remediated is nil once Flux has given up, since a reset begins with a new attempt.
func (b *builder) remediated(r *facts.Release) *cause.Need {
	if r.Failure == nil || r.Failure.NotUndone == "" || r.GaveUp() {
		return nil
	}
	evidence := r.Ref.Field(r.Remediated.Field(), r.Failure.NotUndone).As(r.Remediated.Reason)
	need := unmet(b, Remediated, r.Ref, r, r.FailingSince, evidence)
	need.Retried = mayHeal(r)
	return need
}

func (b *builder) failure(r *facts.Release) *cause.Need {
	need := unmet(b, Succeeded, r.Ref, r, r.FailingSince, r.FailureEvidence())
	need.Retried = mayHeal(r)
	// Flux keeps an old error while it backs off, so the clock starts when what the error is about came back.
	curedAt := r.Failure.Refusal.CuredAt
	if kubeconfig := r.Kubeconfig; kubeconfig != nil && kubeconfig.Restored {
		curedAt = kubeconfig.State.OrZero().Since
	}
	if !curedAt.IsZero() {
		need.Retried, need.Since = true, facts.Latest(need.Since, curedAt)
	}
	b.blame(need, r.Failure.Refusal.Problems...)
	return need
}

// mayHeal holds for a first failure that Flux will retry, and that need not end the same way.
func mayHeal(r *facts.Release) bool {
	repeated := max(r.Failures, r.InstallFailures+r.UpgradeFailures) > 1
	return !r.GaveUp() && !r.Suspended && !repeated && !r.Failure.Lasting
}

// recovered is for a release that only has to be tried again: Flux keeps an old error while it backs off.
func (b *builder) recovered(r *facts.Release, top *cause.Need, at time.Time) {
	release, _ := Released.Of(top)
	release.Recovered = true
	if !r.GaveUp() {
		top.Since = facts.Latest(top.Since, at)
	}
}

// timeToApply is what Helm may take before its wait begins, and Flux to record how it ended. It depends on how busy
// they are, so a short timeout does not shorten it.
const timeToApply = time.Minute

// deadline is when a pending record has outlasted its timeout. Each hook, and the wait, gets the whole of it.
func deadline(r *facts.Release, record facts.Record) time.Time {
	lastStep := record.Started
	for _, hook := range record.Hooks {
		lastStep = facts.Latest(lastStep, hook.Started, hook.Completed)
	}
	if lastStep.IsZero() {
		return lastStep
	}
	action := r.ActionOf(record)
	action.Timeout = max(action.Timeout, r.RunningTimeout)
	return lastStep.Add(action.Timeout + timeToApply)
}

// running returns when the attempt under way began, and how long it may take. Both are zero if there is none.
func running(r *facts.Release) (since, until time.Time) {
	attempt := r.Attempt()
	if !attempt.Pending() {
		if r.Running == "" {
			return since, until
		}
		attempt = facts.Record{Started: r.Reconciling.Since}
	}
	return attempt.Started, deadline(r, attempt)
}

func (b *builder) unlocked(r *facts.Release) *cause.Need {
	if r.Helm == nil {
		return nil
	}
	record := r.Helm.Newest.OrZero()
	until := deadline(r, record)
	overdue := record.Pending() && !until.IsZero() && !b.now.Before(until)
	// helm-controller 1.7 unlocks such a record by itself, so it is stuck only once an attempt has failed.
	abandoned := record.Status == "uninstalling" && r.Running != "uninstall" && r.Failure != nil
	if !overdue && !abandoned {
		return nil
	}
	evidence := field("metadata.labels[status]", record.Status).As("RecordStuck")
	return unmet(b, Unlocked, record.Ref, r, facts.Latest(record.Started, r.FailingSince), evidence)
}

// addRunning is for a release that has not failed.
func (b *builder) addRunning(r *facts.Release, top *cause.Need) {
	since, until := running(r)
	top.Since, top.Until = cmp.Or(since, top.Since), until
	if r.Helm == nil {
		return
	}
	// An add-on that has not failed is under way, whatever its record says. Any other may be deadlocked already.
	if r.Helm.Newest.IsUnknown() && r == b.Release {
		top.WaitFor(unknown(b, Unlocked, r.Ref, r.Helm.Newest.Reason()))
	}
	top.WaitFor(b.reported(r))
	for _, run := range r.Helm.RanHooks {
		if run.Phase == "Running" && b.now.Before(until) {
			top.WaitFor(b.hookEnded(r, run))
		}
	}
}

func (b *builder) reported(r *facts.Release) *cause.Need {
	record, isRead := r.Helm.Newest.Get()
	ended := isRead && (record.Status == "deployed" || record.Status == "failed")
	// An older record says nothing of an action that has yet to store its own.
	ofThatAction := !record.Started.Before(r.Ready.Since.Add(-time.Second)) || r.UpToDate
	// Flux replaces a stale error with a message that names no action, and may leave that on a release in sync.
	leftOver := r.ClaimsRunning == facts.Reconciliation && record.Status == "deployed" && r.UpToDate && !r.Reconciling.IsTrue()
	if claimsToRun := r.ClaimsToDeploy() || leftOver; !claimsToRun || !ended || !ofThatAction {
		return nil
	}
	evidence := record.Ref.Field("metadata.labels[status]", record.Status).As("StatusNotWritten")
	need := unmet(b, Reported, r.Ref, r, facts.Latest(record.Started, r.Ready.Since), evidence)
	// Until the controller has finished its pass, it may be about to write the status.
	if r.Reconciling.IsTrue() || !r.UpToDate {
		need.Until = deadline(r, facts.Record{Started: need.Since})
	}
	return need
}

func (b *builder) addFailedHook(r *facts.Release, top *cause.Need) {
	if r.Helm == nil || len(r.Helm.RanHooks) == 0 {
		top.WaitFor(cmp.Or(b.clusterBehindHook(r, facts.Hook{}), b.failure(r)))
		return
	}
	runs := r.Helm.RanHooks
	at := slices.IndexFunc(runs, func(run facts.HookRun) bool { return !run.Job.OrZero().Complete.IsTrue() })
	if at < 0 && r.GaveUp() {
		b.recovered(r, top, runs[0].Job.OrZero().Complete.Since)
		return
	}
	top.WaitFor(b.hookEnded(r, runs[max(0, at)]))
}

func (b *builder) hookEnded(r *facts.Release, run facts.HookRun) *cause.Need {
	if need := b.clusterBehindHook(r, run.Hook); need != nil {
		return need
	}
	evidence := run.Record.Field("hooks["+run.Ref.Name+"].last_run.phase", run.Phase).As("Hook" + run.Phase)
	need := unmet(b, HookEnded, run.Ref, HookRun{run, r}, r.FailingSince, evidence)
	if r.Failure == nil {
		need.Since, need.Until = running(r)
	} else {
		need.Retried = mayHeal(r) && !run.Job.OrZero().CannotStart()
	}
	b.blameHook(need, run)
	return need
}

// blameHook adds nothing when the hook itself is the cause, or nothing is left of it to ask.
func (b *builder) blameHook(need *cause.Need, run facts.HookRun) {
	if run.RunningPod.IsZero() && run.TooEarlyFor.IsZero() {
		b.blame(need, run.Problems...)
	}
}

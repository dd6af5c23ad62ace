package needs

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// What must hold for a token to come back by itself.
var (
	// TokenWritten is that the Job which writes it has succeeded.
	TokenWritten = Key[facts.Job]{Aspect: "TokenWritten"}
	// HasTokenJob is that a Job is left to write it.
	HasTokenJob = Key[NoTokenJob]{Aspect: "HasTokenJob"}
)

// NoTokenJob is a Ready release that has no token Job still to run.
type NoTokenJob struct {
	*facts.Release
	LastEvent facts.Fact[facts.Event]
}

// TokenWriter is whatever may yet create the token without help.
type TokenWriter struct {
	Name string
	// Since is when it began to try.
	Since time.Time
}

// addWhyNotWritten adds why the release's token does not come back.
func (c *cluster) addWhyNotWritten(use *TokenUse) {
	r := c.b.Release
	if hook, unrun := c.unrunTokenHook(); unrun {
		use.need.Add(cause.Wait{
			On: c.b.hookRan(hook), Kind: report.Needs, Because: "is written by " + hook.Ref.String(),
			Evidence: r.Attempt().Ref.Field("hooks["+hook.Ref.Name+"].manifest", "the chart's token Job"),
		})
	}
	if !use.IsMissing() {
		return
	}
	use.need.WaitFor(c.tokenJob(), c.hasTokenJob())
	if writer, underWay := TokenUnderWay(r, c.Tenant, c.b.now); underWay {
		use.Writer, use.need.Retried, use.need.Since = writer.Name, true, writer.Since
	}
}

// unrunTokenHook returns the token hook if something is known to keep Helm from it.
func (c *cluster) unrunTokenHook() (UnrunHook, bool) {
	r := c.b.Release
	hook, isHook := r.Attempt().TokenHook()
	// An attempt that fails before it is stored, as in rendering, leaves only the last good revision to show the hook.
	if r.Helm != nil && r.Helm.Attempt.IsAbsent() && r.Failure != nil {
		hook, isHook = r.Helm.Newest.OrZero().TokenHook()
		hook.Phase = ""
	}
	if _, failed := failedTokenHook(r); !isHook || hook.Phase != "" || r.Deleting() || failed {
		return UnrunHook{}, false
	}
	// A wait on workers that lack the token is the deadlock, even where an edge of it is unread.
	waitsForWorkers := r.WaitFailed() && !c.WorkersSettled() &&
		!slices.ContainsFunc(r.Blockers(), func(object facts.Object) bool {
			return object.HasPods && object.Problem != nil && len(object.Problem.Causes) > 0
		})
	unrun := UnrunHook{Hook: hook, Of: r, BehindOldWait: behindOldWait(r, c.Tenant, c.b.now)}
	unrun.Unreached = r.Failure != nil && !waitsForWorkers && !unrun.BehindOldWait
	return unrun, unrun.Unreached || unrun.BehindOldWait || isBehindWait(r, hook)
}

// behindOldWait holds when the wait has been turned off, or no longer minds the workers, and an attempt that began
// before that goes on waiting.
func behindOldWait(r *facts.Release, t *facts.Tenant, now time.Time) bool {
	attempt := r.Attempt()
	hook, isHook := attempt.TokenHook()
	if !attempt.Pending() || !isHook || hook.Phase != "" || attempt.InHook() {
		return false
	}
	// Helm 3's wait has nothing left to wait for, so the attempt must have begun under another.
	turnedLegacy := r.LegacyWait && r.AttemptedGeneration < r.Generation && !slices.ContainsFunc(r.Helm.Objects, mayBlock)
	if r.NextAction().Waits && !turnedLegacy || t.WorkersSettled() {
		return false
	}
	// The old spec is gone. But without a wait, Helm would have reached the hook by now.
	action := r.CurrentAction()
	mayWait := action.Waits || r.AttemptedGeneration < r.Generation
	return mayWait && now.Sub(attempt.Started) > min(action.Timeout/3, timeToApply)
}

func mayBlock(object facts.Object) bool { return object.Blocks() || object.Status.IsUnknown() }

// failedTokenHook finds a token hook that an earlier attempt gave up on. Each retry makes its Job young again.
func failedTokenHook(r *facts.Release) (facts.HookRun, bool) {
	if r.Helm != nil && r.Failure.InHook() {
		return facts.Find(r.Helm.RanHooks, func(run facts.HookRun) bool { return run.MakesToken }).Get()
	}
	return facts.HookRun{}, false
}

// TokenUnderWay reports whether something is at work on the token. The resolver says whether that is in a loop.
func TokenUnderWay(r *facts.Release, t *facts.Tenant, now time.Time) (TokenWriter, bool) {
	jobs, isRead := t.TokenJobs.Get()
	if at := slices.IndexFunc(jobs, facts.Job.Running); at >= 0 {
		writer := TokenWriter{jobs[at].Ref.String(), jobs[at].Started}
		if _, failedBefore := failedTokenHook(r); failedBefore {
			writer.Since = facts.Earliest(writer.Since, r.FailingSince)
		}
		return writer, !jobs[at].CannotStart()
	}
	attempt := r.Attempt()
	_, hasHook := attempt.TokenHook()
	mayHaveHook := hasHook || r.Helm != nil && r.Helm.Attempt.IsUnknown()
	switch {
	case r.Suspended || behindOldWait(r, t, now):
		return TokenWriter{}, false
	// A wait that timed out once may end in the retry, which then runs the hook.
	case mayHaveHook && r.WaitFailed() && mayHeal(r):
		return TokenWriter{"Helm", r.FailingSince}, true
	case r.Failure != nil:
		return TokenWriter{}, false
	case r.Running != "" || attempt.Pending():
		return TokenWriter{"Helm", facts.Latest(attempt.Started, r.Reconciling.Since)}, true
	}
	return TokenWriter{"the token Job", facts.Latest(r.Created, r.Ready.Since)}, !isRead
}

// tokenJobUnlessMade is what a token Job that has not succeeded stands for. It is nil if the token is there all the same.
func (c *cluster) tokenJobUnlessMade() *cause.Need {
	if slices.ContainsFunc(c.uses, (*TokenUse).IsMissing) && !c.Token.IsUnknown() {
		return cmp.Or(c.tokenJob(), unknown(c.b, TokenWritten, c.TokenSource, c.TokenJobs.Reason()))
	}
	current, isRead := c.Token.Get()
	unread := c.Token.IsUnknown() || isRead && !current.Secret.IsPresent()
	if unread && (c.UsesTalos || c.Pools.IsUnknown()) {
		return unknown(c.b, Admits, c.TokenSource, cmp.Or(c.Token.Reason(), current.Secret.Reason()))
	}
	return nil
}

func (c *cluster) tokenJob() *cause.Need {
	return once(c.b, TokenWritten, c.ClusterRef, func() *cause.Need {
		r, jobs := c.b.Release, c.TokenJobs.OrZero()
		if run, failed := failedTokenHook(r); failed && len(jobs) == 0 {
			removed := facts.Job{Ref: run.Ref, Failed: facts.Condition{Status: "True"}}
			return unmet(c.b, TokenWritten, run.Ref, removed, r.FailingSince, r.FailureEvidence())
		}
		if len(jobs) == 0 || jobs[0].Complete.IsTrue() {
			return nil
		}
		job := facts.Prefer(jobs, facts.Job.Running)
		detail := c.b.problem(job.Problem, nil)
		need := unmet(c.b, TokenWritten, job.Ref, job, job.Started, detail.Evidence)
		if writer, underWay := TokenUnderWay(r, c.Tenant, c.b.now); underWay {
			need.Retried, need.Since = true, writer.Since
		}
		need.WaitFor(detail)
		return need
	})
}

func (c *cluster) hasTokenJob() *cause.Need {
	r := c.b.Release
	jobs, isRead := c.TokenJobs.Get()
	if !r.Settled() || !isRead || c.tokenJob() != nil || slices.ContainsFunc(jobs, facts.Job.Running) {
		return nil
	}
	evidence := field("status.conditions[Ready]", r.Ready.Status).As("NoTokenJob")
	return unmetOnce(c.b, HasTokenJob, r.Ref, NoTokenJob{r, c.TokenJobEvent}, undated, evidence)
}

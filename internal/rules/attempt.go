package rules

import (
	"cmp"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

func failedBy(kind facts.FailureKind, explain func(*Finding, *facts.Release)) Case {
	isOfKind := func(r *facts.Release) bool { return r.Failure.Is(kind) }
	return when(needs.Succeeded, isOfKind, func(f *Finding, r *facts.Release) {
		explain(f, r)
		f.endBackOff(r)
	})
}

var remediationFailed = on(needs.Remediated, func(f *Finding, r *facts.Release) {
	f.Say("Flux cannot undo the failed attempt of %s: %s", r.Ref, r.Failure.NotUndone)
	f.Await("Flux to undo the failed attempt of %s", r.Ref.Name)
	f.Reconcile("Once the cause is cleared, reset the failure counts, so that Flux makes a new attempt instead.", r, "--reset")
})

var renderFailed = Rule{
	Code:      "RenderFailed",
	Headline:  "its chart does not render",
	Meaning:   "The chart does not render with these values.",
	Detection: "The last attempt's error comes from a template, the values schema or a post-renderer.",
	Action:    "Correct the value or the template that the message names.",
	Case: failedBy(facts.FailedRendering, func(f *Finding, r *facts.Release) {
		f.Say("The chart of %s does not render: %s", r.Ref, r.Failure.Message)
		f.Next(cmp.Or(releaseAdvice.on(r.Failure.Message), "Correct spec.values, or the template that the message names."), "")
	}),
}

var immutableField = Rule{
	Code:     "ImmutableField",
	Headline: "it changes an immutable field",
	Meaning:  "An upgrade changes a field that cannot be changed in place.",
	Detection: "The last attempt's error says so, and names the object. The rejected value is left out. " +
		"Once the workload is deleted, the next attempt is awaited, or only `RetriesExhausted` is left.",
	Action: "Delete the object if it is safe to make again, as a finished Job is. Otherwise revert the change.",
	Case: failedBy(facts.FailedOnImmutableField, func(f *Finding, r *facts.Release) {
		object := cmp.Or(r.Failure.Refusal.Object, r.Ref)
		f.About(object)
		if explainRefusal(f, r) {
			return
		}
		f.Say("The upgrade of %s changes an immutable field: %s", r.Ref, r.Failure.Message)
		switch object.Kind {
		case "Job":
			f.Next("Once the Job has finished, delete it. The next attempt runs it again.", f.Run("delete", object, "--ignore-not-found"))
		case "StatefulSet":
			f.Next("Revert the change, or delete the StatefulSet alone. Its Pods and volumes stay.", f.Run("delete", object, "--cascade=orphan"))
		case "Deployment", "DaemonSet", "RoleBinding", "ClusterRoleBinding", "StorageClass", "PriorityClass":
			f.Advise("Revert the change, or delete the object if it may be down until the next attempt.")
		case "Service":
			f.Advise("Revert the change, or delete the Service if it may be down until the next attempt. It gets new addresses.")
		default:
			f.Advise("Revert the change. The object may hold data, or own a cluster, so it is not safe to make again.")
		}
	}),
}

var hookFailed = Rule{
	Code:     "HookFailed",
	Headline: "a hook has failed",
	Meaning:  "A hook ran, and failed or timed out.",
	Detection: "Helm's record marks the hook Failed. Its Job and Pod, if they are still there, give the reason. " +
		"A pre hook that lacks one of the chart's own objects is told apart, since Helm applies those only after it.",
	Action: "Read the Pod's log or Events, and repair what stops it.",
	Case: firstOf(
		on(needs.HookEnded, func(f *Finding, run needs.HookRun) {
			f.Headline = "hook " + run.Ref.String() + " has failed"
			explainHook(f, run.HookRun)
			f.Await("hook %s of %s%s", run.Ref, run.Of.Ref.Name, queued(run.Of))
			f.quote(run.Of.FailureEvidence())
			f.endBackOff(run.Of)
		}),
		when(needs.Succeeded, func(r *facts.Release) bool { return r.Failure.InHook() }, func(f *Finding, r *facts.Release) {
			f.Say("A hook of %s failed: %s", r.Ref, r.Failure.Message)
			awaitRetry(f, r)
			f.Look("Read the release's Events, which carry Helm's log.", f.Events(r.Ref))
		}),
	),
}

func explainHook(f *Finding, run facts.HookRun) {
	switch job, exists := run.Job.Get(); {
	case !run.TooEarlyFor.IsZero():
		f.because(facts.NotFoundEvidence(run.TooEarlyFor).As("HookTooEarly"))
		f.inShort("hook %s needs %s, which Helm applies only after it", run.Ref.Name, run.TooEarlyFor)
		f.Say("Hook %s needs %s, an ordinary object of the chart, which Helm applies only after it.", run.Ref, run.TooEarlyFor)
		for _, problem := range run.Problems {
			for each := range problem.All() {
				for _, evidence := range each.Evidence {
					f.quote(evidence)
				}
			}
		}
		f.Advise("In the chart, make %s a hook too, with a lower helm.sh/hook-weight. Or have the hook run post-install and post-upgrade.", run.TooEarlyFor)
	case !run.RunningPod.IsZero():
		f.because(run.RunningPod.Field("status.phase", "Running").As("HookStillRunning"))
		f.Say("Hook %s did not end within the timeout. Its Pod is still running.", run.Ref)
		f.Next("See what it is doing.", f.Logs(run.RunningPod, "--all-containers"))
		f.Advise("If it only needs longer, raise the release's timeout.")
	case exists:
		f.Say("Hook %s %s.", run.Ref, jobState(job))
		f.Look("Read the Job's Events.", f.Describe(run.Ref))
		if job.Failed.IsTrue() && job.Failed.Since.Before(run.Started) {
			deleteOldHook(f, run.Ref)
		}
	default:
		f.Say("Hook %s did not succeed.", run.Ref)
		f.Look("Its Pod is not there to ask. Look for its Events.", f.Events(run.Ref))
	}
}

package rules

import (
	"cmp"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

// failedBy is the case for one kind of failure.
func failedBy(kind facts.FailureKind, tell func(*Finding, *facts.Release)) Case[*facts.Release] {
	return Case[*facts.Release]{Need: needs.Succeeded, When: func(r *facts.Release) bool { return r.Failure.Is(kind) }, Tell: tell}
}

func sawFailure(f *Finding, r *facts.Release) {
	if r.Failure != nil {
		f.Saw(r.Ref, "status.conditions["+r.Failure.Condition+"]", r.Failure.Message)
	}
}

// refusedObject is the object that an apply error names, else the release.
func refusedObject(r *facts.Release) facts.Ref {
	if len(r.Failure.Named) == 0 || r.Kubeconfig != nil {
		return r.Ref
	}
	named := r.Failure.Named[0]
	named.Site, named.Namespace = facts.Management, cmp.Or(named.Namespace, r.TargetNamespace)
	return named
}

var renderFailed = Rule{
	Code:      "RenderFailed",
	Meaning:   "The chart does not render with these values.",
	Detection: "The last attempt's error comes from a template, the values schema or a post-renderer.",
	Action:    "Correct the value or the template that the message names.",
	Explains: Cases{failedBy(facts.FailedRendering, func(f *Finding, r *facts.Release) {
		f.Say("The chart of %s does not render: %s", r.Ref, r.Failure.Message)
		f.Next("Correct spec.values, or the template that the message names. Flux retries when either changes.", "")
	})},
}

var applyRejected = Rule{
	Code:      "ApplyRejected",
	Meaning:   "The API server refuses one of the chart's objects: by admission policy, webhook, quota or validation.",
	Detection: "The last attempt's error is the API server's refusal. A webhook that times out counts here, and not as a wait.",
	Action:    "Make the object acceptable, or repair the policy, webhook or quota that refuses it.",
	Explains: Cases{failedBy(facts.FailedApplying, func(f *Finding, r *facts.Release) {
		f.About(refusedObject(r))
		f.Say("The API server refuses an object of %s: %s", r.Ref, r.Failure.Message)
		awaitRetry(f, r)
		command := ""
		switch {
		case r.Failure.WebhookDown:
			if r.Kubeconfig == nil {
				command = f.Kubectl(everywhere(r.Ref), "get", "validatingwebhookconfigurations,mutatingwebhookconfigurations")
			}
			f.Next("Bring the webhook's Service back. Its configuration names it.", command)
		case r.Failure.OverQuota:
			if r.Kubeconfig == nil {
				command = f.Kubectl(facts.Ref{Namespace: r.TargetNamespace}, "describe", "resourcequotas")
			}
			f.Next("Raise the quota, or ask for less.", command)
		default:
			f.Next("Change the values so that the object is accepted, or change the rule that refuses it.", "")
		}
	})},
}

var immutableField = Rule{
	Code:      "ImmutableField",
	Meaning:   "An upgrade changes a field that cannot be changed in place.",
	Detection: "The last attempt's error says so, and names the object. The rejected value is left out of the report.",
	Action:    "Delete the object if it is safe to make again, as a finished Job is. Otherwise revert the change.",
	Explains: Cases{failedBy(facts.FailedOnImmutableField, func(f *Finding, r *facts.Release) {
		object := refusedObject(r)
		f.About(object)
		f.Say("The upgrade of %s changes an immutable field: %s", r.Ref, r.Failure.Message)
		switch object.Kind {
		case "Job":
			f.Next("Once the Job has finished, delete it. The next attempt creates it again, and runs it.", f.Delete(object))
		case "StatefulSet":
			f.Next("Revert the change, or delete the StatefulSet alone. Its Pods and volumes stay.", f.Delete(object, "--cascade=orphan"))
		case "Deployment", "DaemonSet":
			f.Next("Revert the change, or delete the object if it may be down until the next attempt creates it again.", "")
		default:
			f.Next("Revert the change. The object may hold data, or own a cluster, so it is not safe to make again.", "")
		}
	})},
}

var hookFailed = Rule{
	Code:      "HookFailed",
	Meaning:   "A hook ran, and failed or timed out.",
	Detection: "Helm's record marks the hook Failed. Its Job and Pod, if they are still there, give the reason.",
	Action:    "Read the Pod's log or Events, and repair what stops it.",
	Explains: Cases{
		Case[needs.HookRun]{Need: needs.HookEnded, Tell: func(f *Finding, run needs.HookRun) {
			tellHook(f, run.HookRun)
			f.Await("hook %s of %s", run.Ref, run.Of.Ref.Name)
			sawFailure(f, run.Of)
		}},
		Case[*facts.Release]{Need: needs.Succeeded, When: func(r *facts.Release) bool { return r.Failure.InHook() }, Tell: func(f *Finding, r *facts.Release) {
			f.Say("A hook of %s failed: %s", r.Ref, r.Failure.Message)
			awaitRetry(f, r)
			f.Look("Read the release's Events, which carry Helm's log.", f.Events(r.Ref))
		}},
	},
}

func tellHook(f *Finding, run facts.HookRun) {
	if job, exists := run.Job.Get(); exists {
		f.Say("Hook %s %s.", run.Ref, jobState(job))
		f.Look("Read the Job's Events.", f.Describe(run.Ref))
		return
	}
	f.Say("Hook %s did not succeed.", run.Ref)
	f.Look("Its Pod is not there to ask. Look for its Events.", f.Events(run.Ref))
}

var workloadNotReady = Rule{
	Code:    "WorkloadNotReady",
	Meaning: "Helm's wait failed on an object that does not become ready.",
	Detection: "Each object of the manifest is read and judged with kstatus, as Flux does, since the error often names nothing. " +
		"For a workload, its Pod's own reason is given.",
	Action: "Repair what the Pod or the object reports.",
	Explains: Cases{Case[needs.Awaited]{Need: needs.Current, Tell: func(f *Finding, object needs.Awaited) {
		r := object.By
		f.Await("Helm's %s of %s, which waits for %s", r.CurrentAction().Name, r.Ref.Name, object.Ref)
		switch status, read := object.Status.Get(); {
		case len(object.Pods.OrZero()) > 0:
			f.Say("%s is not ready.", object.Ref)
		case read:
			f.Say("%s is not ready: %s.", object.Ref, cmp.Or(status.Message, status.State))
			f.Look("Read its conditions and Events.", f.Describe(object.Ref))
		case object.Status.IsAbsent():
			f.Say("Helm waits for %s, which does not exist.", object.Ref)
			f.Reconcile("Find what deletes it, then have Helm apply the chart again.", r, "--force")
		case r.Remediated.IsTrue():
			f.Say("Helm's wait for %s failed. Flux has since undone the attempt, so the Pods that failed are gone.", object.Ref)
			f.Look("Look for what they reported.", f.Kubectl(object.Ref, "get", "events", "--field-selector", "type=Warning"))
		default:
			f.Say("Helm's wait for %s failed. Its state now is unread.", object.Ref)
			f.Look("Read its conditions and Events.", f.Describe(object.Ref))
		}
		if object.More > 0 {
			f.Say("%d more are not ready either.", object.More)
		}
	}}},
}

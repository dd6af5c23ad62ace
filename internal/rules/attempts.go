package rules

import (
	"cmp"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
)

func (c *Case) failed(r *facts.Release, subject facts.Ref, format string, arguments ...any) Observation {
	o := fault(subject, r.FailingSince, format, arguments...)
	o.sawFailure(r)
	return o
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

func onFailure(kind facts.FailureKind, explain func(*Case, *facts.Release) Observation) func(*Case) []Observation {
	return perRelease(func(c *Case, r *facts.Release) []Observation {
		if !r.Failure.Is(kind) || c.accountFor(r) != accountedByKind {
			return nil
		}
		return one(explain(c, r))
	})
}

var renderFailed = Rule{
	Code:      "RenderFailed",
	Meaning:   "The chart does not render with these values.",
	Detection: "The last attempt's error comes from a template, the values schema or a post-renderer.",
	Action:    "Correct the value or the template that the message names.",
	Check: onFailure(facts.FailedRendering, func(c *Case, r *facts.Release) Observation {
		o := c.failed(r, r.Ref, "The chart of %s does not render: %s", r.Ref, r.Failure.Message)
		o.next("Correct spec.values, or the template that the message names. Flux retries when either changes.", "")
		return o
	}),
}

var applyRejected = Rule{
	Code:      "ApplyRejected",
	Meaning:   "The API server refuses one of the chart's objects: by admission policy, webhook, quota or validation.",
	Detection: "The last attempt's error is the API server's refusal. A webhook that times out counts here, and not as a wait.",
	Action:    "Make the object acceptable, or repair the policy, webhook or quota that refuses it.",
	Check: onFailure(facts.FailedApplying, func(c *Case, r *facts.Release) Observation {
		o := c.failed(r, refusedObject(r), "The API server refuses an object of %s: %s", r.Ref, r.Failure.Message)
		command := ""
		switch {
		case r.Failure.WebhookDown:
			if r.Kubeconfig == nil {
				command = c.Shell.Kubectl("", "get", "validatingwebhookconfigurations,mutatingwebhookconfigurations")
			}
			o.next("Bring the webhook's Service back. Its configuration names it.", command)
		case r.Failure.OverQuota:
			if r.Kubeconfig == nil {
				command = c.Shell.Kubectl(r.TargetNamespace, "describe", "resourcequotas")
			}
			o.next("Raise the quota, or ask for less.", command)
		default:
			o.next("Change the values so that the object is accepted, or change the rule that refuses it.", "")
		}
		return o
	}),
}

var immutableField = Rule{
	Code:      "ImmutableField",
	Meaning:   "An upgrade changes a field that cannot be changed in place.",
	Detection: "The last attempt's error says so, and names the object. The rejected value is left out of the report.",
	Action:    "Delete the object if it is safe to make again, as a finished Job is. Otherwise revert the change.",
	Check: onFailure(facts.FailedOnImmutableField, func(c *Case, r *facts.Release) Observation {
		object := refusedObject(r)
		o := c.failed(r, object, "The upgrade of %s changes an immutable field: %s", r.Ref, r.Failure.Message)
		switch object.Kind {
		case "Job":
			o.next("Once the Job has finished, delete it. The next attempt creates it again, and runs it.", c.kubectl(object, "delete", "job", object.Name))
		case "StatefulSet":
			o.next("Revert the change, or delete the StatefulSet alone. Its Pods and volumes stay.", c.kubectl(object, "delete", "statefulset", object.Name, "--cascade=orphan"))
		case "Deployment", "DaemonSet":
			o.next("Revert the change, or delete the object if it may be down until the next attempt creates it again.", "")
		default:
			o.next("Revert the change. The object may hold data, or own a cluster, so it is not safe to make again.", "")
		}
		return o
	}),
}

var hookFailed = Rule{
	Code:      "HookFailed",
	Meaning:   "A hook ran, and failed or timed out.",
	Detection: "Helm's record marks the hook Failed. Its Job and Pod, if they are still there, give the reason.",
	Action:    "Read the Pod's log or Events, and repair what stops it.",
	Check: perRelease(func(c *Case, r *facts.Release) []Observation {
		if !r.Failure.InHook() || c.accountFor(r) != accountedByKind {
			return nil
		}
		if r.Helm == nil || len(r.Helm.RanHooks) == 0 {
			o := c.failed(r, r.Ref, "A hook of %s failed: %s", r.Ref, r.Failure.Message)
			o.next("Read the release's Events, which carry Helm's log.", c.eventsOf(r.Ref))
			return one(o)
		}
		run := r.Helm.RanHooks[0]
		o := fault(run.Ref, r.FailingSince, "")
		o.Summary = c.explainHook(&o, run)
		o.sawFailure(r)
		return one(o)
	}),
}

// explainHook adds a hook's evidence and next step, and returns a sentence about it.
func (c *Case) explainHook(o *Observation, run facts.HookRun) string {
	job, exists := run.Job.Get()
	if !exists {
		o.saw(run.Record, "hooks["+run.Ref.Name+"].last_run.phase", run.Phase)
		o.next("Its Pod is not there to ask. Look for its Events.", c.eventsOf(run.Ref))
		return fmt.Sprintf("Hook %s did not succeed.", run.Ref)
	}
	o.sawJob(job)
	c.lookAtJob(o, job)
	if len(job.Pods) > 0 && !job.CannotStart() {
		return fmt.Sprintf("Hook %s %s. Its Pod: %s.", run.Ref, jobState(job), job.Pods[0].Trouble())
	}
	return fmt.Sprintf("Hook %s %s.", run.Ref, jobState(job))
}

var workloadNotReady = Rule{
	Code:    "WorkloadNotReady",
	Meaning: "Helm's wait failed on an object that does not become ready.",
	Detection: "Each object of the manifest is read and judged with kstatus, as Flux does, since the error often names nothing. " +
		"For a workload, its Pod's own reason is given.",
	Action: "Repair what the Pod or the object reports.",
	Check: perRelease(func(c *Case, r *facts.Release) (all []Observation) {
		if c.accountFor(r) != accountedByKind {
			return nil
		}
		culprits := c.culprits(r)
		// An object with a reason beneath it is likelier the cause than one that only waits.
		slices.SortStableFunc(culprits, func(a, b facts.Object) int { return cmp.Compare(depth(b), depth(a)) })
		const most = 5
		for _, object := range culprits[:min(len(culprits), most)] {
			all = append(all, c.unreadyObject(r, object))
		}
		if len(culprits) > most {
			all[most-1].Summary += fmt.Sprintf(" %d more are not ready either.", len(culprits)-most)
		}
		return all
	}),
}

func depth(object facts.Object) int {
	switch pods := object.Pods.OrZero(); {
	case len(pods) == 0:
		return 0
	case pods[0].CannotStart:
		return 2
	}
	return 1
}

func (c *Case) unreadyObject(r *facts.Release, object facts.Object) Observation {
	o := fault(object.Ref, r.FailingSince, "Helm's wait for %s failed.", object.Ref)
	status, read := object.Status.Get()
	pods := object.Pods.OrZero()
	switch {
	case len(pods) > 0:
		o.Summary = fmt.Sprintf("%s is not ready. %s: %s.", object.Ref, pods[0].Ref, pods[0].Trouble())
		o.sawPods(pods)
		c.lookAtPod(&o, pods[0])
	case read:
		o.Summary = fmt.Sprintf("%s is not ready: %s.", object.Ref, cmp.Or(status.Message, status.State))
		o.next("Read its conditions and Events.", c.describe(object.Ref))
	case object.Status.IsAbsent():
		o.Summary = fmt.Sprintf("Helm waits for %s, which does not exist.", object.Ref)
		o.next("Find what deletes it, then have Helm apply the chart again.", c.Shell.Reconcile(r.Ref, "--force"))
	case r.Remediated.IsTrue():
		o.Summary += " Flux has since undone the attempt, so the Pods that failed are gone."
		o.next("Look for what they reported.", c.kubectl(object.Ref, "get", "events", "--field-selector", "type=Warning"))
	default:
		o.Summary += " Its state now is unread."
		o.next("Read its conditions and Events.", c.describe(object.Ref))
	}
	if read {
		o.saw(object.Ref, "kstatus", facts.Explain(status.State, status.Message))
	} else {
		o.sawFailure(r)
	}
	return o
}

var releaseFailed = Rule{
	Code:      "ReleaseFailed",
	Meaning:   "The release has failed in a way that no other code explains, or what would explain it is unread.",
	Detection: "`Released` or `Ready` is False for the current spec. Flux's own message is given.",
	Action:    "Start from the message, and from anything listed as unread.",
	Check: perRelease(func(c *Case, r *facts.Release) []Observation {
		if c.accountFor(r) != unexplained {
			return nil
		}
		o := c.failed(r, r.Ref, "%s has failed: %s", r.Ref, cmp.Or(r.Failure.Message, r.Ready.Reason))
		o.next("Read the release's Events, which carry Helm's log.", c.eventsOf(r.Ref))
		if r.GaveUp() {
			o.saw(r.Ref, "status.conditions[Stalled]", r.Stalled.Text())
			o.next("Flux has given up. Once the cause is cleared, make it try again.", c.Shell.Reconcile(r.Ref, "--reset"))
		}
		return one(o)
	}),
}

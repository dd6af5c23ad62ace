package rules

import (
	"cmp"
	"fmt"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var workloadNotReady = Rule{
	Code:     "WorkloadNotReady",
	Headline: "an object does not become ready",
	Meaning:  "Helm's wait failed on an object that does not become ready.",
	Detection: "Each object of the manifest is judged as the release's wait does, Helm 3's or Helm 4's. " +
		"It is followed to its Pod, claim, class or Node, or to the custom resource that should make what a Pod lacks. " +
		"After a rollback or an uninstall, Events are used.",
	Action: "Repair what the Pod or the object reports.",
	Case:   on(needs.Current, explainAwaited),
}

func explainAwaited(f *Finding, object needs.Awaited) {
	f.Headline = object.Ref.String() + " does not become ready"
	r, status := object.By, object.Status.OrZero()
	f.Await("Helm's %s of %s%s, which waits for %s", r.CurrentAction().Name, r.Ref.Name, queued(r), object.Ref)
	warnings := f.Kubectl(object.Ref, "get", "events", "--field-selector", "type=Warning")
	switch problem := object.Problem; {
	case object.OnlySlow:
		rollout := object.Rollout
		f.Reason("RolloutOutlastsTimeout")
		f.Say("Nothing is broken in %s: its rollout takes longer than the release's timeout of %s. %d of %d Pods are done, in up to %s each.",
			object.Ref, r.CurrentAction().Timeout, rollout.Started, rollout.Wanted, rollout.Slowest)
		timeout := raisedTimeout(r, rollout.InAll())
		f.Edit(fmt.Sprintf("Raise the timeout to %s.", timeout), r,
			fmt.Sprintf(`{"spec":{"install":{"timeout":"%s"},"upgrade":{"timeout":"%[1]s"}}}`, timeout))
	case problem.Is(facts.ReasonLoadBalancerPending):
		f.Say("This release waits as Helm 3 does, for every LoadBalancer's address.")
		turnWaitOff(f, "Or, if it needs none, turn Helm's wait off.", r)
	case !object.Makes.IsZero():
		f.Say("%s has not made %s, which a Pod needs.", object.Ref, object.Makes)
		if problem == nil {
			f.Say("Its status shows that no controller has acted on it.")
			f.Next("Start its controller.", f.Describe(object.Ref))
		}
	case problem.Is(facts.ReasonWaitForFirstConsumer):
		f.Say("Helm waits for %s to be bound.", object.Ref)
		turnWaitOff(f, "Or turn Helm's wait off.", r)
	case r.Remediated.IsTrue() && !object.Status.IsPresent():
		f.Say("%s did not become ready, and Flux has since undone the attempt.", object.Ref)
		f.Look("The Pods of that attempt are gone. Look for what they reported.", warnings)
	case object.FailedAndGone:
		f.Reason("JobFailed")
		f.Say("%s failed, and has since been removed with its Pods.", object.Ref)
		f.Look("Look for what it reported.", warnings)
		f.Advise("The next attempt runs it again. To keep its log, raise its ttlSecondsAfterFinished in the chart.")
	case object.Ref.Kind == "Job" && status.State == "Failed" && problem != nil:
		f.Say("%s has failed: %s.", object.Ref, problem.Evidence[0].Text())
		f.Next("A failed Job never runs again. Once the cause is cleared, delete it, and the next attempt makes it anew. Its logs go with it.",
			f.Run("delete", object.Ref, "--ignore-not-found"))
	case problem != nil:
		// Its own problem names it well enough.
		if len(problem.Causes) > 0 && !problem.Reported {
			f.Say("%s is not ready.", object.Ref)
		}
	case object.Expression != "" && object.Status.IsPresent():
		f.Reason("HealthCheckExprUnmet")
		f.inShort("Helm's wait did not end, and healthCheckExprs decides on %s", object.Ref)
		f.Say("%s reports no fault.", object.Ref)
	case object.Status.IsPresent():
		f.Say("%s is not ready: %s.", object.Ref, cmp.Or(status.Message, status.State))
		f.Look("Read its conditions and Events.", f.Describe(object.Ref))
	case object.Status.IsAbsent():
		f.Say("Helm waits for %s, which does not exist.", object.Ref)
		f.Reconcile("Find what deletes it, then have Helm apply the chart again.", r, "--force")
	default:
		f.Say("Helm's wait for %s failed. Its state now is unread.", object.Ref)
		f.Look("Read its conditions and Events.", f.Describe(object.Ref))
	}
	if object.Expression != "" {
		f.Say("Flux judges it by spec.healthCheckExprs, which wants: %s.", object.Expression)
		f.Next("Compare its status with that. If the object is fine, correct healthCheckExprs.", f.getField(object.Ref, ".status"))
	}
	if deadline := object.Rollout.Deadline; status.State == "Failed" && endsWaitEarly(r, deadline) {
		f.Say("Helm gave up at its progressDeadlineSeconds of %d, before the timeout.", int(deadline.Seconds()))
	}
}

// endsWaitEarly reports whether a Deployment's progress deadline fails Helm's wait before the timeout does.
func endsWaitEarly(r *facts.Release, deadline time.Duration) bool {
	return !r.LegacyWait && deadline > 0 && deadline < r.CurrentAction().Timeout
}

// queued says that a newer spec has to wait, since nothing interrupts an attempt.
func queued(r *facts.Release) string {
	if r.Running == "" || r.AttemptedGeneration == 0 || r.AttemptedGeneration >= r.Generation {
		return ""
	}
	return fmt.Sprintf(" (generation %d of its spec is queued until this attempt ends)", r.Generation)
}

func raisedTimeout(r *facts.Release, needed time.Duration) time.Duration {
	return (2 * max(needed, r.CurrentAction().Timeout)).Truncate(time.Minute) + time.Minute
}

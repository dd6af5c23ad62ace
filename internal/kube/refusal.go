package kube

import (
	"time"

	"cozy-diagnose/internal/facts"
)

// refusalEvent returns the Event that says why a workload's Pods are refused, unless one has been created since.
func (c *context) refusalEvent(after time.Time) (facts.Event, bool) {
	last := Last(eventsBeneath(c.api, c.ref), func(event facts.Event) bool {
		return !event.At.Before(after) && (event.Reason == reasonFailedCreate || event.Reason == "SuccessfulCreate")
	}).OrZero()
	return last, last.Warning
}

// podsRefused is the problem of a workload whose Pods the API server does not admit.
func (c *context) podsRefused(evidence facts.Evidence) *problem {
	p := c.problem(facts.ReasonPodsRefused, facts.CannotRun)
	p.Quote(evidence)
	p.Say("The Pods of %s are refused: %s.", c.ref, evidence.Message)
	switch message, lifted := evidence.Message, Lifted(c.api, c.ref.Namespace, evidence.Message); {
	case lifted != "":
		p.Say("That is over: %s. Its controller is still backing off.", lifted)
	case overQuota.MatchString(message):
		p.Step("Raise the quota, or ask for less. This shows what is used:", "describe", "resourcequotas")
	case againstPodSecurity.MatchString(message):
		p.clusterStep("Drop what the message lists from the Pod. If it needs that, raise the namespace's "+
			"pod-security.kubernetes.io/enforce label, which is now:", "get", "namespace", c.ref.Namespace, "--show-labels")
	case missingAccount.MatchString(message):
		p.Step("Have the chart create that ServiceAccount, or correct serviceAccountName. These exist:", "get", "serviceaccounts")
	case missingPriorityClass.MatchString(message):
		p.clusterStep("Create that PriorityClass, or correct priorityClassName. These exist:", "get", "priorityclasses")
	case outOfRange.MatchString(message):
		p.Step("Keep what it asks for within the namespace's LimitRange, or widen that. It is now:", "describe", "limitranges")
	default:
		followAddress(p, message)
		p.Reported = len(p.Causes) > 0
		p.Step("Provide what the message names, or change the rule that refuses the Pods.")
	}
	if c.ref.Kind == "Deployment" {
		p.Step("Once nothing refuses them, end its back-off. This replaces its Pods.", "rollout", "restart", c.ref.Type(), c.ref.Name)
	}
	return p
}

// AccountMissedBy returns the name of the ServiceAccount for want of which a workload's Pods are refused, or "".
func AccountMissedBy(p *facts.Problem) string {
	if !p.Is(facts.ReasonPodsRefused) {
		return ""
	}
	return facts.Submatch(missingAccount, p.Summary)
}

package kube

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func checkPod(c *context, pod *corev1.Pod) *problem {
	ready, overdue := podCondition(&pod.Status, corev1.PodReady), isOverdue(pod.DeletionTimestamp, c.now())
	container, isFailing := c.failingContainer(pod)
	if pod.Status.Phase == corev1.PodSucceeded || ready.IsTrue() && !overdue && !isFailing {
		return nil
	}
	c.api.Session.Scrubber.AddPodSpec(&pod.Spec)
	p := c.problem(cmp.Or(pod.Status.Reason, string(pod.Status.Phase), string(corev1.PodPending)), facts.Starting)
	p.Since = cmp.Or(ready.Since, pod.CreationTimestamp.Time)

	switch scheduled := podCondition(&pod.Status, corev1.PodScheduled); {
	case overdue:
		explainTerminating(p, pod)
	case scheduled.IsFalse():
		explainUnscheduled(p, scheduled)
	case isFailing && pod.Status.Reason != reasonEvicted:
		explainContainer(p, pod, container)
	case pod.Status.Phase == corev1.PodRunning && closedGate(pod).Type != "":
		explainGate(p, closedGate(pod))
	default:
		explainNotStarted(p, pod, pod.Status.Message, "")
	}

	// A DaemonSet has a Pod on every Node, so the Pod's name alone does not say where the trouble is.
	if owner := metav1.GetControllerOf(pod); owner != nil && owner.Kind == source.DaemonSet.Name && pod.Spec.NodeName != "" {
		p.Say("It is the one for Node %s.", pod.Spec.NodeName)
	}
	p.AddCause(c.nodeProblem(pod))
	if pod.Spec.NodeName == "" {
		followClaims(p, pod)
	}
	return p
}

func podCondition(status *corev1.PodStatus, conditionType corev1.PodConditionType) facts.Condition {
	c := facts.Find(status.Conditions, func(c corev1.PodCondition) bool { return c.Type == conditionType }).OrZero()
	return conditionOf(conditionType, c.Status, c.Reason, c.Message, c.LastTransitionTime)
}

func conditionOf[T, S ~string](name T, status S, reason, message string, since metav1.Time) facts.Condition {
	return facts.Condition{Type: string(name), Status: string(status), Reason: reason, Message: message, Since: since.Time}
}

// status is evidence from anywhere in a Pod's status.
func (c *context) status(reason, message string) facts.Evidence {
	return facts.Evidence{Object: c.ref, Field: "status", Reason: reason, Message: message}
}

// sayStatus states the problem in the words of the Pod's status.
func (p *problem) sayStatus(reason, message string) {
	evidence := p.status(reason, message)
	p.Quote(evidence)
	p.Say("%s: %s.", p.Object, evidence.Text())
}

func explainTerminating(p *problem, pod *corev1.Pod) {
	p.Reason, p.Since = facts.ReasonTerminating, facts.Earliest(p.Since, pod.DeletionTimestamp.Time)
	p.sayStatus(p.Reason, "it was deleted, and has not gone")
	p.Step("See why the Pod does not stop.", p.ref.Describe()...)
	if held := checkDeletion(p.context, &read.Metadata{Deleted: pod.DeletionTimestamp, Finalizers: pod.Finalizers}); held != nil {
		p.Problem = held.Problem
	}
}

func explainUnscheduled(p *problem, scheduled facts.Condition) {
	p.Reason, p.Rank = cmp.Or(scheduled.Reason, p.Reason), facts.CannotRun
	if p.Reason != facts.ReasonUnschedulable {
		p.sayStatus(scheduled.Reason, scheduled.Message)
		p.Step("See why the Pod does not start.", p.ref.Describe()...)
		return
	}
	p.Quote(p.status(scheduled.Reason, scheduled.Message))
	p.Say("No Node can take %s: %s.", p.ref, scheduled.Message)
	p.Step("Free or add what the scheduler names, or ask for less. This shows what the Pod asks for:", p.ref.Describe()...)
}

// followClaims leaves out a claim that binds on first use, since that waits for the Pod and not the Pod for it.
func followClaims(p *problem, pod *corev1.Pod) {
	for _, name := range claimsOf(pod) {
		p.follow(p.beside(source.PersistentVolumeClaim, name))
	}
	p.Causes = slices.DeleteFunc(p.Causes, func(cause *facts.Problem) bool {
		return cause.Is(facts.ReasonWaitForFirstConsumer)
	})
}

// claimsOf returns the names of a Pod's claims. The Pod may be nil.
func claimsOf(pod *corev1.Pod) (names []string) {
	if pod == nil {
		return nil
	}
	for _, volume := range pod.Spec.Volumes {
		if claim := volume.PersistentVolumeClaim; claim != nil {
			names = append(names, claim.ClaimName)
		}
	}
	return names
}

// closedGate returns the first readiness gate that is not True. It has no Status if nothing has set it.
func closedGate(pod *corev1.Pod) facts.Condition {
	for _, gate := range pod.Spec.ReadinessGates {
		if state := podCondition(&pod.Status, gate.ConditionType); !state.IsTrue() {
			return state
		}
	}
	return facts.Condition{}
}

func explainGate(p *problem, gate facts.Condition) {
	p.Reason = "ReadinessGatesNotReady"
	state := cmp.Or(gate.Text(), gate.Status, "nothing has set it")
	p.Say("The containers of %s are ready, and its readiness gate %s is not: %s.", p.ref, gate.Type, state)
	p.QuoteField(gate.Field(), cmp.Or(gate.Text(), gate.Status, "not set"))
	p.Step("See to the controller that sets the gate, such as a load balancer's, and to what it checks.", p.ref.Describe()...)
}

// explainNotStarted is for a Pod none of whose containers has run. Its status rarely says why, and an Event does.
func explainNotStarted(p *problem, pod *corev1.Pod, message, container string) {
	evidence := p.status(p.Reason, message)
	isStarting := p.Reason == reasonCreating || p.Reason == string(corev1.PodPending)
	// It was evicted, or its Node turned it away.
	if pod.Status.Phase == corev1.PodFailed {
		p.Rank = facts.Crashing
	}
	if isStarting {
		// The status has the scheduler's latest message, and a probe's Event shows that the Pod did start.
		isAboutStart := func(event facts.Event) bool {
			return event.Reason != reasonFailedScheduling && !saysProbeFailed(event)
		}
		if warning, isWarned := p.podWarning(pod, container, isAboutStart); isWarned {
			p.Reason, p.Rank, evidence = warning.Reason, facts.CannotRun, warning.Evidence()
		}
	}
	p.Quote(evidence)
	if isStarting || p.Reason == "CreateContainerConfigError" {
		followReferences(p, pod, evidence.Message)
	}
	followAddress(p, evidence.Message)
	if saysAttachedElsewhere(evidence.Message) {
		explainHeldVolume(p, pod, evidence.Message)
		return
	}
	p.Say("%s: %s.", p.ref, evidence.Text())
	p.Step("See why the Pod does not start.", p.ref.Describe()...)
	if p.Reason == "FailedCreatePodSandBox" && !pod.Spec.HostNetwork {
		followNetworkAgents(p, pod.Spec.NodeName)
	}
	if pod.Spec.NodeName != "" && blamesNode(p.Reason) {
		node := p.beside(source.Node, pod.Spec.NodeName)
		p.Say("It is on %s.", node)
		p.clusterStep("See what its Node lacks.", node.Describe()...)
	}
}

func explainHeldVolume(p *problem, pod *corev1.Pod, message string) {
	claims := claimsOf(pod)
	p.Reason = reasonVolumeHeld
	p.Say("%s cannot have the volume of claim %s, which another Node holds: %s.", p.ref, strings.Join(claims, " or "), message)
	p.clusterStep("See which Node holds it. If that Node is dead, make sure that it is off, and then delete the Node.",
		"get", "volumeattachments")
	// A Pod on a dead Node cannot let go of its volume.
	for _, claim := range claims {
		for _, holder := range p.pods().byClaim[claim] {
			if holder.Node != pod.Spec.NodeName {
				p.AddCause(p.child(holder.Ref).nodeProblem(holder.object))
			}
		}
	}
}

package kube

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

func NodeReady(node *corev1.Node) facts.Condition {
	c := facts.Find(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == corev1.NodeReady }).OrZero()
	return conditionOf(c.Type, c.Status, c.Reason, c.Message, c.LastTransitionTime)
}

// LacksNetwork reports whether the kubelet gives its network plugin as the reason for not being Ready.
func LacksNetwork(ready facts.Condition) bool {
	return ready.IsFalse() && networkNotReady.MatchString(ready.Message) && !runtimeNotReady.MatchString(ready.Message)
}

func checkNode(c *context, node *corev1.Node) *problem {
	ready := NodeReady(node)
	if !ready.IsUnmet() {
		return nil
	}
	if !LacksNetwork(ready) {
		return nodeIsDown(c, ready.Evidence(c.ref), ready.Since)
	}
	p := c.problem(reasonNetworkNotReady, facts.CannotRun)
	p.Since = ready.Since
	p.Quote(ready.Evidence(c.ref))
	p.Say("%s has no network for its Pods: %s.", c.ref, ready.Message)
	p.Step("Check that a network plugin is installed, and that its DaemonSet covers this Node.", "get", "daemonsets", "--all-namespaces")
	followNetworkAgents(p, node.Name)
	return p
}

// followNetworkAgents adds the problems of the network plugin's Pods on a Node, in whichever namespace they run.
func followNetworkAgents(p *problem, node string) {
	for _, pod := range surveyKind(p.api, source.Pod, "").unwell {
		if pod.node != node || pod.owner.Kind != source.DaemonSet.Name || !IsNetworkPlugin(pod.ref.Path()) {
			continue
		}
		if agent := podsIn(p.api, pod.ref.Namespace).byName[pod.ref.Name]; agent != nil {
			p.AddCause(p.checkListed(agent))
		}
	}
}

func nodeIsDown(c *context, evidence facts.Evidence, since time.Time) *problem {
	p := c.problem(cmp.Or(evidence.Reason, "NodeNotReady"), facts.CannotRun)
	p.Impact, p.Since = facts.Down, since
	p.Quote(evidence)
	if c.parent != nil {
		p.Say("%s is on %s, which is down: %s.", c.parent.ref, c.ref, evidence.Text())
	} else {
		p.Say("%s is down: %s.", c.ref, evidence.Text())
	}
	p.Step("Bring the Node back.", c.ref.Describe()...)
	p.Step("If it is gone for good, make sure that it is off, and delete the Node. That frees its Pods and their volumes.")
	return p
}

// nodeProblem returns the problem of a Pod's Node. One that is gone has none, since its Pods are then deleted.
func (c *context) nodeProblem(pod *corev1.Pod) *facts.Problem {
	node := c.child(c.beside(source.Node, pod.Spec.NodeName))
	if pod.Spec.NodeName == "" || c.isChecking(node.ref) {
		return nil
	}
	found := node.check()
	// The node controller leaves an Event on each Pod whose Node it has lost. No kubelet then updates the containers.
	if found.IsUnknown() && (containersAreReady(pod) || pod.DeletionTimestamp != nil) {
		if lost, isWarned := c.podWarning(pod, "", func(event facts.Event) bool { return event.Reason == "NodeNotReady" }); isWarned {
			return nodeIsDown(node, lost.Evidence(), lost.At).done()
		}
	}
	// The network plugin's own Pods need no network, so there it is the Node that waits for the Pod.
	if found.OrZero().Is(reasonNetworkNotReady) && (pod.Spec.HostNetwork || IsNetworkPlugin(c.ref.Path())) {
		return nil
	}
	return found.OrZero()
}

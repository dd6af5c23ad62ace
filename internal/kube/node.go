package kube

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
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

// The rest is for Nodes that say Ready, and do not work.

var startupTaint = regexp.MustCompile(`/(agent-not-ready|uninitialized|network-unavailable)$`)

// StartupTaint returns the key of a taint that keeps Pods off a new Node until a controller lifts it, or "".
func StartupTaint(node *corev1.Node) string {
	return facts.Find(node.Spec.Taints, func(taint corev1.Taint) bool {
		return taint.Effect != corev1.TaintEffectPreferNoSchedule && startupTaint.MatchString(taint.Key)
	}).OrZero().Key
}

func CheckTaint(api read.API, node facts.Node) *facts.Problem {
	p := newContext(api, node.Ref).problem("StartupTaint", facts.Starting)
	p.Reported, p.Since = true, node.Ready.Since
	p.Say("%s is Ready, and still has taint %s.", node.Ref, node.StartupTaint)
	p.QuoteField("spec.taints", node.StartupTaint)
	p.Step("Repair the controller that lifts that taint. Do not remove it by hand.", node.Ref.Describe()...)
	if !IsNetworkPlugin(node.StartupTaint) {
		return p.done()
	}
	// Cilium puts its taint back whenever its agent restarts, so the agent dates it.
	if followNetworkAgents(p, node.Ref.Name); len(p.Causes) > 0 {
		p.Since = time.Time{}
		return p.done()
	}
	p.Causes = slices.DeleteFunc(CheckNetworkPlugin(api), func(cause *facts.Problem) bool { return cause.Has(isHeldByTaint) })
	return p.done()
}

// CheckNetworkPlugin returns the faults of a cluster's CNI.
func CheckNetworkPlugin(api read.API) []*facts.Problem {
	return CheckWorkloads(api, func(workload, _, _ facts.Ref) bool { return IsNetworkPlugin(workload.Path()) })
}

// CheckHeartbeats returns a problem if every one of these Ready Nodes has stopped renewing its Lease, or else nil.
func CheckHeartbeats(api read.API, nodes []facts.Node) *facts.Problem {
	// A kubelet writes its Node's status this often, and renews its Lease every ten seconds.
	const statusPeriod = 5 * time.Minute
	isRecent := func(at time.Time) bool { return api.Session.Now.Sub(at) <= statusPeriod }
	if len(nodes) == 0 || slices.ContainsFunc(nodes, func(node facts.Node) bool { return isRecent(node.Heartbeat) }) {
		return nil
	}
	leases, _ := listOptional[coordinationv1.Lease](api, source.Lease.In(corev1.NamespaceNodeLease))
	var last *coordinationv1.Lease
	for _, lease := range leases {
		if renewed := lease.Spec.RenewTime; renewed != nil && (last == nil || renewed.After(last.Spec.RenewTime.Time)) {
			last = lease
		}
	}
	if last == nil || isRecent(last.Spec.RenewTime.Time) {
		return nil
	}
	p := newContext(api, api.Ref(source.Lease, last.Namespace, last.Name)).problem("HeartbeatsStopped", facts.CannotRun)
	p.Since = last.Spec.RenewTime.Time
	renewed := facts.Timestamp(p.Since)
	p.Say("No kubelet's heartbeat has been stored since %s, and no Node has been marked for it. What reads as Ready is that old.", renewed)
	p.QuoteField("spec.renewTime", renewed)
	p.Step("Check that the cluster's datastore takes writes. A full etcd raises its NOSPACE alarm, and still serves reads.")
	p.Step("If it does, check the cluster's controller manager, and the kubelets' way to the API.")
	return p.done()
}

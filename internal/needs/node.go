package needs

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// What must hold of a worker's Node.
var (
	// Matched is that Cluster API has tied it to its Machine.
	Matched   = Key[Mismatch]{Aspect: "Matched"}
	NodeReady = Key[Cohort]{Aspect: "NodeReady"}
)

// Mismatch is a Node that has registered, and that Cluster API does not take for the cohort's.
type Mismatch struct {
	Cohort
	Node facts.Node
	// Likely says that neither its name nor its addresses are the Machine's.
	Likely bool
}

// AwaitsCloudController reports whether only a cloud controller will set the providerID. KubeVirt's provider sets it itself.
func (m Mismatch) AwaitsCloudController() bool {
	return m.Node.AwaitsCloudController() && !m.Oldest().OnKubeVirt()
}

func idsDiffer(w *facts.Worker, nodeID string) bool {
	return nodeID != "" && w.ProviderID != "" && nodeID != w.ProviderID
}

func (c *cluster) matched(group Cohort) *cause.Need {
	node := group.Oldest().Node.OrZero()
	if held := c.reconciled(); held != nil && !idsDiffer(group.Oldest(), node.ProviderID) {
		return held
	}
	fact := Mismatch{Cohort: group, Node: node}
	need := c.mismatch(fact)
	switch w := group.Oldest(); {
	case node.ProviderID == "":
		if !fact.AwaitsCloudController() {
			need.WaitFor(c.controllerOf(w.InfraRef))
		}
	// With equal providerIDs nothing is left but for Cluster API to see them.
	case node.ProviderID == w.ProviderID:
		need.WaitFor(c.connected(), c.controllerOf(w.Ref))
	// The provider gives it, and Cluster API copies it to the Machine.
	case w.ProviderID == "":
		need.WaitFor(c.controllerOf(w.InfraRef), c.controllerOf(w.Ref))
	}
	return need
}

// strayNode stands for a Node that is no Machine's, and that registered while the cohort seemed silent.
func (c *cluster) strayNode(group Cohort) *cause.Need {
	at := slices.IndexFunc(c.StrayNodes, func(n facts.Node) bool { return !n.Created.Before(group.Oldest().Created) })
	if at < 0 {
		return nil
	}
	return c.mismatch(Mismatch{Cohort: group, Node: c.StrayNodes[at], Likely: true})
}

func (c *cluster) mismatch(fact Mismatch) *cause.Need {
	group, since := replaced(fact.Cohort, fact.Node.Created)
	fact.Cohort = group
	need := unmet(c.b, Matched, fact.Node.Ref, fact, since, cause.Word{Field: "spec.providerID", Message: cmp.Or(fact.Node.ProviderID, "not set")})
	if fact.AwaitsCloudController() {
		need.WaitFor(c.troubled(c.CloudPods.OrZero(), fact.Node)...)
		if beside := c.CloudController.OrZero(); beside.Down {
			need.WaitFor(c.b.reconciles(&facts.ProviderController{Outsider: beside}))
		}
	}
	return need
}

func (c *cluster) nodeReady(group Cohort) *cause.Need {
	w := group.Oldest()
	node, isRead := w.Node.Get()
	ref := facts.Ref{Site: c.Site, Kind: "Node", Name: w.NodeName}
	// A Node whose VM is unread may only be a dead VM.
	if !w.VM.IsPresent() && !node.Ready.IsFalse() {
		return unknown(c.b, NodeReady, ref, w.VM.Reason())
	}
	since := node.Ready.Since
	if w.NodeHealthy.IsUnmet() {
		since = facts.Earliest(since, w.NodeHealthy.Since)
	}
	// The Machine was unhealthy long before its Node existed.
	since = facts.Latest(since, node.Created, w.PhaseSince)
	if w.Node.IsAbsent() {
		return unmet(c.b, NodeReady, ref, group, since, notFound(ref))
	}
	says := condition(w.Ref, w.NodeHealthy)
	if isRead {
		says = condition(ref, node.Ready)
	}
	group, since = replaced(group, since)
	need := unmet(c.b, NodeReady, ref, group, since, says)
	if node.LacksNetwork {
		// Another Node's agent does nothing for this one.
		serving := slices.DeleteFunc(slices.Clone(c.NetworkPods.OrZero()), func(pod facts.SystemPod) bool {
			return pod.PerNode && pod.Node != "" && pod.Node != ref.Name
		})
		need.WaitFor(c.troubled(serving, node)...)
	}
	return need
}

// troubled returns the needs of the Pods that fail by their own account, the likeliest cause for the Node first.
func (c *cluster) troubled(all []facts.SystemPod, node facts.Node) []*cause.Need {
	var pods []facts.Pod
	for _, pod := range all {
		// Kubernetes marks every Pod of an unready Node so, whatever its containers do.
		if onlyMarked := pod.Reason == "Running"; !pod.Ready && !onlyMarked {
			// Here the Node waits for the Pod, and not the Pod for its Node.
			pod.DeadNode = facts.Condition{}
			pods = append(pods, pod.Pod)
		}
	}
	weight := func(pod facts.Pod) int {
		switch {
		case pod.CannotStart || len(pod.Lacks) > 0:
			return 3
		case pod.Node == node.Ref.Name:
			return 2
		case pod.Node != "":
			return 1
		}
		return 0
	}
	slices.SortStableFunc(pods, func(a, b facts.Pod) int { return cmp.Compare(weight(b), weight(a)) })
	return c.b.pods(pods)
}

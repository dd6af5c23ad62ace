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
	NodeReady = Key[WorkerGroup]{Aspect: "NodeReady"}
)

// Mismatch is a Node that has registered, and that Cluster API does not take for the group's.
type Mismatch struct {
	WorkerGroup
	Node facts.Node
	// Likely says that neither its name nor its addresses are the Machine's.
	Likely bool
}

// AwaitsCloudController reports whether only a cloud controller will set the providerID. KubeVirt's provider sets it
// itself.
func (m Mismatch) AwaitsCloudController() bool {
	return m.Node.AwaitsCloudController() && !m.Oldest().OnKubeVirt()
}

func idsDiffer(w *facts.Worker, nodeID string) bool {
	return nodeID != "" && w.ProviderID != "" && nodeID != w.ProviderID
}

func (c *cluster) matched(group WorkerGroup) *cause.Need {
	node := group.Oldest().Node.OrZero()
	if held := c.reconciled(); held != nil && !idsDiffer(group.Oldest(), node.ProviderID) {
		return held
	}
	fact := Mismatch{WorkerGroup: group, Node: node}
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

// strayNode stands for a Node that is no Machine's, and that registered while the group seemed silent.
func (c *cluster) strayNode(group WorkerGroup) *cause.Need {
	at := slices.IndexFunc(c.StrayNodes, func(n facts.Node) bool { return !n.Created.Before(group.Oldest().Created) })
	if at < 0 {
		return nil
	}
	return c.mismatch(Mismatch{WorkerGroup: group, Node: c.StrayNodes[at], Likely: true})
}

func (c *cluster) mismatch(fact Mismatch) *cause.Need {
	group, since := replaced(fact.WorkerGroup, fact.Node.Created)
	fact.WorkerGroup = group
	need := unmet(c.b, Matched, fact.Node.Ref, fact, since, field("spec.providerID", cmp.Or(fact.Node.ProviderID, "not set")))
	if fact.AwaitsCloudController() {
		c.blameSystemPods(need, c.CloudPods.OrZero())
		c.b.blame(need, c.CloudController.OrZero().Stopped())
	}
	return need
}

func (c *cluster) nodeReady(group WorkerGroup) *cause.Need {
	w := group.Oldest()
	node, isRead := w.Node.Get()
	ref := facts.Ref{ClusterID: c.ClusterID, Kind: "Node", Name: w.NodeName}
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
		return unmet(c.b, NodeReady, ref, group, since, facts.NotFoundEvidence(ref))
	}
	evidence := w.NodeHealthy.Evidence(w.Ref)
	if isRead {
		evidence = node.Ready.Evidence(ref)
	}
	group, since = replaced(group, since)
	need := unmet(c.b, NodeReady, ref, group, since, evidence)
	if c.LacksNetworkPod(node) {
		c.b.blame(need, c.NetworkRefusal)
	}
	if node.LacksNetwork {
		// Another Node's agent does nothing for this one.
		serving := facts.Filter(c.NetworkPods.OrZero(), func(pod facts.Pod) bool {
			return !pod.PerNode || pod.Node == "" || pod.Node == ref.Name
		})
		c.blameSystemPods(need, serving)
	}
	return need
}

// blameSystemPods takes the Pods that fail by their own account. Kubernetes marks every Pod of an unready Node as not
// ready, whatever its containers do.
func (c *cluster) blameSystemPods(need *cause.Need, pods facts.Pods) {
	c.b.blame(need, facts.Filter(pods.Problems(), func(p *facts.Problem) bool { return !p.Is("Running") })...)
}

package rules

import (
	"cmp"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
)

var providerIDMismatch = Rule{
	Code:    "ProviderIDMismatch",
	Meaning: "The Node has registered, but Cluster API cannot match it to its Machine. It matches on `spec.providerID` alone.",
	Detection: "A Node has the name or an address of a Machine without a `nodeRef`, and its providerID is different or empty. " +
		"If the two are equal, Cluster API is not reaching the tenant.",
	Action: "A providerID cannot be changed once set: stop whatever sets the wrong one, then replace the Machine. An empty one means that nothing is setting it.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		alike := func(w *facts.Worker) string {
			switch id := w.Node.OrZero().ProviderID; {
			case id != "" && w.ProviderID != "" && id != w.ProviderID:
				return "different"
			case !c.reconciled():
				return ""
			case id == "":
				return "empty"
			}
			return "unmatched"
		}
		for _, group := range cohorts(t, stageMatch, alike) {
			all = append(all, c.mismatch(group, group.oldest().Node.OrZero()))
		}
		for _, group := range cohorts(t, stageSilent, anyWorker) {
			if at := slices.IndexFunc(t.StrayNodes, func(n facts.Node) bool { return !n.Created.Before(group.oldest().Created) }); at >= 0 {
				o := c.mismatch(group, t.StrayNodes[at])
				o.Summary += " That Node's name and addresses are no Machine's, so it is only likely to be this worker."
				all = append(all, o)
			}
		}
		return all
	}),
}

func (c *Case) mismatch(group cohort, node facts.Node) Observation {
	w := group.oldest()
	o := c.observe(group, node.Ref, node.Created, true, "Cluster API cannot match %s to a Node.", group)
	o.Awaited = fmt.Sprintf("Cluster API to match %s to a Node", group)
	o.saw(node.Ref, "spec.providerID", cmp.Or(node.ProviderID, "empty"))
	o.saw(w.Ref, "spec.providerID", cmp.Or(w.ProviderID, "empty"))
	switch {
	case node.ProviderID == "":
		o.Summary += fmt.Sprintf(" %s has registered, and nothing is setting its providerID.", node.Ref)
		if node.Uninitialized {
			o.saw(node.Ref, "spec.taints", "node.cloudprovider.kubernetes.io/uninitialized")
		}
		o.next(fmt.Sprintf("The provider sets it on the Node named %s. Check that name, and that the provider reaches the tenant.", w.InfraRef.Name), c.describe(w.InfraRef))
	case w.ProviderID == "":
		o.Summary += " The infrastructure provider has given the Machine no providerID."
		o.next("See what the provider is waiting for.", c.describe(w.InfraRef))
	case node.ProviderID == w.ProviderID:
		o.Summary += " The providerIDs agree, so Cluster API is not acting on the tenant's Nodes."
		if probe := c.Tenant.Cluster.OrZero().Probe; probe.IsUnmet() {
			o.saw(c.Tenant.ClusterRef, "status.conditions[RemoteConnectionProbe]", probe.Text())
		}
		o.next("Check that Cluster API's controller runs and reaches the tenant.", c.describe(c.Tenant.ClusterRef))
	default:
		o.Summary += fmt.Sprintf(" The Node's providerID is %s, and the Machine's is %s.", node.ProviderID, w.ProviderID)
		o.next("Stop what sets the Node's: a kubelet --provider-id flag, or another cloud controller.", "")
		c.offerReplacement(&o, group, "Then replace the Machines, since a Node's providerID cannot be changed.")
	}
	c.sawMachines(&o, group)
	return o
}

var nodeNotReady = Rule{
	Code:      "NodeNotReady",
	Meaning:   "The Node has joined and is not Ready, or has since been deleted.",
	Detection: "The Node's Ready condition is not True while its VM runs. If a CNI Pod in the tenant is not ready, its reason is named.",
	Action:    "Repair the CNI if it is named. Otherwise read the Node's conditions.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		for _, group := range cohorts(t, stageNode, func(w *facts.Worker) string { return fmt.Sprint(w.Node.IsAbsent(), w.Node.OrZero().Ready.Reason) }) {
			// A Node whose VM is unread may only be a dead VM.
			if w := group.oldest(); w.VM.IsPresent() || w.Node.OrZero().Ready.IsFalse() {
				all = append(all, c.unreadyNode(group))
			}
		}
		return all
	}),
}

func (c *Case) unreadyNode(group cohort) Observation {
	t, w := c.Tenant, group.oldest()
	node, read := w.Node.Get()
	ref := facts.Ref{Site: t.Site, Kind: "Node", Name: w.NodeName}
	since := node.Ready.Since
	if w.NodeHealthy.IsUnmet() {
		since = facts.Earliest(since, w.NodeHealthy.Since)
	}
	// The Machine was unhealthy long before its Node existed.
	since = facts.Latest(since, node.Created, w.PhaseSince)
	if w.Node.IsAbsent() {
		o := c.observe(group, ref, since, false, "For %s, the Node has been deleted from the tenant.", group)
		o.Awaited = fmt.Sprintf("the Node of %s to register again", group)
		o.saw(ref, "", "does not exist")
		c.offerReplacement(&o, group, "A kubelet registers only when it starts. Restart the VM, or replace the Machine.")
		return o
	}
	o := c.observe(group, ref, since, true, "For %s, the Node has joined and is not Ready.", group)
	o.Awaited = fmt.Sprintf("the Node of %s to become Ready", group)
	if pods := t.NetworkPods.OrZero(); len(pods) > 0 && node.Ready.IsFalse() {
		pod := pods[max(0, slices.IndexFunc(pods, func(p facts.Pod) bool { return p.CannotStart }))]
		o.Summary += fmt.Sprintf(" The CNI's %s is not ready: %s.", pod.Ref.Full(), pod.Trouble())
		o.sawPods(pods)
		c.lookAtPod(&o, pod)
	}
	for _, addon := range c.Members {
		if addon.IsNetworkPlugin && !addon.Settled() {
			o.saw(addon.Ref, "status.conditions[Ready]", addon.Ready.Text())
		}
	}
	if !read {
		o.saw(w.Ref, "status.conditions", w.NodeHealthy.Text())
		o.next("Read what Cluster API has seen of the Node.", c.describe(w.Ref))
		return o
	}
	o.saw(ref, "status.conditions[Ready]", facts.Explain(cmp.Or(node.Ready.Status, "not reported"), node.Ready.Text()))
	o.next("Read the Node's conditions.", c.describe(ref))
	return o
}

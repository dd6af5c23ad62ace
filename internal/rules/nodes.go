package rules

import (
	"cmp"
	"fmt"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var providerIDMismatch = Rule{
	Code:    "ProviderIDMismatch",
	Meaning: "The Node has registered, but Cluster API cannot match it to its Machine. It matches on `spec.providerID` alone.",
	Detection: "A Node has the name or an address of a Machine without a `nodeRef`, and its providerID is different or empty. " +
		"If the two are equal, Cluster API is not reaching the tenant.",
	Action:   "A providerID cannot be changed once set: stop whatever sets the wrong one, then replace the Machine. An empty one means that nothing is setting it.",
	Explains: Cases{Case[needs.Mismatch]{Need: needs.Matched, Tell: tellMismatch}},
}

func tellMismatch(f *Finding, mismatch needs.Mismatch) {
	group, node, w, t := mismatch.Cohort, mismatch.Node, mismatch.Oldest(), mismatch.Tenant
	f.Say("Cluster API cannot match %s to a Node.", machines(group))
	f.Await("Cluster API to match %s to a Node", machines(group))
	f.Saw(w.Ref, "spec.providerID", cmp.Or(w.ProviderID, "not set"))
	switch {
	case node.ProviderID == "":
		f.Say("%s has registered, and nothing is setting its providerID.", node.Ref)
		if node.Uninitialized {
			f.Saw(node.Ref, "spec.taints", "node.cloudprovider.kubernetes.io/uninitialized")
		}
		f.Look(fmt.Sprintf("The provider sets it on the Node named %s. Check that name, and that the provider reaches the tenant.", w.InfraRef.Name), f.Describe(w.InfraRef))
	case w.ProviderID == "":
		f.Say("The infrastructure provider has given the Machine no providerID.")
		f.Look("See what the provider is waiting for.", f.Describe(w.InfraRef))
	case node.ProviderID == w.ProviderID:
		f.Say("The providerIDs agree, so Cluster API is not acting on the tenant's Nodes.")
		if probe := t.Cluster.OrZero().Probe; probe.IsUnmet() {
			f.Saw(t.ClusterRef, probe.Field(), probe.Text())
		}
		f.Look("Check that Cluster API's controller runs and reaches the tenant.", f.Describe(t.ClusterRef))
	default:
		f.Say("The Node's providerID is %s, and the Machine's is %s.", node.ProviderID, w.ProviderID)
		f.Next("Stop what sets the Node's: a kubelet --provider-id flag, or another cloud controller.", "")
		offerReplacement(f, group, "Then replace the Machines, since a Node's providerID cannot be changed.")
	}
	if mismatch.Likely {
		f.Say("That Node's name and addresses are no Machine's, so it is only likely to be this worker.")
	}
	sawMachines(f, group)
}

var nodeNotReady = Rule{
	Code:      "NodeNotReady",
	Meaning:   "The Node has joined and is not Ready, or has since been deleted.",
	Detection: "The Node's Ready condition is not True while its VM runs. If a CNI Pod in the tenant is not ready, its reason is named.",
	Action:    "Repair the CNI if it is named. Otherwise read the Node's conditions.",
	Explains:  Cases{Case[needs.Cohort]{Need: needs.NodeReady, Tell: tellUnreadyNode}},
}

func tellUnreadyNode(f *Finding, group needs.Cohort) {
	w := group.Oldest()
	if w.Node.IsAbsent() {
		f.Say("For %s, the Node has been deleted from the tenant.", machines(group))
		f.Await("the Node of %s to register again", machines(group))
		offerReplacement(f, group, "Replace the Machines. A restart is not enough: the Node would return without a providerID.")
		return
	}
	f.Say("For %s, the Node has joined and is not Ready.", machines(group))
	f.Await("the Node of %s to become Ready", machines(group))
	sawMachines(f, group)
	if !w.Node.IsPresent() {
		f.Look("Read what Cluster API has seen of the Node.", f.Describe(w.Ref))
		return
	}
	f.Look("Read the Node's conditions.", f.Describe(facts.Ref{Site: group.Tenant.Site, Kind: "Node", Name: w.NodeName}))
}

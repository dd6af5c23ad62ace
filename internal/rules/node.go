package rules

import (
	"cmp"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var providerIDMismatch = Rule{
	Code:     "ProviderIDMismatch",
	Headline: "a Node matches no Machine",
	Meaning:  "The Node has registered, but Cluster API cannot match it to its Machine. It matches on `spec.providerID` alone.",
	Detection: "A Node has the name or an address of a Machine without a `nodeRef`, and its providerID is different or empty. " +
		"If the two are equal, Cluster API is not reaching the tenant.",
	Action: "A providerID cannot be changed once set: stop whatever sets the wrong one, then replace the Machine. " +
		"An empty one means that nothing is setting it: install or repair the cloud controller, if the finding names one.",
	Case: on(needs.Matched, explainMismatch),
}

func explainMismatch(f *Finding, mismatch needs.Mismatch) {
	group, node, w, t := mismatch.WorkerGroup, mismatch.Node, mismatch.Oldest(), mismatch.Tenant
	f.Say("Cluster API cannot match %s to a Node.", machines(group))
	f.Await("Cluster API to match %s to a Node", machines(group))
	f.Saw(w.Ref, "spec.providerID", cmp.Or(w.ProviderID, "not set"))
	switch {
	case node.ProviderID == "":
		f.Say("%s has registered, and nothing is setting its providerID.", node.Ref)
		explainNoProviderID(f, mismatch)
	case w.ProviderID == "":
		f.Say("The Machine has been given no providerID.")
		f.Look("See what the provider is waiting for.", f.Describe(w.InfraRef))
	case node.ProviderID == w.ProviderID:
		f.Say("The providerIDs agree, so Cluster API is not acting on the tenant's Nodes.")
		if probe := t.Cluster.OrZero().Probe; probe.IsUnmet() {
			sawConditions(f, t.ClusterRef, probe)
		}
		f.Look("Check that Cluster API's controller runs and reaches the tenant.", f.Describe(t.ClusterRef))
	default:
		f.Say("The Node's providerID is %s, and the Machine's is %s.", node.ProviderID, w.ProviderID)
		f.Advise("Stop what sets the Node's: a kubelet --provider-id flag, or another cloud controller.")
		offerReplacement(f, group, "Then replace the Machines, since a Node's providerID cannot be changed.")
	}
	if mismatch.Likely {
		f.Say("That Node's name and addresses are no Machine's, so it is only likely to be this worker.")
	}
	sawMachines(f, group)
}

func explainNoProviderID(f *Finding, mismatch needs.Mismatch) {
	node, w := mismatch.Node, mismatch.Oldest()
	if node.Uninitialized {
		f.Saw(node.Ref, "spec.taints", "node.cloudprovider.kubernetes.io/uninitialized")
	}
	switch {
	case mismatch.AwaitsCloudController():
		explainCloudController(f, mismatch.Tenant)
	case w.OnKubeVirt():
		f.Look(fmt.Sprintf("The provider sets it once, on the Node named %s. Check that name, and that the provider reaches the tenant.", w.InfraRef.Name), f.Describe(w.InfraRef))
	default:
		f.Say("Its kubelet does not ask a cloud controller for one.")
		f.Look("Unless the provider sets it itself, start kubelets with --provider-id, or with --cloud-provider=external and a cloud controller.", f.Describe(w.InfraRef))
	}
}

func explainCloudController(f *Finding, t *facts.Tenant) {
	f.Say("Its kubelet leaves that to a cloud controller.")
	switch pods, isRead := t.CloudPods.Get(); {
	case t.CloudController.IsPresent():
		beside := t.CloudController.OrZero().Ref
		f.Look("The cloud controller runs beside the Cluster. Read its log for why it cannot find this machine.",
			f.Logs(beside))
	case !isRead:
		f.Look("Check that the provider's cloud controller is installed and runs.", "")
	case len(pods) == 0:
		f.Reason("CloudControllerMissing")
		f.Say("No Pod in the tenant is named like one.")
		f.Advise("Install the provider's cloud controller in the tenant. If it runs elsewhere, read its log there.")
	default:
		pod := pods[0].Ref
		f.Look("The cloud controller runs. Read its log for why it cannot find this machine.", f.Logs(pod))
		if pods[0].Unschedulable() {
			f.Advise("Let the cloud controller tolerate the taints that the scheduler names. Those of a new Node are lifted only after it has run.")
		}
	}
}

var nodeNotReady = Rule{
	Code:     "NodeNotReady",
	Headline: "a Node is not Ready",
	Meaning:  "The Node has joined and is not Ready, or has since been deleted.",
	Detection: "The Node's Ready condition is not True while its VM runs. " +
		"A CNI Pod is named only if the kubelet blames its network plugin, and that Pod fails and serves that Node.",
	Action: "Repair the CNI if it is named. Otherwise read the Node's conditions.",
	Case:   on(needs.NodeReady, explainUnreadyNode),
}

func explainUnreadyNode(f *Finding, group needs.WorkerGroup) {
	w := group.Oldest()
	if w.Node.IsAbsent() {
		f.Say("For %s, the Node has been deleted from the tenant.", machines(group))
		f.Await("the Node of %s to register again", machines(group))
		offerReplacement(f, group, "Replace the Machines. A restart is not enough: the Node would return without a providerID.")
		return
	}
	sayOfWorkers(f, group, "For %s, the Node has joined and is not Ready.", "the Node of %s to become Ready")
	if !w.Node.IsPresent() {
		f.Look("Read what Cluster API has seen of the Node.", f.Describe(w.Ref))
		return
	}
	node := w.Node.OrZero()
	if !f.hasDeeperCause {
		f.Say("It says: %s.", cmp.Or(node.Ready.Message, node.Ready.Reason, "nothing yet"))
	}
	f.Look("Read the Node's conditions.", f.Describe(node.Ref))
	switch {
	case f.hasDeeperCause:
	case node.LacksNetwork:
		explainNoNetwork(f, node, group.Tenant.NetworkPods)
	default:
		offerReplacement(f, group, "If the guest does not recover, replace the Machines.")
	}
}

func explainNoNetwork(f *Finding, node facts.Node, network facts.Fact[facts.Pods]) {
	pods, isRead := network.Get()
	if at := slices.IndexFunc(pods, func(pod facts.Pod) bool { return pod.Node == node.Ref.Name }); at >= 0 {
		pod := pods[at].Ref
		f.Next("Read the log of the network plugin on that Node.", f.Logs(pod))
		return
	}
	if isRead {
		f.Say("No Pod of a common network plugin is on it.")
	}
	f.Next("Check that a network plugin is installed, and that its DaemonSet covers this Node.", f.Everywhere(node.Ref, "get", "daemonsets", "--all-namespaces"))
}

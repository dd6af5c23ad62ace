package rules

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var clusterServiceDown = Rule{
	Code:     "ClusterServiceDown",
	Headline: "one of its services does not work",
	Meaning:  "The tenant cluster's Nodes are Ready, and something that the platform owes it does not work.",
	Detection: "A workload of an add-on or of the control plane's provider is at fault, a Ready Node keeps a start-up taint, " +
		"or every Node's Lease has gone stale. In the management cluster: the Ingress of its API has no class or no working " +
		"controller, or one of its volumes or LoadBalancers is not provided. The tenant's own applications do not count.",
	Action: "Repair the object that the finding names, in the cluster that it names.",
	Case:   on(needs.Delivered, explainServiceFault),
}

var serviceHeadlines = map[facts.ClusterService]string{
	facts.Writes:        "its status is no longer updated",
	facts.Scheduling:    "a Ready Node takes no Pods",
	facts.APIIngress:    "its users cannot reach its API",
	facts.Volumes:       "the management cluster does not provide one of its volumes",
	facts.LoadBalancers: "the management cluster does not provide one of its LoadBalancers",
}

func explainServiceFault(f *Finding, fault facts.ServiceFault) {
	f.Headline = serviceHeadlines[fault.Service]
	switch {
	case fault.IsMissing() && fault.Service == facts.Addons:
		f.Headline = fault.Object.Full() + " is gone"
		f.Advise("Force an upgrade of the add-on's HelmRelease, with flux reconcile --force. Nothing else brings it back.")
	case fault.Service == facts.Addons:
		f.Headline = fault.Object.Full() + " does not work"
	}
	f.Say("The cluster is up, but %s.", f.Headline)
	f.Await("%s to work", fault.Object)
	if fault.Service == facts.Volumes || fault.Service == facts.LoadBalancers {
		f.Next("If a quota is named, raise it in the management cluster. This shows what is used:",
			f.Kubectl(f.Entry.Tenant.ClusterRef, "describe", "resourcequotas"))
	}
}

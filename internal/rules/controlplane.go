package rules

import (
	"cmp"
	"fmt"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var datastoreMissing = Rule{
	Code:      "DatastoreMissing",
	Headline:  "its datastore is missing",
	Meaning:   "The tenant has no etcd, so the chart made no cluster.",
	Detection: "The release has no Cluster, and the chart left the ConfigMap `<release>-awaiting-etcd` in its place.",
	Action:    "Enable etcd on the Cozystack tenant that owns the namespace, or on one of its parents.",
	Case: on(needs.HasDatastore, func(f *Finding, marker facts.Ref) {
		f.Say("Namespace %s has no etcd to use, so the chart made no cluster.", marker.Namespace)
		f.Next("Set spec.etcd: true on the Tenant that owns this namespace, or on a parent. Find it with:",
			f.Everywhere(marker, "get", "tenants.apps.cozystack.io", "-A"))
	}),
}

var controlPlaneNotReady = Rule{
	Code:     "ControlPlaneNotReady",
	Headline: "its control plane is down",
	Meaning:  "The control plane is down or cannot be reached, or has published no admin kubeconfig.",
	Detection: "The Cluster's control-plane object has no ready replica, or its kubeconfig Secret does not exist. One on Machines is not down while its API answers. " +
		"If all that is known is that Cluster API cannot connect, the finding says that the network may be at fault. " +
		"Otherwise its conditions give the reason, and beneath them its Machines or, for Kamaji, its datastore, Service, Deployment and Pods. " +
		"Pods that keep restarting are timed by their restarts. What needs the tenant's API is not reported meanwhile.",
	Action: "Repair the control plane first: its Pods, its datastore and its certificates.",
	Case:   on(needs.Serves, explainOutage),
}

func explainOutage(f *Finding, outage needs.Outage) {
	t := outage.Tenant
	ref := cmp.Or(outage.Ref, t.ClusterRef)
	f.Await("the control plane to come up")
	switch outage.Kind {
	case needs.Missing:
		f.Say("%s does not exist.", ref)
		f.Reapply(&facts.Pool{})
		return
	case needs.Unreached:
		explainUnreached(f, outage)
		return
	case needs.ProviderNotReady:
		// Beside a deeper cause, its own message only sums that up, and is left to the evidence.
		if f.lacksMessage() || f.hasDeeperCause && len(outage.Failing) == 0 {
			f.Say("%s is not ready.", ref)
		} else {
			f.Say("%s is not ready: %s.", ref, f.Cause.Message)
		}
		sawConditions(f, ref, append([]facts.Condition{outage.Available}, outage.Failing...)...)
		f.quote(outage.State)
	case needs.NoReadyPod:
		f.Say("No Pod of %s is ready, though its status has yet to say so.", ref)
	case needs.Flaps:
		f.Say("The API servers of %s come up and do not stay up.", ref)
	case needs.LockedOut:
		f.Say("%s does not take its own admin kubeconfig.", ref)
	case needs.ClusterAPISaysSo:
		f.Say("Cluster API says that %s is not ready.", ref)
	case needs.NoKubeconfig:
		f.Say("The control plane has published no admin kubeconfig in %s.", t.KubeconfigRef)
	}
	if store := outage.Datastore; store.IsDown() && len(store.Causes) > 0 {
		f.Say("Too few members of its datastore, behind %s, are ready.", store.Object.Full())
	}
	if t.Kubeconfig.IsAbsent() {
		f.Saw(t.KubeconfigRef, "", "does not exist")
	}
	f.Look("See what the control plane's provider is waiting for.", f.Describe(ref))
}

func explainUnreached(f *Finding, outage needs.Outage) {
	cluster := outage.Tenant.ClusterRef
	f.Headline = "its API cannot be reached"
	f.Say("Cluster API cannot reach the API of %s: %s.", outage.Ref, f.Cause.Message)
	f.Say("Either the API servers are down, or the network or load balancer in front of them is. The two look the same from here.")
	f.Await("Cluster API to connect to the tenant")
	sawConditions(f, outage.Ref, outage.Available)
	f.Next("Try this address from the management cluster. Check its load balancer, and the firewalls on the way.",
		f.getField(cluster, ".spec.controlPlaneEndpoint"))
	f.Advise("If the way is open, log in to a control-plane Machine and read the logs of its API server and etcd.")
}

var controlPlaneUpdateRejected = Rule{
	Code:     "ControlPlaneUpdateRejected",
	Headline: "a change to its control plane is refused",
	Meaning:  "The control plane runs as it was, and the change asked of it is refused for good. While its version lags, no Machine is made.",
	Detection: "The control plane has been initialised, and one of its provider's conditions quotes a refusal by an admission webhook or the API server. " +
		"A webhook that could not be called does not count.",
	Action: "Undo the change where the cluster is defined. Kubernetes is upgraded one minor version at a time, and never downgraded.",
	Case: on(needs.Accepted, func(f *Finding, plane facts.ControlPlane) {
		f.Say("The change to %s is refused: %s.", plane.Ref, plane.Refusal.Message)
		if plane.Version == "" || plane.Version == plane.WantedVersion {
			f.Next("Undo or correct the change, where the cluster is defined.", f.Describe(plane.Ref))
			return
		}
		f.Say("It runs %s, and is asked for %s.", plane.Version, plane.WantedVersion)
		f.Saw(plane.Ref, "spec.version", plane.WantedVersion)
		f.Saw(plane.Ref, "status.version", plane.Version)
		f.Next("Set the version back to "+plane.Version+", where the cluster is defined. Then raise it one minor version at a time.", "")
	}),
}

var controlPlaneDegraded = Rule{
	Code:     "ControlPlaneDegraded",
	Headline: "its control plane needs repair",
	Meaning:  "The tenant's API serves, but a replica is down or the control plane's provider cannot do its work. Workers can join, and `--fix` works.",
	Detection: "The API serves, and the provider says that it is not ready, counts fewer replicas than it wants, reports a failed step or check, " +
		"or is down itself. The Pod or Machine that is down gives the reason. A rollout is timed from its latest step.",
	Action: "Repair what is named, before the last replica goes too.",
	Case: firstOf(
		on(needs.AllReplicasReady, explainShortPlane),
		on(needs.Maintained, func(f *Finding, plane facts.ControlPlane) {
			f.Say("The tenant's API serves, but %s reports: %s.", plane.Ref, f.Cause.Message)
			f.Await("%s to settle", plane.Ref)
			sawConditions(f, plane.Ref, plane.Failing...)
			f.Look("Read its conditions, and the log of its provider.", f.Describe(plane.Ref))
		}),
		on(needs.ControllersRun, func(f *Finding, plane facts.ControlPlane) {
			f.Say("%s cannot be repaired, scaled or upgraded.", plane.Ref)
			f.Await("the controller that %s needs to come back", plane.Ref)
		}),
	),
}

func explainShortPlane(f *Finding, plane facts.ControlPlane) {
	switch {
	case plane.ReadyReplicas == 0 && plane.Replicas > 0:
		f.Say("The tenant's API answers, but %s counts no replica as ready.", plane.Ref)
	case plane.ReadyReplicas < plane.Replicas:
		f.Say("%s serves the tenant's API on %d of %s.", plane.Ref, plane.ReadyReplicas, Count(plane.Replicas, "replica"))
	case plane.Ready:
		f.Say("The tenant's API serves for the moment.")
	default:
		f.Say("The tenant's API serves, but %s does not call itself ready.", plane.Ref)
	}
	f.Await("every replica of the control plane to be ready")
	f.Saw(plane.Ref, "status.readyReplicas", fmt.Sprint(plane.ReadyReplicas))
	f.Look("See what the control plane's provider is waiting for.", f.Describe(plane.Ref))
}

var clusterPaused = Rule{
	Code:      "ClusterPaused",
	Headline:  "Cluster API is paused",
	Meaning:   "Cluster API is told not to reconcile. It creates no Machine and matches no Node.",
	Detection: "The Cluster or a pool has the annotation `cluster.x-k8s.io/paused`, or `spec.paused`. On a pool, the latter counts only while its Machines are not as asked.",
	Action:    "Find out who paused it, since a move or a restore may be under way. Then resume it.",
	Case: on(needs.Unpaused, func(f *Finding, pause needs.Pause) {
		ref := pause.Ref
		if ref.Kind == "Cluster" {
			f.Say("%s is paused, so Cluster API neither creates its Machines nor matches them to Nodes.", ref)
		} else {
			f.Say("%s is paused, so Cluster API does not bring its Machines to what it asks for.", ref)
		}
		resume := f.Patch(ref, `{"spec":{"paused":false}}`)
		if pause.By != "spec.paused" {
			resume = f.Run("annotate", ref, "cluster.x-k8s.io/paused-")
		}
		f.Next("If no move or restore is under way, resume it.", resume)
	}),
}

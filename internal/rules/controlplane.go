package rules

import (
	"cmp"
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

var datastoreMissing = Rule{
	Code:      "DatastoreMissing",
	Meaning:   "The tenant has no etcd, so the chart made no cluster.",
	Detection: "The release has no Cluster, and the chart left the ConfigMap `<release>-awaiting-etcd` in its place.",
	Action:    "Enable etcd on the Cozystack tenant that owns the namespace, or on one of its parents.",
	Check: func(c *Case) []Observation {
		if c.Tenant == nil || !c.Tenant.AwaitingEtcd.IsPresent() {
			return nil
		}
		cluster := c.Tenant.ClusterRef
		marker := facts.Ref{Site: facts.Management, Kind: "ConfigMap", Namespace: cluster.Namespace, Name: cluster.Name + "-awaiting-etcd"}
		o := fault(marker, c.Release.Created, "Namespace %s has no etcd to use, so the chart made no cluster.", cluster.Namespace)
		o.saw(marker, "data.message", cmp.Or(c.Tenant.AwaitingEtcd.OrZero(), "awaiting-etcd"))
		o.next("Set spec.etcd: true on the Tenant that owns this namespace, or on a parent. Find it with:",
			c.Shell.Kubectl("", "get", "tenants.apps.cozystack.io", "-A"))
		return one(o)
	},
}

var controlPlaneNotReady = Rule{
	Code:    ControlPlaneNotReady,
	Meaning: "The control plane is down, or has published no admin kubeconfig.",
	Detection: "The Cluster's control-plane object is not ready, or its kubeconfig Secret does not exist. " +
		"For Kamaji, the TenantControlPlane and the Pods give the reason. Nothing further down the chain is reported meanwhile.",
	Action: "Repair the control plane first: its Pods, its datastore and its certificates.",
	Check: func(c *Case) []Observation {
		if o, down := c.controlPlaneTrouble(); down {
			o.Awaited = "the control plane to come up"
			return one(o)
		}
		return nil
	},
}

func (c *Case) controlPlaneTrouble() (o Observation, down bool) {
	t := c.Tenant
	if t == nil || t.AwaitingEtcd.IsPresent() || t.Deleting() || c.Release.Deleting() {
		return o, false
	}
	cluster := t.Cluster.OrZero()
	ref := cluster.ControlPlaneRef
	plane, read := t.ControlPlane.Get()
	switch {
	case t.Cluster.IsAbsent():
		r := c.Release
		o = fault(t.ClusterRef, facts.Earliest(r.Ready.Since, r.FailingSince), "Helm has applied the chart, but %s does not exist.", t.ClusterRef)
		o.saw(t.ClusterRef, "", "does not exist")
		o.next("Have Helm apply the chart again.", c.Shell.Reconcile(c.Release.Ref, "--force"))
		applied := r.Settled() || r.Failure.Is(facts.FailedWaiting) || r.Failure.Is(facts.FailedInPostHook)
		return o, applied && t.AwaitingEtcd.IsAbsent()
	case read && !plane.Ready:
		o = fault(ref, plane.Since, "%s is not ready: %s.", ref, cmp.Or(plane.Problem, "it gives no reason"))
		o.sawPods(plane.Pods)
		o.saw(ref, "status.ready", "false")
	case t.ControlPlane.IsAbsent() && !t.Nodes.IsPresent():
		o = fault(ref, cluster.Created, "The Cluster names %s, which does not exist.", ref)
	case t.ControlPlane.IsUnknown() && cluster.ControlPlaneReady.IsFalse():
		o = fault(ref, cluster.ControlPlaneReady.Since, "Cluster API says that %s is not ready.", ref)
		o.saw(t.ClusterRef, "status.conditions", cluster.ControlPlaneReady.Text())
	case t.Kubeconfig.IsAbsent():
		o = fault(t.KubeconfigRef, cluster.Created, "The control plane has published no admin kubeconfig.")
	default:
		return o, false
	}
	if t.Kubeconfig.IsAbsent() {
		o.saw(t.KubeconfigRef, "", "does not exist")
	}
	if len(plane.Pods) > 0 {
		c.lookAtPod(&o, plane.Pods[0])
	}
	o.next("See what the control plane's provider is waiting for.", c.describe(cmp.Or(ref, t.ClusterRef)))
	return o, true
}

var clusterPaused = Rule{
	Code:      "ClusterPaused",
	Meaning:   "Cluster API is told not to reconcile. It creates no Machine and matches no Node.",
	Detection: "The Cluster, or a MachineDeployment that lacks Machines, has `spec.paused` or the annotation `cluster.x-k8s.io/paused`.",
	Action:    "Find out who paused it, since a move or a restore may be under way. Then resume it.",
	Check: func(c *Case) (all []Observation) {
		t := c.Tenant
		if t == nil {
			return nil
		}
		if by := t.Cluster.OrZero().PausedBy; by != "" {
			o := c.paused(t.ClusterRef, by)
			o.blocksIf(!t.WorkersSettled())
			return one(o)
		}
		for _, pool := range t.Pools.OrZero() {
			if pool.PausedBy != "" && pool.Short() {
				all = append(all, c.paused(pool.Ref, pool.PausedBy))
			}
		}
		return all
	},
}

func (c *Case) paused(ref facts.Ref, by string) Observation {
	o := fault(ref, time.Time{}, "%s is paused, so Cluster API neither creates its Machines nor matches them to Nodes.", ref)
	o.saw(ref, by, "set")
	resume := c.Shell.Patch(ref, `{"spec":{"paused":false}}`)
	if by != "spec.paused" {
		resume = c.Shell.Kubectl(ref.Namespace, "annotate", ref.Type(), ref.Name, "cluster.x-k8s.io/paused-")
	}
	o.next("If no move or restore is under way, resume it.", resume)
	return o
}

var noWorkersRequested = Rule{
	Code:      "NoWorkersRequested",
	Meaning:   "The cluster has zero workers on purpose. Add-ons that wait for a Node are not faults.",
	Detection: "Every MachineDeployment of the cluster has zero replicas.",
	Action:    "Nothing. To have workers now, raise `minReplicas` of a node group.",
	Check: onChain(func(_ *Case, t *facts.Tenant) []Observation {
		pools, read := t.Pools.Get()
		if !read || slices.ContainsFunc(pools, func(pool *facts.Pool) bool { return pool.Wanted+len(pool.Workers) > 0 }) {
			return nil
		}
		o := fault(t.ClusterRef, time.Time{}, "No workers are requested.")
		o.Severity = report.Info
		for _, pool := range pools {
			o.saw(pool.Ref, "spec.replicas", "0")
		}
		return one(o)
	}),
}

package needs

import (
	"cmp"
	"fmt"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// What must hold of a control plane.
var (
	HasDatastore = Key[facts.Ref]{Aspect: "HasDatastore"}
	// Serves is that the tenant's API is up, and has published its kubeconfig.
	Serves = Key[Outage]{Aspect: "Serves"}
	// Whole is that it does so on all its replicas.
	Whole = Key[ControlPlane]{Aspect: "Whole"}
)

// ControlPlane is a control plane under its name.
type ControlPlane struct {
	facts.ControlPlane
	Ref facts.Ref
}

// Outage is a control plane that does not serve.
type Outage struct {
	ControlPlane
	Kind   OutageKind
	Tenant *facts.Tenant
}

// OutageKind says how an outage shows.
type OutageKind uint8

// The ways in which an outage shows.
const (
	// NoCluster is a release whose Cluster does not exist.
	NoCluster OutageKind = iota
	NoControlPlane
	ProviderNotReady
	// NoReadyPod is a provider that still says ready, over Pods of which none is.
	NoReadyPod
	// ClusterAPISaysSo is Cluster API's word, where the provider's is unread.
	ClusterAPISaysSo
	NoKubeconfig
)

// serves is nil only when something shows that the control plane is up.
func (c *cluster) serves() *cause.Need {
	return once(c.b, Serves, c.ClusterRef, func() *cause.Need {
		switch {
		case c.Deleting():
			return c.gone()
		case c.AwaitingEtcd.IsPresent():
			marker := facts.Ref{Site: facts.Management, Kind: "ConfigMap", Namespace: c.ClusterRef.Namespace, Name: c.ClusterRef.Name + "-awaiting-etcd"}
			says := cause.Word{Field: "data.message", Message: cmp.Or(c.AwaitingEtcd.OrZero(), "awaiting-etcd"), Label: "AwaitingEtcd"}
			return unmet(c.b, HasDatastore, marker, marker, c.b.Created, says)
		case c.Cluster.IsAbsent() && c.AwaitingEtcd.IsUnknown():
			return unknown(c.b, HasDatastore, c.ClusterRef, c.AwaitingEtcd.Reason())
		}
		if down := c.outage(); down != nil {
			return down
		}
		reachable := c.Kubeconfig.IsPresent() || c.HasReadyNode()
		vouchedFor := c.Nodes.IsPresent() || serving(c.ControlPlane.OrZero()) || c.Cluster.OrZero().ControlPlaneReady.IsTrue()
		if reachable && vouchedFor {
			return nil
		}
		return unknown(c.b, Serves, c.ClusterRef, cmp.Or(c.Access.Reason(), c.ControlPlane.Reason()))
	})
}

// serving goes by the replicas too, since a provider may say "not ready" for one that is missing, or during a rollout.
func serving(plane facts.ControlPlane) bool {
	return plane.Ready || plane.Initialized && plane.ReadyReplicas > 0
}

func (c *cluster) outage() *cause.Need {
	cluster := c.Cluster.OrZero()
	ref := cluster.ControlPlaneRef
	plane, isRead := c.ControlPlane.Get()
	fact := Outage{ControlPlane: ControlPlane{plane, ref}, Tenant: c.Tenant}
	var need *cause.Need
	switch silent := !c.Nodes.IsPresent(); {
	case c.Cluster.IsAbsent():
		since := c.b.Created
		if r := c.b.Release; r != nil {
			since = facts.Latest(since, facts.Earliest(r.Ready.Since, r.FailingSince))
		}
		return unmet(c.b, Serves, c.ClusterRef, fact, since, notFound(c.ClusterRef))
	case isRead && !serving(plane):
		fact.Kind = ProviderNotReady
		need = unmet(c.b, Serves, ref, fact, c.unreadySince(plane), c.providerWord(plane))
	// The provider's status can lag, and stands still while Kamaji's datastore is down.
	case silent && len(plane.Pods) > 0 && plane.ReadyPods == 0:
		fact.Kind = NoReadyPod
		need = unmet(c.b, Serves, ref, fact, plane.Pods[0].UnreadySince, cause.Word{Label: "NoReadyPod"})
	case silent && c.ControlPlane.IsAbsent():
		fact.Kind = NoControlPlane
		need = unmet(c.b, Serves, ref, fact, cluster.Created, notFound(ref))
	// Cluster API says the same of a control plane that only lacks a replica, so it must never have served.
	case silent && c.ControlPlane.IsUnknown() && cluster.ControlPlaneReady.IsFalse() && cluster.ControlPlaneSince.IsZero():
		fact.Kind = ClusterAPISaysSo
		need = unmet(c.b, Serves, ref, fact, cluster.ControlPlaneReady.Since, condition(c.ClusterRef, cluster.ControlPlaneReady))
	case c.Kubeconfig.IsAbsent():
		fact.Kind = NoKubeconfig
		return unmet(c.b, Serves, c.KubeconfigRef, fact, cluster.Created, notFound(c.KubeconfigRef))
	default:
		return nil
	}
	need.WaitFor(c.b.pods(plane.Pods)...)
	return need
}

func (c *cluster) providerWord(plane facts.ControlPlane) cause.Word {
	cluster := c.Cluster.OrZero()
	switch {
	case plane.FailureMessage != "":
		return cause.Word{Field: "status.failureMessage", Message: plane.FailureMessage}
	case plane.Available.IsUnmet():
		return condition(cluster.ControlPlaneRef, plane.Available)
	case cluster.ControlPlaneReady.IsUnmet():
		return condition(c.ClusterRef, cluster.ControlPlaneReady)
	}
	return cause.Word{Field: "status.readyReplicas", Message: fmt.Sprint(plane.ReadyReplicas)}
}

func (c *cluster) unreadySince(plane facts.ControlPlane) (since time.Time) {
	for _, ready := range []facts.Condition{plane.Available, c.Cluster.OrZero().ControlPlaneReady} {
		if ready.IsUnmet() {
			return facts.Latest(plane.Created, ready.Since)
		}
	}
	if !plane.Initialized {
		return plane.Created
	}
	for _, pod := range plane.Pods {
		since = facts.Earliest(since, pod.UnreadySince)
	}
	return since
}

// whole is for a control plane that serves.
func (c *cluster) whole() *cause.Need {
	cluster := c.Cluster.OrZero()
	ref := cluster.ControlPlaneRef
	return once(c.b, Whole, ref, func() *cause.Need {
		plane, isRead := c.ControlPlane.Get()
		switch {
		case c.serves() != nil:
			return nil
		case !isRead && (cluster.ControlPlaneReady.IsFalse() || cluster.ControlPlaneShort):
			return unknown(c.b, Whole, ref, c.ControlPlane.Reason())
		case !isRead || plane.Ready && plane.ReadyReplicas >= plane.Replicas:
			return nil
		}
		need := unmet(c.b, Whole, ref, ControlPlane{plane, ref}, c.unreadySince(plane), c.providerWord(plane))
		need.WaitFor(c.b.pods(plane.Pods)...)
		return need
	})
}

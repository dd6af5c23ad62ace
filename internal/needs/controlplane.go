package needs

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// What must hold of a control plane.
var (
	HasDatastore = Key[facts.Ref]{Aspect: "HasDatastore"}
	// Serves is that the tenant's API is up, and has published a kubeconfig that gets in.
	Serves = Key[Outage]{Aspect: "Serves"}
)

// Outage is a control plane that does not serve.
type Outage struct {
	facts.ControlPlane
	Kind   OutageKind
	Tenant *facts.Tenant
}

type OutageKind uint8

const (
	// Missing is a Cluster or a control plane that does not exist.
	Missing OutageKind = iota
	ProviderNotReady
	// NoReadyPod is a provider that still says ready, over Pods of which none is.
	NoReadyPod
	// ClusterAPISaysSo goes by the Cluster's condition, where the control plane is unread.
	ClusterAPISaysSo
	NoKubeconfig
	// Flaps is an API that is up for the moment, and does not stay up.
	Flaps
	// LockedOut is an API that may well be up, and takes nobody's credential.
	LockedOut
	// Unreached is an API on Machines that nobody gets to, which may be the fault of the network.
	Unreached
)

// serves is nil only when something shows that the control plane is up.
func (c *cluster) serves() *cause.Need {
	return once(c.b, Serves, c.ClusterRef, func() *cause.Need {
		switch {
		case len(c.NamedBy) > 0:
			return c.namedClusterExists()
		case c.Deleting():
			return c.gone()
		case c.AwaitingEtcd.IsPresent():
			marker := c.AwaitingEtcd.OrZero()
			return unmet(c.b, HasDatastore, marker.Object, marker.Object, c.b.Created, marker)
		case c.Cluster.IsAbsent() && c.AwaitingEtcd.IsUnknown():
			return unknown(c.b, HasDatastore, c.ClusterRef, c.AwaitingEtcd.Reason())
		}
		if down := cmp.Or(c.outage(), c.lockedOut()); down != nil {
			return down
		}
		reachable := c.Kubeconfig.IsPresent() || c.HasReadyNode()
		vouchedFor := c.Nodes.IsPresent() || c.answers() || serving(c.plane) || c.object.ControlPlaneReady.IsTrue()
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

// answers is for a control plane on Machines. Its provider counts Ready Nodes, of which an API that serves may have none.
func (c *cluster) answers() bool {
	return !c.plane.Hosted && c.plane.Initialized &&
		(c.Nodes.IsPresent() || c.object.Probe.IsTrue() && c.plane.Available.IsTrue())
}

// onlyUnreached reports whether a control plane on Machines has nothing against it but that Cluster API cannot connect.
// Its provider judges the Machines over that connection, so its status adds nothing.
func (c *cluster) onlyUnreached() bool {
	machineFails := slices.ContainsFunc(c.ControlPlaneMachines, func(machine *facts.Worker) bool {
		return machine.NodeName == "" || machine.InfraReady.IsFalse() || machine.NodeHealthy.IsFalse() ||
			machine.Failure != "" || machine.Deleting()
	})
	return !c.plane.Hosted && c.plane.Initialized && c.plane.FailureMessage == "" && c.object.Probe.IsFalse() &&
		!c.object.InfraReady.IsFalse() && !c.Kubeconfig.IsAbsent() && !machineFails
}

func (c *cluster) unreached() *cause.Need {
	plane, probe := c.plane, c.object.Probe
	// An expired certificate looks the same.
	if c.Kubeconfig.IsUnknown() {
		return unknown(c.b, Serves, plane.Ref, c.Kubeconfig.Reason())
	}
	return unmet(c.b, Serves, plane.Ref, Outage{plane, Unreached, c.Tenant}, probe.Since, probe.Evidence(c.ClusterRef))
}

func (c *cluster) outage() *cause.Need {
	plane := c.plane
	down := func(kind OutageKind, object facts.Ref, since time.Time, evidence facts.Evidence) *cause.Need {
		return unmet(c.b, Serves, object, Outage{plane, kind, c.Tenant}, since, evidence)
	}
	// Cluster API says "not ready" of a control plane that only lacks a replica too, so it must never have served.
	neverServed := c.object.ControlPlaneReady.IsFalse() && c.object.ControlPlaneSince.IsZero()
	var need *cause.Need
	switch silent := !c.Nodes.IsPresent(); {
	case c.Cluster.IsAbsent():
		since := c.b.Created
		if r := c.b.Release; r != nil {
			since = facts.Latest(since, facts.Earliest(r.Ready.Since, r.FailingSince))
		}
		return down(Missing, c.ClusterRef, since, facts.NotFoundEvidence(c.ClusterRef))
	case c.ControlPlane.IsPresent() && !serving(plane) && !c.answers():
		if c.onlyUnreached() {
			return cmp.Or(c.lockedOut(), c.unreached())
		}
		need = down(ProviderNotReady, plane.Ref, c.unreadySince(), c.providerEvidence())
	// The provider's status can lag, and stands still while Kamaji's datastore is down.
	case silent && plane.Pods.CountReady() == 0 && (len(plane.Pods) > 0 || plane.Datastore.IsDown()):
		since := facts.Earliest(podsUnreadySince(plane.Pods), plane.Datastore.Began())
		need = down(NoReadyPod, plane.Ref, since, facts.Evidence{Label: "NoReadyPod"})
	case silent && len(plane.Pods) > 0 && plane.Deployment.IsDown():
		need = down(Flaps, plane.Ref, c.b.now, facts.Evidence{Label: "KeepsRestarting"})
	case silent && c.ControlPlane.IsAbsent():
		return down(Missing, plane.Ref, c.object.Created, facts.NotFoundEvidence(plane.Ref))
	case silent && c.ControlPlane.IsUnknown() && neverServed:
		need = down(ClusterAPISaysSo, cmp.Or(plane.Ref, c.ClusterRef), c.object.ControlPlaneReady.Since,
			c.object.ControlPlaneReady.Evidence(c.ClusterRef))
	case c.Kubeconfig.IsAbsent():
		need = down(NoKubeconfig, c.KubeconfigRef, c.object.Created, facts.NotFoundEvidence(c.KubeconfigRef))
	default:
		return nil
	}
	switch infrastructure := c.infrastructure(); {
	// The topology makes the control plane.
	case plane.Ref.IsZero() && c.followsClass() != nil:
		need.WaitFor(c.followsClass())
	// Hosted Pods need nothing of the infrastructure, so where they fail it is by their own fault.
	case infrastructure != nil && len(plane.Pods.Problems()) == 0:
		need.WaitFor(infrastructure)
	default:
		c.addControlPlaneCauses(need)
	}
	return need
}

// providerEvidence is the most specific that the provider gives. A step that fails says more than the summary that
// follows from it.
func (c *cluster) providerEvidence() facts.Evidence {
	plane := c.plane
	switch {
	case plane.FailureMessage != "":
		return field("status.failureMessage", plane.FailureMessage)
	case len(plane.Failing) > 0 && plane.Failing[0].Message != "":
		return plane.Failing[0].Evidence(plane.Ref)
	case plane.Available.IsUnmet():
		return plane.Available.Evidence(plane.Ref)
	case c.object.ControlPlaneReady.IsUnmet():
		return c.object.ControlPlaneReady.Evidence(c.ClusterRef)
	}
	return field("status.readyReplicas", fmt.Sprint(plane.ReadyReplicas))
}

func (c *cluster) unreadySince() time.Time {
	for _, ready := range []facts.Condition{c.plane.Available, c.object.ControlPlaneReady} {
		if ready.IsUnmet() {
			return facts.Latest(c.plane.Created, ready.Since)
		}
	}
	if !c.plane.Initialized {
		return c.plane.Created
	}
	since := podsUnreadySince(c.plane.Pods)
	for _, failing := range c.plane.Failing {
		since = facts.Earliest(since, failing.Since)
	}
	for _, machine := range c.ControlPlaneMachines {
		if step, fails := failingStep(machine); fails {
			since = facts.Earliest(since, facts.Latest(machine.Created, step.Since))
		}
	}
	return since
}

func podsUnreadySince(pods facts.Pods) (since time.Time) {
	for _, pod := range pods {
		since = facts.Earliest(since, pod.Problem.Began())
	}
	return since
}

package needs

import (
	"cmp"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// What must hold of a worker, in the order in which it passes them.
var (
	// Joined is the whole way, to a Ready Node.
	Joined  = Key[WorkerGroup]{Aspect: "Joined"}
	HasData = Key[WorkerGroup]{Aspect: "HasData"}
	Runs    = Key[WorkerGroup]{Aspect: "Runs"}
	// HoldsToken is for kubeadm, where each worker has a token of its own.
	HoldsToken = Key[WorkerGroup]{Aspect: "HoldsToken"}
	// Signed is that the tenant has signed cluster-info for that token, without which kubeadm does not trust it.
	Signed = Key[WorkerGroup]{Aspect: "Signed"}
	// KubeletCalled is that its kubelet has called.
	KubeletCalled = Key[WorkerGroup]{Aspect: "KubeletCalled"}
)

// addJoiningGoals are for the next worker, whether or not one is waiting today.
func (c *cluster) addJoiningGoals() {
	c.b.goal(report.Warning, c.mayRequest(), c.autoApproves())
	c.b.goal(report.Info, c.upgradeSafe())
	c.addTokenGoals()
	c.addUnreadTokens()
}

func (c *cluster) joined(group WorkerGroup) *cause.Need {
	w := group.Oldest()
	evidence := field("status.nodeRef", cmp.Or(w.NodeName, "not set"))
	need := unmet(c.b, Joined, w.Ref, group, w.Created, evidence)
	// Without its API a tenant shows nothing of a worker. A VM's own error stands all the same.
	if api := c.serves(); api.IsUnmet() {
		need.WaitFor(api)
		if group.stage == stageVM && w.NodeName == "" && w.VM.OrZero().Faulty {
			need.WaitFor(c.runs(group))
		}
		return need
	}
	need.WaitFor(c.stuckAt(group))
	if w.NeedsToken() {
		c.waitToJoin(need, c.tokenOf(group.Pool, w))
	}
	return need
}

// stuckAt returns the need of the group's stage, or nil where that is one that all workers share.
func (c *cluster) stuckAt(group WorkerGroup) *cause.Need {
	w := group.Oldest()
	switch group.stage {
	case stageData:
		return cmp.Or(c.reconciled(), c.hasData(group))
	case stageVM:
		// While Cluster API is paused, its provider makes no VM.
		if held := c.reconciled(); held != nil && w.VM.OrZero().Ref == w.InfraRef {
			return held
		}
		return c.runs(group)
	case stageToken:
		return c.holdsToken(group)
	case stageSignature:
		return c.signed(group)
	case stageSilent:
		return cmp.Or(c.strayRequest(), c.strayNode(group), c.kubeletCalled(group))
	case stageApproval:
		return c.approved(group)
	case stageIssue:
		return c.issued(group)
	case stageMatch:
		return c.matched(group)
	case stageNode:
		return c.nodeReady(group)
	case stageUnknown:
		return unknown(c.b, KubeletCalled, w.Ref,
			cmp.Or(w.Node.Reason(), w.VM.Reason(), w.Config.Reason(), w.Request.Reason()))
	}
	return nil
}

// replaced returns the group with the pool's clock, for a fault that a replacement would meet too.
func replaced(group WorkerGroup, since time.Time) (WorkerGroup, time.Time) {
	if began, replacing := ReplacedSince(group.Pool, group.Oldest()); replacing {
		group.ReplacedSince, since = began, facts.Earliest(since, began)
	}
	return group, since
}

func (c *cluster) hasData(group WorkerGroup) *cause.Need {
	w := group.Oldest()
	evidence := w.ConfigRef.Field("status", w.DataProblem).As("NoBootstrapData")
	if !w.DataRef.IsZero() {
		evidence = facts.NotFoundEvidence(w.DataRef)
	}
	group, since := replaced(group, w.Created)
	need := unmet(c.b, HasData, w.Ref, group, since, evidence)
	need.WaitFor(c.controllerBehind(w.ConfigRef, w.Created), c.clusterAPIOf(w))
	return need
}

func (c *cluster) runs(group WorkerGroup) *cause.Need {
	w := group.Oldest()
	vm := w.VM.OrZero()
	if vm.Unread != "" {
		return unknown(c.b, Runs, vm.Ref, vm.Unread)
	}
	// Every replacement passes each step, but one that spends half its life there shows where the others ended.
	since := vm.Since
	if vm.Faulty || c.b.now.Sub(since) >= group.Pool.HealthCheck.OrZero().StartupTimeout/2 {
		group, since = replaced(group, since)
	}
	need := unmet(c.b, Runs, vm.Ref, group, since, vm.Problem.Statement())
	if vm.Ref == w.InfraRef {
		need.WaitFor(c.controllerBehind(w.InfraRef, vm.Since))
	}
	if vm.AwaitsClusterAPI {
		need.WaitFor(c.clusterAPIOf(w))
	}
	c.b.blame(need, vm.Problem)
	return need
}

func (c *cluster) holdsToken(group WorkerGroup) *cause.Need {
	w := group.Oldest()
	if w.Bootstrap != facts.BootstrapKubeadm {
		return nil
	}
	group, since := replaced(group, w.Created)
	need := unmet(c.b, HoldsToken, w.Ref, group, since, tokenEvidence(w.Token()))
	// It renews the token, and without it a replacement gets none either.
	need.WaitFor(c.controllerOf(w.ConfigRef))
	return need
}

// SignatureKey is where cluster-info holds a token's signature.
func SignatureKey(held facts.Token) string { return "jws-kubeconfig-" + held.ID }

func (c *cluster) signed(group WorkerGroup) *cause.Need {
	w := group.Oldest()
	held := w.Token()
	group, since := replaced(group, facts.Latest(w.Created, held.Secret.OrZero().Written))
	evidence := c.ClusterInfoRef().Field("data["+SignatureKey(held)+"]", "not set").As("SignatureMissing")
	if c.Signatures.IsAbsent() {
		evidence = facts.NotFoundEvidence(evidence.Object)
	}
	return unmet(c.b, Signed, w.Ref, group, since, evidence)
}

func (c *cluster) kubeletCalled(group WorkerGroup) *cause.Need {
	w := group.Oldest()
	group, since := replaced(group, facts.Latest(w.Created, w.VM.OrZero().UpSince))
	// Nobody could have joined before the token and its binding were there.
	since = facts.Latest(since, c.MayRequest.OrZero().Created, w.Request.OrZero().Created)
	if w.Bootstrap == facts.BootstrapTalos {
		since = facts.Latest(since, w.Token().Secret.OrZero().Written)
	}
	need := unmet(c.b, KubeletCalled, w.Ref, group, since, field("status.nodeRef", "not set").As("KubeletSilent"))
	// A kubelet with outdated bootstrap data never gets as far as a webhook.
	if w.Request.IsPresent() || len(Outdated(c.Endpoint, w.Config.OrZero())) == 0 {
		c.b.blame(need, w.Refusal)
	}
	return need
}

package needs

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// What must hold for a kubelet to get its client certificate.
var (
	// MayRequest is that bootstrap tokens are allowed to ask.
	MayRequest = Key[*facts.Tenant]{Aspect: "MayRequest"}
	// AutoApproves is that what they ask for is approved without anyone's help.
	AutoApproves = Key[Requests]{Aspect: "AutoApproves"}
	Approved     = Key[Requests]{Aspect: "Approved"}
	Issued       = Key[Requests]{Aspect: "Issued"}
)

// Requests are certificate requests that wait alike. The WorkerGroup has no workers when they are no current Machine's.
type Requests struct {
	WorkerGroup
	// Waiting are oldest first.
	Waiting []facts.CertificateRequest
}

// timeToBind is how long after it first serves a control plane's provider may take to make the bindings.
const timeToBind = time.Minute

func (c *cluster) mayRequest() *cause.Need {
	return granted(c, MayRequest, facts.RequestGrant, c.MayRequest, c.Tenant)
}

func (c *cluster) autoApproves() *cause.Need {
	pending := facts.Filter(c.Requests.OrZero(), func(r facts.CertificateRequest) bool {
		return r.Pending() && !r.Denied.IsTrue()
	})
	need := granted(c, AutoApproves, facts.ApprovalGrant, c.AutoApproval, Requests{WorkerGroup{Tenant: c.Tenant}, pending})
	// Both bindings are created at once. If a request got through the other, this one is missing, not late.
	if need.IsUnmet() && len(pending) > 0 {
		need.Since, need.Until = pending[0].Created, undated
	}
	return need
}

func granted[T any](c *cluster, key Key[T], grant facts.Grant, binding facts.Fact[facts.Binding], fact T) *cause.Need {
	if binding.IsPresent() || !c.Uses(facts.BootstrapTalos) && !c.Uses(facts.BootstrapKubeadm) {
		return nil
	}
	ref := c.BindingRef(grant)
	return once(c.b, key, ref, func() *cause.Need {
		isNew := len(c.Nodes.OrZero()) == 0
		if binding.IsUnknown() || isNew && c.Cluster.IsUnknown() {
			return unknown(c.b, key, ref, cmp.Or(binding.Reason(), c.Cluster.Reason()))
		}
		evidence := facts.Evidence{
			Message: "is missing, or does not bind group " + c.TokenGroup + " to " + string(grant),
			Label:   "BindingMissing",
		}
		need := unmet(c.b, key, ref, fact, c.lastJoin(), evidence)
		if isNew {
			need.Until = facts.Latest(c.object.Created, c.object.ControlPlaneSince).Add(timeToBind)
		}
		return need
	})
}

// lastJoin is the last time that joining is known to have worked. It dates a deletion, which leaves no time behind.
func (c *cluster) lastJoin() time.Time {
	last := c.object.Created
	for _, node := range c.Nodes.OrZero() {
		last = facts.Latest(last, node.Created)
	}
	return last
}

func requestsOf(group WorkerGroup) Requests {
	waiting := facts.MapSlice(group.Workers, func(w *facts.Worker) facts.CertificateRequest { return w.Request.OrZero() })
	return Requests{WorkerGroup: group, Waiting: waiting}
}

func (c *cluster) approved(group WorkerGroup) *cause.Need {
	group, since := replaced(group, group.Oldest().Request.OrZero().FirstAsked)
	return c.approval(requestsOf(group), since)
}

func (c *cluster) approval(requests Requests, since time.Time) *cause.Need {
	first := requests.Waiting[0]
	evidence := field("status.conditions", "none").As("Pending")
	if first.Denied.IsTrue() {
		evidence = first.Denied.Evidence(first.Ref)
	}
	need := unmet(c.b, Approved, first.Ref, requests, since, evidence)
	need.Retried = true
	if binding := c.autoApproves(); binding.IsUnmet() && !first.Denied.IsTrue() {
		need.WaitFor(binding)
	}
	return need
}

func (c *cluster) issued(group WorkerGroup) *cause.Need {
	request := group.Oldest().Request.OrZero()
	evidence := field("status.certificate", "not set").As("NotSigned")
	if request.Failed.IsTrue() {
		evidence = request.Failed.Evidence(request.Ref)
	}
	group, since := replaced(group, facts.Latest(request.FirstAsked, request.Approved.Since))
	return unmet(c.b, Issued, request.Ref, requestsOf(group), since, evidence)
}

// strayRequest stands for pending requests that are no current Machine's, and yet show what holds up the silent ones.
func (c *cluster) strayRequest() *cause.Need {
	return once(c.b, Approved, c.ClusterRef, func() *cause.Need {
		var silentSince time.Time
		tied := map[string]bool{}
		for _, w := range c.Workers() {
			if request, asked := w.Request.Get(); asked {
				tied[request.NodeName] = true
			} else if c.stageOf(w) == stageSilent {
				silentSince = facts.Earliest(silentSince, w.Created)
			}
		}
		// Replaced Machines leave their requests behind, and their successors will fare no better.
		inherited := c.AutoApproval.IsAbsent() && len(tied) == 0
		stray := slices.DeleteFunc(slices.Clone(c.Requests.OrZero()), func(request facts.CertificateRequest) bool {
			// A guest that chose its own host name asks under a name that is no Machine's.
			renamed := !request.Created.Before(silentSince) && !c.couldNameMachine(request.NodeName)
			return !request.Pending() || tied[request.NodeName] || !renamed && !inherited
		})
		if silentSince.IsZero() || len(stray) == 0 {
			return nil
		}
		return c.approval(Requests{WorkerGroup: WorkerGroup{Tenant: c.Tenant}, Waiting: stray}, stray[0].Created)
	})
}

// couldNameMachine reports whether Cluster API could have made this name for a Machine of one of the pools.
func (c *cluster) couldNameMachine(name string) bool {
	return slices.ContainsFunc(c.Pools.OrZero(), func(pool *facts.Pool) bool {
		return strings.HasPrefix(name, facts.GeneratedPrefix(cmp.Or(pool.Ref.Name, c.ClusterRef.Name)+"-"))
	})
}

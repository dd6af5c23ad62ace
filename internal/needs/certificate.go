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
	Approved   = Key[Requests]{Aspect: "Approved"}
	Issued     = Key[Requests]{Aspect: "Issued"}
)

// Requests are certificate requests that wait alike. The Cohort has no workers when they are no current Machine's.
type Requests struct {
	Cohort
	// Waiting are oldest first.
	Waiting []facts.CertificateRequest
}

// timeToBind is how long after it first serves a control plane's provider may take to make the bindings.
const timeToBind = time.Minute

func (c *cluster) mayRequest() *cause.Need {
	if c.MayRequest.IsPresent() || !c.Uses(facts.BootstrapTalos) && !c.Uses(facts.BootstrapKubeadm) {
		return nil
	}
	binding := c.BindingRef(facts.RequestGrant)
	return once(c.b, MayRequest, binding, func() *cause.Need {
		isNew := len(c.Nodes.OrZero()) == 0
		if c.MayRequest.IsUnknown() || isNew && c.Cluster.IsUnknown() {
			return unknown(c.b, MayRequest, binding, cmp.Or(c.MayRequest.Reason(), c.Cluster.Reason()))
		}
		says := cause.Word{Message: "is missing, or does not bind the tokens' group to " + facts.RequestGrant.Role, Label: "BindingMissing"}
		need := unmet(c.b, MayRequest, binding, c.Tenant, c.lastJoin(), says)
		if isNew {
			cluster := c.Cluster.OrZero()
			need.Until = facts.Latest(cluster.Created, cluster.ControlPlaneSince).Add(timeToBind)
		}
		return need
	})
}

// lastJoin is the last time that joining is known to have worked. It dates a deletion, which leaves no time behind.
func (c *cluster) lastJoin() time.Time {
	last := c.Cluster.OrZero().Created
	for _, node := range c.Nodes.OrZero() {
		last = facts.Latest(last, node.Created)
	}
	return last
}

func requestsOf(group Cohort) Requests {
	requests := Requests{Cohort: group}
	for _, w := range group.Workers {
		requests.Waiting = append(requests.Waiting, w.Request.OrZero())
	}
	return requests
}

func (c *cluster) approved(group Cohort) *cause.Need {
	group, since := replaced(group, group.Oldest().Request.OrZero().FirstAsked)
	return c.approval(requestsOf(group), since)
}

func (c *cluster) approval(requests Requests, since time.Time) *cause.Need {
	first := requests.Waiting[0]
	says := cause.Word{Field: "status.conditions", Message: "none", Label: "Pending"}
	if first.Denied.IsTrue() {
		says = condition(first.Ref, first.Denied)
	}
	return unmet(c.b, Approved, first.Ref, requests, since, says)
}

func (c *cluster) issued(group Cohort) *cause.Need {
	request := group.Oldest().Request.OrZero()
	says := cause.Word{Field: "status.certificate", Message: "not set", Label: "NotSigned"}
	if request.Failed.IsTrue() {
		says = condition(request.Ref, request.Failed)
	}
	group, since := replaced(group, facts.Latest(request.FirstAsked, request.Approved.Since))
	return unmet(c.b, Issued, request.Ref, requestsOf(group), since, says)
}

// strayRequest stands for pending requests that are no current Machine's, and yet show what holds up the silent ones.
func (c *cluster) strayRequest() *cause.Need {
	return once(c.b, Approved, c.ClusterRef, func() *cause.Need {
		var silentSince time.Time
		tied := map[string]bool{}
		for _, w := range c.Workers() {
			if request, asked := w.Request.Get(); asked {
				tied[request.NodeName] = true
			} else if stageOf(c.Tenant, w) == stageSilent {
				silentSince = facts.Earliest(silentSince, w.Created)
			}
		}
		// Replaced Machines leave their requests behind, and their successors will fare no better.
		inherited := c.AutoApproval.IsAbsent() && len(tied) == 0
		stray := slices.DeleteFunc(slices.Clone(c.Requests.OrZero()), func(request facts.CertificateRequest) bool {
			// A guest that chose its own host name asks under a name that is no Machine's.
			renamed := !request.Created.Before(silentSince) && !strings.HasPrefix(request.NodeName, c.ClusterRef.Name)
			return !request.Pending() || tied[request.NodeName] || !renamed && !inherited
		})
		if silentSince.IsZero() || len(stray) == 0 {
			return nil
		}
		slices.SortStableFunc(stray, func(a, b facts.CertificateRequest) int { return a.Created.Compare(b.Created) })
		return c.approval(Requests{Cohort: Cohort{Tenant: c.Tenant}, Waiting: stray}, stray[0].Created)
	})
}

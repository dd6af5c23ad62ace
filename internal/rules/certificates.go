package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
)

// strayRequests are pending requests that are no current Machine's, and yet show what holds up the silent ones.
func (c *Case) strayRequests() []facts.CertificateRequest {
	t := c.Tenant
	var silentSince time.Time
	tied := map[string]bool{}
	for _, w := range t.Workers() {
		if request, asked := w.Request.Get(); asked {
			tied[request.NodeName] = true
		} else if stageOf(t, w) == stageSilent {
			silentSince = facts.Earliest(silentSince, w.Created)
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Requests.OrZero()), func(request facts.CertificateRequest) bool {
		// A guest that chose its own host name asks under a name that is no Machine's.
		renamed := !request.Created.Before(silentSince) && !strings.HasPrefix(request.NodeName, t.ClusterRef.Name)
		// Replaced Machines leave their requests behind, and their successors will fare no better.
		inherited := t.AutoApproval.IsAbsent() && len(tied) == 0
		return silentSince.IsZero() || !request.Pending() || tied[request.NodeName] || !renamed && !inherited
	})
}

var csrNotApproved = Rule{
	Code:    "CSRNotApproved",
	Meaning: "A kubelet has asked for its client certificate, and the request is not approved.",
	Detection: "The newest client-certificate request whose common name is the Machine's Node is pending or denied. " +
		"`kubelet-serving` requests block nothing and are ignored.",
	Action: "Restore the binding `kubeadm:node-autoapprove-bootstrap` if it is missing. Otherwise look at the tenant's controller-manager.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		for _, group := range cohorts(t, stageApproval, func(w *facts.Worker) string { return fmt.Sprint(w.Request.OrZero().Denied.IsTrue()) }) {
			request := group.oldest().Request.OrZero()
			o := c.observe(group, request.Ref, request.FirstAsked, true, "For %s, the certificate request is not approved.", group)
			o.Awaited = fmt.Sprintf("approval of the certificate request of %s", group)
			c.explainUnapproved(&o, request)
			c.sawMachines(&o, group)
			all = append(all, o)
		}
		if stray := c.strayRequests(); len(all) == 0 && len(stray) > 0 {
			request := slices.MinFunc(stray, func(a, b facts.CertificateRequest) int { return a.Created.Compare(b.Created) })
			o := fault(request.Ref, request.Created, "The certificate request for Node %s, which is no current Machine's name, is not approved.", request.NodeName)
			o.Awaited = "approval of the certificate request for Node " + request.NodeName
			c.explainUnapproved(&o, request)
			all = append(all, o)
		}
		return all
	}),
}

func (c *Case) explainUnapproved(o *Observation, request facts.CertificateRequest) {
	switch {
	case request.Denied.IsTrue():
		o.Summary += " It was denied, which the built-in approver never does."
		o.saw(request.Ref, "status.conditions[Denied]", cmp.Or(request.Denied.Text(), "True"))
		o.next("Find the person or the approver that denies kubelets' requests.", c.describe(request.Ref))
		return
	case c.Tenant.AutoApproval.IsAbsent():
		o.Summary += fmt.Sprintf(" The tenant lacks %s, which approves them.", bindingRef(c.Tenant, facts.ApprovalGrant))
		c.offerBinding(o, facts.ApprovalGrant)
	default:
		if binding, exists := c.Tenant.AutoApproval.Get(); exists {
			o.saw(binding.Ref, "", "exists, so the approver is not running or the request is not in the form that it accepts")
		}
		c.offerControllerManager(o, "approver")
	}
	o.saw(request.Ref, "status", fmt.Sprintf("Pending for %s, for Node %s", c.Age(request.Created), request.NodeName))
	o.next("Approve the waiting request, once you have checked that it is this worker's.", c.kubectl(request.Ref, "certificate", "approve", request.Ref.Name))
}

func (c *Case) offerControllerManager(o *Observation, role string) {
	command := ""
	if plane := c.Tenant.Cluster.OrZero().ControlPlaneRef; plane.Kind == "KamajiControlPlane" {
		command = c.kubectl(plane, "logs", "-l", "kamaji.clastix.io/name="+plane.Name, "-c", "kube-controller-manager", "--tail=50")
	}
	o.next("Read the log of the tenant's controller-manager, which is the "+role+".", command)
}

var csrNotIssued = Rule{
	Code:      "CSRNotIssued",
	Meaning:   "A kubelet's request is approved, and no certificate has been signed.",
	Detection: "The request is Approved and has no `status.certificate`, or is marked Failed.",
	Action:    "Look at the tenant's controller-manager, which signs with the cluster's CA.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		for _, group := range cohorts(t, stageIssue, anyWorker) {
			request := group.oldest().Request.OrZero()
			o := c.observe(group, request.Ref, facts.Latest(request.FirstAsked, request.Approved.Since), true,
				"For %s, the certificate request is approved, and nothing has signed it.", group)
			o.Awaited = fmt.Sprintf("the certificate of %s to be signed", group)
			o.saw(request.Ref, "status.conditions[Failed]", request.Failed.Text())
			o.saw(request.Ref, "status.certificate", "empty")
			c.sawMachines(&o, group)
			c.offerControllerManager(&o, "signer")
			all = append(all, o)
		}
		return all
	}),
}

package rules

import (
	"slices"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/token"
)

var bootstrapRBACMissing = Rule{
	Code:      "BootstrapRBACMissing",
	Meaning:   "A bootstrap token authenticates, but its group may not request certificates.",
	Detection: "No ClusterRoleBinding in the tenant gives the bootstrap group `system:node-bootstrapper` or an equal role. Kamaji does not restore a deleted one.",
	Action:    "Create the binding `kubeadm:kubelet-bootstrap` again.",
	Check: onChain(func(c *Case, t *facts.Tenant) []Observation {
		if !t.MayRequest.IsAbsent() {
			return nil
		}
		binding := bindingRef(t, facts.RequestGrant)
		o := fault(binding, time.Time{}, "Bootstrap tokens may not request certificates: the tenant lacks %s.", binding)
		o.blocksIf(slices.ContainsFunc(t.Workers(), (*facts.Worker).NeedsToken) || slices.ContainsFunc(t.Pools.OrZero(), (*facts.Pool).Short))
		c.offerBinding(&o, facts.RequestGrant)
		return one(o)
	}),
}

func bindingRef(t *facts.Tenant, grant facts.Grant) facts.Ref {
	return facts.Ref{Site: t.Site, Group: "rbac.authorization.k8s.io", Kind: "ClusterRoleBinding", Name: grant.Binding}
}

func (c *Case) offerBinding(o *Observation, grant facts.Grant) {
	binding := bindingRef(c.Tenant, grant)
	o.saw(binding, "", "is missing, or does not bind "+token.Group+" to "+grant.Role)
	o.next("Create the binding in the tenant. If one of that name exists with other contents, delete it first.",
		c.kubectl(binding, "create", "clusterrolebinding", grant.Binding, "--clusterrole="+grant.Role, "--group="+token.Group))
}

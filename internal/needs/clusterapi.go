package needs

import (
	"cmp"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// What must hold for Cluster API to look after a cluster.
var (
	// Provisioned is that the Cluster's infrastructure is ready.
	Provisioned = Key[*facts.Tenant]{Aspect: "Provisioned"}
	// Authenticates is that the certificate in the admin kubeconfig is still good.
	Authenticates = Key[facts.Credential]{Aspect: "Authenticates"}
	// Connected is that Cluster API reaches the tenant.
	Connected = Key[*facts.Tenant]{Aspect: "Connected"}
	// HoldsCredential is that Cluster API's own kubeconfig exists and is still good.
	HoldsCredential = Key[facts.Credential]{Aspect: "HoldsCredential", Detail: true}
	// FollowsClass is that the Cluster's topology is applied to its control plane and pools.
	FollowsClass = Key[*facts.Tenant]{Aspect: "FollowsClass"}
)

// infrastructure is nil also while it only waits for the control plane.
func (c *cluster) infrastructure() *cause.Need {
	ref := c.object.InfraRef
	if ref.IsZero() || !c.object.InfraReady.IsFalse() && !c.Infrastructure.IsAbsent() {
		return nil
	}
	part := c.Infrastructure.OrZero()
	if c.InfraFollows && !serving(c.plane) {
		return nil
	}
	return once(c.b, Provisioned, ref, func() *cause.Need {
		evidence := c.object.InfraReady.Evidence(c.ClusterRef)
		since := facts.Latest(c.object.Created, c.object.InfraReady.Since)
		switch {
		case c.Infrastructure.IsAbsent():
			evidence = facts.NotFoundEvidence(ref)
		case part.FailureMessage != "":
			evidence = field("status.failureMessage", part.FailureMessage)
		case part.Warning.IsPresent():
			evidence = part.Warning.OrZero().Evidence()
		case len(part.Failing) > 0:
			evidence = part.Failing[0].Evidence(ref)
		}
		if c.InfraFollows {
			since = facts.Latest(since, c.object.ControlPlaneSince)
		}
		need := unmet(c.b, Provisioned, ref, c.Tenant, since, evidence)
		if paused := c.unpaused(); paused != nil {
			need.WaitFor(paused)
		} else if !c.Infrastructure.IsAbsent() {
			need.WaitFor(c.controllerBehind(ref, since))
		}
		return need
	})
}

// provisioned is for Machines, which wait for the infrastructure only until it has been ready once.
func (c *cluster) provisioned() *cause.Need {
	if c.object.InfraProvisioned {
		return nil
	}
	return c.infrastructure()
}

func (c *cluster) followsClass() *cause.Need {
	fails := c.object.TopologyFails
	if !fails.IsFalse() {
		return nil
	}
	return unmetOnce(c.b, FollowsClass, c.ClusterRef, c.Tenant, fails.Since, fails.Evidence(c.ClusterRef))
}

func expiry(credential facts.Credential) facts.Evidence {
	return credential.Secret.Field("data["+credential.Key+"]",
		"its client certificate expired at "+facts.Timestamp(credential.Expires)).As("CertificateExpired")
}

func (c *cluster) authenticates() *cause.Need {
	if !c.Admin.ExpiredBy(c.b.now) {
		return nil
	}
	return once(c.b, Authenticates, c.Admin.Secret, func() *cause.Need {
		need := unmet(c.b, Authenticates, c.Admin.Secret, c.Admin, c.Admin.Expires, expiry(c.Admin))
		// Kamaji renews its own certificates. Its provider only copies them.
		if plane := c.plane; plane.Hosted {
			c.b.blame(need, plane.Operator)
		} else {
			need.WaitFor(c.controllerBehind(plane.Ref, c.Admin.Expires))
		}
		return need
	})
}

// lockedOut is for a tenant that nothing can be learnt of, because its certificate has expired.
func (c *cluster) lockedOut() *cause.Need {
	expired := c.authenticates()
	if expired == nil || c.Nodes.IsPresent() {
		return nil
	}
	need := unmet(c.b, Serves, c.plane.Ref, Outage{c.plane, LockedOut, c.Tenant}, expired.Since, expired.Evidence)
	need.WaitFor(expired)
	return need
}

// connected is judged only where the API is seen to be up. Otherwise the failing probe says nothing new.
func (c *cluster) connected() *cause.Need {
	seenUp := c.Nodes.IsPresent() || c.plane.Pods.CountReady() > 0 && c.Kubeconfig.IsPresent()
	if !c.object.Probe.IsFalse() || !seenUp || c.serves() != nil {
		return nil
	}
	return once(c.b, Connected, c.ClusterRef, func() *cause.Need {
		// The probe fails from the Cluster's birth, and through every outage.
		since := facts.Latest(c.object.Probe.Since, c.object.ControlPlaneSince)
		if c.plane.Available.IsTrue() {
			since = facts.Latest(since, c.plane.Available.Since)
		}
		need := unmet(c.b, Connected, c.ClusterRef, c.Tenant, since, c.object.Probe.Evidence(c.ClusterRef))
		if held := cmp.Or(c.authenticates(), c.unpaused()); held != nil {
			need.WaitFor(held)
		} else {
			need.WaitFor(c.holdsCredential(), c.controllerBehind(c.ClusterRef, since))
		}
		return need
	})
}

func (c *cluster) holdsCredential() *cause.Need {
	credential := c.ClusterAPICredential.OrZero()
	switch {
	case c.ClusterAPICredential.IsAbsent():
		credential.Secret = c.KubeconfigRef
		credential.Secret.Name = c.ClusterRef.Name + "-kubeconfig"
		return unmet(c.b, HoldsCredential, credential.Secret, credential, undated, facts.NotFoundEvidence(credential.Secret))
	case credential.ExpiredBy(c.b.now):
		return unmet(c.b, HoldsCredential, credential.Secret, credential, undated, expiry(credential))
	}
	return nil
}

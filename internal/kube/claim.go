package kube

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func checkClaim(c *context, claim *corev1.PersistentVolumeClaim) *problem {
	if claim.Status.Phase == corev1.ClaimBound {
		return nil
	}
	var event facts.Event
	var class facts.Fact[*storagev1.StorageClass]
	classRef := c.beside(source.StorageClass, ptr.Deref(claim.Spec.StorageClassName, ""))
	read.Together(
		func() { event = lastEventOf(c.api, c.ref) },
		func() {
			// A claim that asks for an existing volume needs no class.
			if classRef.Name != "" && claim.Spec.VolumeName == "" && claim.Spec.Selector == nil {
				class = read.Get[storagev1.StorageClass](c.api, classRef)
			}
		},
	)
	p := c.problem(cmp.Or(event.Reason, "ClaimPending"), facts.Starting)
	p.Since = claim.CreationTimestamp.Time
	p.Quote(event.Evidence())
	if event.Reason == "" {
		p.QuoteField("status.phase", string(claim.Status.Phase))
	}

	switch {
	// Kubernetes writes the default class into the claim as soon as there is one.
	case claim.Spec.StorageClassName == nil && claim.Spec.VolumeName == "":
		p.Reason, p.Rank = "StorageClassMissing", facts.CannotRun
		p.Say("%s names no StorageClass, and none is the default.", c.ref)
		p.QuoteField("spec.storageClassName", "not set")
		offerClasses(p)
		return p
	case class.IsAbsent(), class.IsUnknown() && saysNotFound(event.Message, classRef):
		missing := c.missing(classRef)
		missing.Steps = nil
		offerClasses(missing)
		p.AddCause(missing.done())
	case event.Reason == facts.ReasonWaitForFirstConsumer, bindsOnFirstUse(class) && event.Reason == "":
		awaitConsumer(p, classRef)
		return p
	case event.Warning:
		p.Rank = facts.CannotRun
		followAddress(p, event.Message)
	case class.IsPresent():
		followProvisioner(p, class.OrZero().Provisioner)
	}
	if name := claim.Spec.VolumeName; name != "" {
		p.follow(c.beside(source.PersistentVolume, name))
	}
	p.Reported = len(p.Causes) > 0 && !p.Causes[0].IsMissing()
	p.Say("%s has no volume: %s.", c.ref, cmp.Or(event.Message, "nothing says why"))
	p.QuoteField("spec.storageClassName", classRef.Name)
	p.Step("See what its provisioner reports, and give that the space or repair that it needs.", c.ref.Describe()...)
	return p
}

func bindsOnFirstUse(class facts.Fact[*storagev1.StorageClass]) bool {
	found, isRead := class.Get()
	return isRead && ptr.Deref(found.VolumeBindingMode, "") == storagev1.VolumeBindingWaitForFirstConsumer
}

func offerClasses(p *problem) {
	p.clusterStep("Create the class, or make one the default. These exist:", "get", "storageclasses")
}

// awaitConsumer is for a claim that gets its volume only once a Pod that uses it has a Node.
func awaitConsumer(p *problem, class facts.Ref) {
	p.Reason, p.Impact = facts.ReasonWaitForFirstConsumer, facts.Tolerable
	p.Say("%s gets its volume only when a Pod uses it (WaitForFirstConsumer), and no Pod does.", p.ref)
	p.Quote(class.Field("volumeBindingMode", facts.ReasonWaitForFirstConsumer))
	p.Step("Give the claim a class that binds at once, or a Pod that uses it.")
	p.Causes = p.checkAll(p.pods().byClaim[p.ref.Name]).Problems()
}

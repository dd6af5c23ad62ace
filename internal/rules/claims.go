package rules

import (
	"cmp"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var claimOfOldClass = Case[facts.Claim]{
	Need: needs.Bound,
	When: func(claim facts.Claim) bool {
		// Either shows that it never had a volume, unlike one that has lost it.
		return claim.NewClassName != "" && (claim.Class.IsAbsent() || claim.Event.OrZero().Reason == "ProvisioningFailed")
	},
	Tell: func(f *Finding, claim facts.Claim) {
		f.Reason("ClaimOutdated")
		f.Say("%s is left from an earlier attempt, and gets no volume. Its StatefulSet now names StorageClass %s, and a claim keeps its class.", claim.Ref, claim.NewClassName)
		f.Saw(claim.Ref, "spec.storageClassName", cmp.Or(claim.ClassName, "not set"))
		f.Next("Delete the claim. It has no volume, so no data is lost.", f.Delete(claim.Ref))
		f.Next("Delete its Pod, which has never run. The StatefulSet makes both anew.", f.Delete(claim.User))
	},
}

var storageClassMissing = Case[facts.Claim]{
	Need: needs.Bound,
	When: func(claim facts.Claim) bool { return claim.Class.IsAbsent() },
	Tell: func(f *Finding, claim facts.Claim) {
		f.Reason("StorageClassMissing")
		if claim.ClassName == "" {
			f.Say("%s names no StorageClass, and none is the default.", claim.Ref)
		} else {
			f.Say("%s names StorageClass %s, which does not exist.", claim.Ref, claim.ClassName)
		}
		f.Saw(claim.Ref, "spec.storageClassName", cmp.Or(claim.ClassName, "not set"))
		f.Next("Create the class, or make one the default. These exist:", f.Kubectl(everywhere(claim.Ref), "get", "storageclasses"))
	},
}

var claimWithoutConsumer = Case[facts.Claim]{
	Need: needs.Bound,
	When: func(claim facts.Claim) bool {
		last := claim.Event.OrZero()
		return last.Reason == "WaitForFirstConsumer" || claim.Class.OrZero().WaitsForConsumer && last.Reason == ""
	},
	Tell: func(f *Finding, claim facts.Claim) {
		f.Reason("WaitForFirstConsumer")
		f.Say("%s gets its volume only when a Pod uses it (WaitForFirstConsumer), and no Pod does.", claim.Ref)
		f.Saw(claim.Class.OrZero().Ref, "volumeBindingMode", "WaitForFirstConsumer")
		f.Next("Give the claim a class that binds at once, or a Pod that uses it.", "")
	},
}

var claimUnbound = Case[facts.Claim]{
	Need: needs.Bound,
	Tell: func(f *Finding, claim facts.Claim) {
		f.Say("%s has no volume: %s.", claim.Ref, f.Cause.Message)
		f.Saw(claim.Ref, "spec.storageClassName", claim.ClassName)
		f.Next("See what its provisioner reports, and give that the space or repair that it needs.", f.Describe(claim.Ref))
	},
}

package workload

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ReadUnboundClaim returns a claim that has no volume yet, and false for any other, or for one that is unread.
func ReadUnboundClaim(api read.API, ref facts.Ref) (facts.Claim, bool) {
	object, isRead := read.Get[corev1.PersistentVolumeClaim](api, ref).Get()
	if !isRead || object.Status.Phase == corev1.ClaimBound {
		return facts.Claim{}, false
	}
	claim := facts.Claim{Ref: ref, Created: object.CreationTimestamp.Time, ClassName: ptr.Deref(object.Spec.StorageClassName, "")}
	read.Together(
		func() { claim.Event = LastWord(api, ref) },
		func() { claim.Class = readClass(api, object) },
	)
	if last := claim.Event.OrZero(); claim.Class.IsUnknown() && saysClassIsMissing(last.Message, claim.ClassName) {
		claim.Class = facts.Absent[facts.StorageClass]()
	}
	return claim, true
}

func readClass(api read.API, claim *corev1.PersistentVolumeClaim) facts.Fact[facts.StorageClass] {
	switch name := claim.Spec.StorageClassName; {
	// Kubernetes writes the default class into the claim as soon as there is one.
	case name == nil && claim.Spec.VolumeName == "":
		return facts.Absent[facts.StorageClass]()
	case ptr.Deref(name, "") == "" || claim.Spec.VolumeName != "" || claim.Spec.Selector != nil:
		return facts.Unknown[facts.StorageClass]("it asks for a volume that exists already")
	}
	ref := api.Ref(source.StorageClass, "", *claim.Spec.StorageClassName)
	return facts.Map(read.Get[storagev1.StorageClass](api, ref), func(class *storagev1.StorageClass) facts.StorageClass {
		return facts.StorageClass{Ref: ref, WaitsForConsumer: ptr.Deref(class.VolumeBindingMode, "") == storagev1.VolumeBindingWaitForFirstConsumer}
	})
}

package kube

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func statefulSetAsWorkload(set *appsv1.StatefulSet) *workload {
	status, wanted := &set.Status, ptr.Deref(set.Spec.Replicas, 1)
	isOutdated := status.UpdatedReplicas+partitionOf(set) < status.Replicas && !replacesOnDelete(set)
	return &workload{
		meta: &set.ObjectMeta, selector: set.Spec.Selector, readyField: "status.readyReplicas",
		revision: status.UpdateRevision,
		wanted:   wanted, updated: status.UpdatedReplicas, ready: status.ReadyReplicas,
		observed: status.ObservedGeneration >= set.Generation, replacesOnDelete: replacesOnDelete(set),
		// It also makes its first Pods one by one.
		outdated: isOutdated || status.Replicas < wanted,
		minReady: time.Duration(set.Spec.MinReadySeconds) * time.Second,
	}
}

func replacesOnDelete(set *appsv1.StatefulSet) bool {
	return set.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType
}

func partitionOf(set *appsv1.StatefulSet) int32 {
	if rolling := set.Spec.UpdateStrategy.RollingUpdate; rolling != nil {
		return ptr.Deref(rolling.Partition, 0)
	}
	return 0
}

// checkStatefulSet also finds the Pods and claims that it made from an older spec, and is stuck on.
func checkStatefulSet(c *context, set *appsv1.StatefulSet) *problem {
	p := checkWorkload(c, statefulSetAsWorkload(set), podsOf(c.api, c.ref, set.Spec.Selector))
	if p == nil {
		return nil
	}
	for at, cause := range p.Causes {
		pod := c.pods().byName[cause.Object.Name]
		for i, claim := range cause.Causes {
			cause.Causes[i] = cmp.Or(outdatedClaim(c, set, pod, claim), claim)
		}
		if blocksRollout(set, pod) && !c.failsAlike(cause, &pod.object.Spec, &set.Spec.Template.Spec) {
			p.Causes[at] = outdatedPod(c, pod, cause)
		}
	}
	return p
}

// blocksRollout holds for a Pod of an older revision, since a StatefulSet replaces none while one is not ready.
func blocksRollout(set *appsv1.StatefulSet, pod *Pod) bool {
	rollsInOrder := set.Spec.PodManagementPolicy != appsv1.ParallelPodManagement && !replacesOnDelete(set)
	if set.Status.UpdateRevision == "" || set.Status.ObservedGeneration < set.Generation || !rollsInOrder {
		return false
	}
	ordinal, _ := strconv.Atoi(pod.Ref.Name[strings.LastIndex(pod.Ref.Name, "-")+1:])
	isOld := pod.revision() != "" && pod.revision() != set.Status.UpdateRevision
	return isOld && ordinal >= int(partitionOf(set)) && pod.object.DeletionTimestamp == nil
}

// failsAlike reports whether a Pod of the newer spec is bound to fail in the same way. Of a crash it cannot tell.
func (c *context) failsAlike(pod *facts.Problem, old, newer *corev1.PodSpec) bool {
	for _, cause := range pod.Causes {
		isReference := cause.Object.Kind == source.Secret.Name || cause.Object.Kind == source.ConfigMap.Name
		if isReference && !slices.Contains(c.referencesOf(newer), reference{Ref: cause.Object}) {
			return false
		}
	}
	if !pod.LacksImage() {
		return len(pod.Causes) > 0 || pod.Is(reasonVolumeHeld)
	}
	// Admission adds the account's pull secrets to a Pod.
	isNewSecret := func(secret corev1.LocalObjectReference) bool { return !slices.Contains(old.ImagePullSecrets, secret) }
	hasNewAccess := !agree(newer.ServiceAccountName, old.ServiceAccountName) ||
		slices.ContainsFunc(newer.ImagePullSecrets, isNewSecret)
	return !hasNewAccess && !slices.ContainsFunc(slices.Concat(newer.InitContainers, newer.Containers), func(after corev1.Container) bool {
		return slices.ContainsFunc(slices.Concat(old.InitContainers, old.Containers), func(before corev1.Container) bool {
			return before.Name == after.Name && before.Image != after.Image
		})
	})
}

func outdatedPod(c *context, pod *Pod, was *facts.Problem) *facts.Problem {
	p := c.child(pod.Ref).problem("PodOutdated", facts.CannotRun)
	p.Since, p.Permanent, p.Evidence = was.Since, was.Permanent, was.Evidence
	p.Say("%s is of an older revision, and a StatefulSet never replaces a Pod that is not ready (%s).", pod.Ref, was.Reason)
	p.QuoteField("metadata.labels[controller-revision-hash]", pod.revision())
	p.Step("Delete the Pod. It comes back from the new revision, and its volumes stay.", pod.Ref.Args("delete")...)
	return p.done()
}

// outdatedClaim is nil unless a claim outlived an uninstall, and so kept a class that the chart no longer names.
func outdatedClaim(c *context, set *appsv1.StatefulSet, pod *Pod, was *facts.Problem) *facts.Problem {
	// Either shows that it never had a volume, unlike one that has lost it.
	neverBound := was.Has(func(p *facts.Problem) bool { return p.Is("StorageClassMissing", reasonProvisioningFailed) })
	at := slices.IndexFunc(set.Spec.VolumeClaimTemplates, func(template corev1.PersistentVolumeClaim) bool {
		return was.Object.Name == template.Name+"-"+pod.Ref.Name
	})
	if !neverBound || at < 0 {
		return nil
	}
	claim, isRead := read.Get[corev1.PersistentVolumeClaim](c.api, was.Object).Get()
	newClass := ptr.Deref(set.Spec.VolumeClaimTemplates[at].Spec.StorageClassName, "")
	if !isRead || newClass == "" || newClass == ptr.Deref(claim.Spec.StorageClassName, "") {
		return nil
	}
	p := c.child(was.Object).problem("ClaimOutdated", facts.CannotRun)
	p.Since, p.Evidence = was.Since, was.Evidence
	p.Say("%s is left from an earlier attempt, and gets no volume.", was.Object)
	p.Say("Its StatefulSet now names StorageClass %s, and a claim keeps its class.", newClass)
	p.Step("Delete the claim. It has no volume, so no data is lost.", was.Object.Args("delete")...)
	p.Step("Delete its Pod, which has never run. The StatefulSet makes both anew.", pod.Ref.Args("delete")...)
	return p.done()
}

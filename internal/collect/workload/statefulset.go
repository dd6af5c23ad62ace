package workload

import (
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// markLeftovers finds the Pods and claims that a StatefulSet made from an older spec, and is stuck on.
func markLeftovers(api read.API, live *Object, pods []Pod, troubled []facts.Pod) {
	var spec appsv1.StatefulSetSpec
	if len(troubled) == 0 || source.Decode(live.Spec, &spec) != nil {
		return
	}
	for i := range troubled {
		pod := &troubled[i]
		markOldClaims(spec.VolumeClaimTemplates, pod)
		listed := &pods[slices.IndexFunc(pods, func(other Pod) bool { return other.Ref == pod.Ref })]
		if blocksRollout(&live.builtIn, listed) && !failsAlike(api, pod, listed.spec, &spec.Template.Spec) {
			pod.OldRevision = listed.revision()
		}
	}
}

// blocksRollout holds for a Pod of an older revision, since a StatefulSet replaces none while one is not ready.
func blocksRollout(live *builtIn, pod *Pod) bool {
	rollsInOrder := live.Spec.PodManagementPolicy != string(appsv1.ParallelPodManagement) && !live.replacesOnDelete()
	if live.Status.UpdateRevision == "" || !live.observed() || !rollsInOrder {
		return false
	}
	ordinal, _ := strconv.Atoi(pod.Ref.Name[strings.LastIndex(pod.Ref.Name, "-")+1:])
	isOld := pod.revision() != "" && pod.revision() != live.Status.UpdateRevision
	return isOld && ordinal >= live.Spec.UpdateStrategy.RollingUpdate.Partition && pod.Reason != reasonTerminating
}

// failsAlike reports whether the newer spec still asks for what the Pod cannot have. Of a crash it cannot tell.
func failsAlike(api read.API, pod *facts.Pod, old, newer *corev1.PodSpec) bool {
	switch {
	case old == nil:
		return false
	case len(pod.Lacks) > 0 && pod.Node != "":
		needed := needsOf(api, pod.Ref.Namespace, newer)
		return !slices.ContainsFunc(pod.Lacks, func(lacked facts.Ref) bool { return !slices.Contains(needed, lacked) })
	case pod.LacksImage():
		// Admission adds the account's pull secrets to a Pod.
		newAccess := !agree(newer.ServiceAccountName, old.ServiceAccountName) ||
			slices.ContainsFunc(newer.ImagePullSecrets, func(secret corev1.LocalObjectReference) bool { return !slices.Contains(old.ImagePullSecrets, secret) })
		before, after := containerNamed(old, pod.Container), containerNamed(newer, pod.Container)
		return before.Image == after.Image && !newAccess
	}
	return len(pod.HeldVolumes) > 0
}

func containerNamed(spec *corev1.PodSpec, name string) corev1.Container {
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		if container.Name == name {
			return container
		}
	}
	return corev1.Container{}
}

// markOldClaims finds the claims that outlived an uninstall, and so kept a class that the chart no longer names.
func markOldClaims(templates []corev1.PersistentVolumeClaim, pod *facts.Pod) {
	for _, template := range templates {
		class := ptr.Deref(template.Spec.StorageClassName, "")
		for i := range pod.Claims {
			if claim := &pod.Claims[i]; claim.Ref.Name == template.Name+"-"+pod.Ref.Name && class != claim.ClassName {
				claim.NewClassName, claim.User = class, pod.Ref
			}
		}
	}
}

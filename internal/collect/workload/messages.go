package workload

import (
	"regexp"
	"strings"

	"cozy-diagnose/internal/facts"
)

// This file holds every match on the kubelet's wording, and on the names of workloads.

// reasonCreating is all that a Pod says while the kubelet fails to mount a volume. The cause is in an Event.
const reasonCreating = "ContainerCreating"

// podReasonsThatStay are the waiting reasons that another try does not cure.
var podReasonsThatStay = map[string]bool{
	"ImagePullBackOff": true, "ErrImagePull": true, "ErrImageNeverPull": true, "InvalidImageName": true,
	"CreateContainerConfigError": true, "CreateContainerError": true,
}

var missingForPod = regexp.MustCompile(`(secret|configmap) "([^"]+)" not found`)

// kubeletMisses reports whether a Pod's message says that this Secret or ConfigMap does not exist.
func kubeletMisses(message string, ref facts.Ref) bool {
	for _, match := range missingForPod.FindAllStringSubmatch(message, -1) {
		if strings.EqualFold(match[1], ref.Kind) && match[2] == ref.Name {
			return true
		}
	}
	return false
}

var networkPlugin = regexp.MustCompile(`cilium|calico|flannel|kube-ovn|kubeovn|weave|canal|antrea|kube-router|kindnet|\bcni\b`)

// IsNetworkPlugin reports whether a release's or a Pod's name is that of a common CNI.
func IsNetworkPlugin(name string) bool { return networkPlugin.MatchString(name) }

// saysClassIsMissing reports whether a claim's Event says that its class does not exist.
func saysClassIsMissing(message, class string) bool {
	return strings.Contains(message, `storageclass.storage.k8s.io "`+class+`" not found`)
}

// Reasons of Pods and of their Events.
const (
	reasonNotReady         = "NotReady"
	reasonTerminating      = "Terminating"
	reasonEvicted          = "Evicted"
	reasonFailedCreate     = "FailedCreate"
	reasonFailedScheduling = "FailedScheduling"
)

// saysWhyPullFailed tells the registry's answer from the Events that only repeat "ImagePullBackOff".
func saysWhyPullFailed(event facts.Event) bool {
	return strings.HasPrefix(event.Message, "Failed to pull image") || event.Reason == "InspectFailed" || event.Reason == "ErrImageNeverPull"
}

func saysProbeFailed(event facts.Event) bool { return event.Reason == "Unhealthy" }

func saysAttachedElsewhere(message string) bool {
	return strings.Contains(message, "Multi-Attach error")
}

// gravity ranks the Warnings of Pods that are gone. Those of rank 1 and 2 are also common in a sound start.
func gravity(event facts.Event) int {
	switch {
	case saysWhyPullFailed(event):
		return 6
	case event.Reason == reasonFailedCreate, event.Reason == "ProvisioningFailed", event.Reason == reasonEvicted:
		return 5
	case event.Reason == "Failed", event.Reason == "BackOff":
		return 4
	case event.Reason == reasonFailedScheduling:
		return 3
	case saysProbeFailed(event):
		return 1
	}
	return 2
}

// podSuffixes are what each kind adds to its own name for its ReplicaSets and Pods.
var podSuffixes = map[string]*regexp.Regexp{
	"Deployment":  regexp.MustCompile(`^(-[bcdfghjklmnpqrstvwxz2456789]{5,10}(-[a-z0-9]{5})?)?$`),
	"StatefulSet": regexp.MustCompile(`^(-\d+)?$`),
	"DaemonSet":   regexp.MustCompile(`^(-[bcdfghjklmnpqrstvwxz2456789]{5})?$`),
	"Job":         regexp.MustCompile(`^((-\d+)?-[bcdfghjklmnpqrstvwxz2456789]{5})?$`),
	"Pod":         regexp.MustCompile(`^$`),
}

// isNamedAfter ties an object that may be gone to a workload, which only its name can do.
func isNamedAfter(object, owner facts.Ref) bool {
	if object.Kind == "PersistentVolumeClaim" && owner.Kind == "StatefulSet" {
		return strings.HasSuffix(strings.TrimRight(object.Name, "0123456789"), "-"+owner.Name+"-")
	}
	suffix, prefixed := strings.CutPrefix(object.Name, owner.Name)
	pattern := podSuffixes[owner.Kind]
	isKin := object.Kind == owner.Kind || object.Kind == "Pod" || object.Kind == "ReplicaSet"
	return prefixed && isKin && pattern != nil && pattern.MatchString(suffix)
}

func refuserIn(message string) facts.Refuser {
	switch {
	case strings.Contains(message, "exceeded quota"), strings.Contains(message, "failed quota"):
		return facts.ByQuota
	case strings.Contains(message, "violates PodSecurity"):
		return facts.ByPodSecurity
	}
	return facts.ByOther
}

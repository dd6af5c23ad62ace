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

package needs

import (
	"regexp"
	"strings"

	"cozy-diagnose/internal/facts"
)

// This file holds the matches on the wording of KubeVirt, CDI, the scheduler and infrastructure providers.

// stepOfReason places the reasons of a VirtualMachine, and of the provider's KubevirtMachine, that name a step or an error.
var stepOfReason = map[string]struct {
	step   VMStep
	faulty bool
}{
	"Provisioning": {AtDisk, false}, "WaitingForVolumeBinding": {AtDisk, false}, "DVPending": {AtDisk, false}, "DVNotReady": {AtDisk, false},
	"DataVolumeError": {AtDisk, true}, "ErrorPvcNotFound": {AtDisk, true}, "ErrorDataVolumeNotFound": {AtDisk, true},
	"DVFailed": {AtDisk, true}, "DVImagePullFailed": {AtDisk, true},
	"ErrorUnschedulable": {AtHost, true}, "Unschedulable": {AtHost, true},
	"CrashLoopBackOff": {AtStart, true}, "ErrImagePull": {AtStart, true}, "ImagePullBackOff": {AtStart, true}, "VMCreateFailed": {AtStart, true},
}

// reasonCrashed is an instance's Warning when it ends unasked. It never says why.
const reasonCrashed = "Stopped"

// isInstanceError leaves out the Warnings that a sound instance has too, such as that it cannot migrate.
func isInstanceError(e facts.Event) bool {
	return e.Warning && e.About.Kind == kindInstance && strings.Contains(e.Reason, "Fail") && !strings.Contains(e.Reason, "Migrat")
}

const kindInstance = "VirtualMachineInstance"

// isEviction knows the Events with which Kubernetes or the descheduler ends a Pod. Not all are Warnings.
func isEviction(reason, message string) bool {
	switch reason {
	case "Evicted", "Preempted", "Preempting":
		return true
	case "TaintManagerEviction":
		return !strings.HasPrefix(message, "Cancelling")
	}
	return strings.Contains(message, "by sigs.k8s.io/descheduler")
}

// isClaimError tells the reasons for which CDI cannot make a disk's claim from those for which it only waits.
func isClaimError(reason string) bool {
	return strings.HasPrefix(reason, "Err") || reason == "CloneWithoutSource"
}

// pastOnceBound are a claim's Warnings that say nothing after it has its volume.
var pastOnceBound = map[string]bool{"ProvisioningFailed": true, "FailedBinding": true}

// blamesClaim reports whether the scheduler, or CDI after it, only waits for a claim.
func blamesClaim(message string) bool {
	return strings.Contains(strings.ToLower(message), "persistentvolumeclaim")
}

// neverConnected reports whether an import failed before it had fetched anything.
func neverConnected(message string) bool { return strings.Contains(message, "Unable to connect to") }

// awaitsClusterAPI knows the reasons of a provider that waits for what Cluster API writes on the Machine or the Cluster.
func awaitsClusterAPI(reason string) bool {
	return strings.HasPrefix(reason, "WaitingForBootstrapData") || strings.HasPrefix(reason, "WaitingForClusterInfrastructure")
}

// isDeletionError leaves out the conditions that a provider turns False only to say that it is deleting.
func isDeletionError(c facts.Condition) bool { return c.Reason != "Deleting" && c.Reason != "Deleted" }

// generatedID matches the UIDs, hashes and Pod suffixes by which one error differs from VM to VM.
var generatedID = regexp.MustCompile(`[0-9a-f]{8}[0-9a-f-]*|virt-launcher-\S+`)

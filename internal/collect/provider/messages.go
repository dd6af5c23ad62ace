package provider

import (
	"regexp"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// This file holds the matches on the wording of KubeVirt, CDI, the scheduler and Cluster API's providers.

// stallOfReason places the reasons of a VirtualMachine, and of the provider's KubevirtMachine.
func stallOfReason(reason string) facts.Stall {
	switch reason {
	case "Provisioning", "WaitingForVolumeBinding", "DVPending", "DVNotReady":
		return facts.Stall{Step: facts.AtDisk}
	case "DataVolumeError", "ErrorPvcNotFound", "ErrorDataVolumeNotFound", "DVFailed", "DVImagePullFailed":
		return facts.Stall{Step: facts.AtDisk, Faulty: true}
	case "ErrorUnschedulable", "Unschedulable":
		return facts.Stall{Step: facts.AtHost, Faulty: true}
	case "CrashLoopBackOff", "ErrImagePull", "ImagePullBackOff", "VMCreateFailed":
		return facts.Stall{Faulty: true}
	}
	return facts.Stall{}
}

// reasonCrashed is an instance's Warning when it ends unasked. It never says why.
const reasonCrashed = "Stopped"

// isInstanceError leaves out the Warnings that a sound instance has too, such as that it cannot migrate.
func isInstanceError(e facts.Event) bool {
	isFailure := strings.Contains(e.Reason, "Fail") && !strings.Contains(e.Reason, "Migrat")
	return e.Warning && e.About.Kind == source.VirtualMachineInstance.Name && isFailure
}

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

// remedy is the step for an error that only its wording tells from others. Of a list, the first that matches is given.
type remedy struct {
	wording *regexp.Regexp
	step    string
	kubectl []string
}

func remedyFor(wording, step string, kubectl ...string) remedy {
	return remedy{regexp.MustCompile(`(?i)` + wording), step, kubectl}
}

var quotaRemedy = remedyFor(`exceeded quota|failed quota`, "Raise the quota that is named, or free some of it.",
	"describe", "resourcequotas")

var vmRemedies = []remedy{
	quotaRemedy,
	remedyFor(`Unschedulable|nodes are available`, "Free or add what the scheduler names, or make the node group smaller."),
	remedyFor(`ephemeral`, "Find what fills the launcher Pod's local storage, such as a log, or raise its limit.", "describe", "limitranges"),
	remedyFor(`OOMKilled`, "Give launcher Pods more memory beside the guest's: raise additionalGuestMemoryOverheadRatio in KubeVirt's configuration."),
	remedyFor(`low on resource|Preempt`, "Free resources on the VM's host, or add a host."),
	remedyFor(`TaintManagerEviction`, "Find out why the VM's host keeps getting a NoExecute taint, as one that is unreachable does."),
	remedyFor(`descheduler`, "Have the descheduler leave launcher Pods alone."),
	remedyFor(`IOError`, "Repair the storage behind the VM's disks, or give it space."),
}

var importRemedies = []remedy{
	quotaRemedy,
	remedyFor(`no space left|larger than|too small|not large enough`, "Give the node group a larger disk: the image does not fit."),
	remedyFor(`OOMKilled`, "Raise the importer's memory limit, under podResourceRequirements in CDI's configuration."),
	remedyFor(`x509|certificate`, "Have CDI trust the certificate of the image's server, or renew that certificate."),
	remedyFor(`got 5\d\d|got 429`, "The image's server is failing. Wait for it, or serve the image from a mirror."),
	remedyFor(`got 4\d\d|manifest unknown|unauthorized`, "Check the image's URL, and any credentials that it needs."),
	remedyFor(`no such host`, "Check the host name in the image's URL, and the management cluster's DNS."),
	remedyFor(`dial tcp|timeout|connection re|unexpected EOF`, "Let Pods of the management cluster reach the image's server: check firewalls, network policies and the proxy."),
}

// isRefusal reports whether a request was denied, as opposed to a webhook that could not be called.
func isRefusal(message string) bool {
	return strings.Contains(message, "denied the request") || strings.Contains(message, "denied request") ||
		strings.Contains(message, " is invalid: ")
}

// awaitsControlPlane reports whether infrastructure is waiting for the control plane's address.
func awaitsControlPlane(reason string) bool {
	return strings.HasPrefix(reason, "WaitingForControlPlane") || reason == "MissingControlPlaneEndpoint"
}

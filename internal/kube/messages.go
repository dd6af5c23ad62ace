package kube

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
)

// This file holds every match on the kubelet's wording, and on the names of workloads.

// reasonCreating is all that a Pod says while the kubelet fails to mount a volume. The cause is in an Event.
const reasonCreating = "ContainerCreating"

// permanentReasons are the waiting reasons that another try does not cure.
var permanentReasons = map[string]bool{
	"ImagePullBackOff": true, "ErrImagePull": true, "ErrImageNeverPull": true, "InvalidImageName": true,
	"CreateContainerConfigError": true, "CreateContainerError": true,
}

// saysNotFound reports whether a message has the API server's words for this object's absence.
func saysNotFound(message string, ref facts.Ref) bool {
	return strings.Contains(message, ref.Type()+` "`+ref.Name+`" not found`)
}

var networkPlugin = regexp.MustCompile(`cilium|calico|flannel|kube-ovn|kubeovn|weave|canal|antrea|kube-router|kindnet|\bcni\b`)

// IsNetworkPlugin reports whether a release's or a Pod's name is that of a common CNI.
func IsNetworkPlugin(name string) bool { return networkPlugin.MatchString(name) }

// isHeldByTaint reports whether the problem is that of a Pod which a taint keeps off some Node.
func isHeldByTaint(p *facts.Problem) bool {
	return p.Is(facts.ReasonUnschedulable) && strings.Contains(p.Summary, "taint")
}

// Reasons of Pods and of their Events.
const (
	reasonNotReady           = "NotReady"
	reasonEvicted            = "Evicted"
	reasonFailedCreate       = "FailedCreate"
	reasonFailedScheduling   = "FailedScheduling"
	reasonNetworkNotReady    = "NetworkNotReady"
	reasonVolumeHeld         = "VolumeAttachedElsewhere"
	reasonInitializing       = "PodInitializing"
	reasonBackOff            = "BackOff"
	reasonProvisioningFailed = "ProvisioningFailed"
)

// saysWhyPullFailed tells the registry's answer from the Events that only repeat "ImagePullBackOff".
func saysWhyPullFailed(event facts.Event) bool {
	return strings.HasPrefix(event.Message, "Failed to pull image") || event.Reason == "InspectFailed" ||
		event.Reason == "ErrImageNeverPull"
}

func saysProbeFailed(event facts.Event) bool { return event.Reason == "Unhealthy" }

// saysAttachedElsewhere knows the wording before Kubernetes 1.37, and since.
func saysAttachedElsewhere(message string) bool {
	return strings.Contains(message, "Multi-Attach error") || strings.Contains(message, "Waiting for detach")
}

// saysOnlyMountTimedOut is what the kubelet adds to any failure of a volume.
func saysOnlyMountTimedOut(event facts.Event) bool {
	return event.Reason == "FailedMount" && strings.HasPrefix(event.Message, "Unable to ") &&
		mountTimeout.MatchString(event.Message)
}

var (
	mountTimeout = regexp.MustCompile(`timed out waiting for the condition|context deadline exceeded|timeout expired`)
	namedVolume  = regexp.MustCompile(`for volume "[^"]+"`)
)

// saysVolumeCame reports whether the later Event says that the Warning's volume was made or attached after all.
func saysVolumeCame(warning, later facts.Event) bool {
	if warning.Reason == "FailedAttachVolume" && later.Reason == "SuccessfulAttachVolume" {
		return namedVolume.FindString(warning.Message) == namedVolume.FindString(later.Message)
	}
	return warning.Reason == reasonProvisioningFailed && later.Reason == "ProvisioningSucceeded"
}

func saysRestarting(event facts.Event) bool {
	return event.Reason == reasonBackOff && !strings.Contains(event.Message, "pulling image")
}

// saysProbeKilled reports whether the later Event shows that the probe's failure ended the container.
// A container that crashes by itself refuses connections too.
func saysProbeKilled(probe, later facts.Event) bool {
	kind, _, _ := strings.Cut(strings.ToLower(probe.Message), " ")
	if later.Reason == "Killing" {
		return strings.Contains(later.Message, "failed "+kind+" probe")
	}
	return kind == "liveness" && saysRestarting(later) && !strings.Contains(probe.Message, "connection refused")
}

func stageFailed(warning facts.Event) stage {
	switch warning.Reason {
	case reasonFailedScheduling:
		return scheduling
	case "FailedAttachVolume", "FailedMount", "FailedMapVolume", "FailedCreatePodSandBox", reasonNetworkNotReady:
		return mounting
	case "InspectFailed", "ErrImageNeverPull":
		return pulling
	case "Failed", reasonBackOff:
		if aboutPull.MatchString(warning.Message) {
			return pulling
		}
		if warning.Reason == "Failed" {
			return starting
		}
	}
	return noStage
}

var aboutPull = regexp.MustCompile(`pull(ing)? image|ErrImage|ImagePullBackOff|InvalidImageName`)

// stagePassed is the last stage that the Event shows to be behind the Pod.
func stagePassed(event facts.Event) stage {
	switch {
	case event.Reason == "Started", saysProbeFailed(event):
		return starting
	case event.Reason == "Pulled", event.Reason == "Created", saysRestarting(event), stageFailed(event) == starting:
		return pulling
	case event.Reason == "Pulling", stageFailed(event) == pulling:
		return mounting
	case event.Reason == "Scheduled", stageFailed(event) == mounting:
		return scheduling
	}
	return noStage
}

// jobEndings are the reasons of the Events with which a Job ends, and whether it succeeded.
var jobEndings = map[string]bool{
	"Completed": true, "BackoffLimitExceeded": false, "DeadlineExceeded": false, "PodFailurePolicy": false,
	"FailedIndexes": false, "MaxFailedIndexesExceeded": false,
}

// podSuffixes match what each kind adds to its own name for its ReplicaSets and Pods.
var podSuffixes = map[string]*regexp.Regexp{
	"Deployment":  regexp.MustCompile(`^(-[bcdfghjklmnpqrstvwxz2456789]{5,10}(-[a-z0-9]{5})?)?$`),
	"StatefulSet": regexp.MustCompile(`^(-\d+)?$`),
	"DaemonSet":   regexp.MustCompile(`^(-[bcdfghjklmnpqrstvwxz2456789]{5})?$`),
	"Job":         regexp.MustCompile(`^((-\d+)?-[bcdfghjklmnpqrstvwxz2456789]{5})?$`),
	"Pod":         regexp.MustCompile(`^$`),
}

// cutSuffix matches what is left of a suffix in a name that was cut.
var cutSuffix = regexp.MustCompile(`^(-[bcdfghjklmnpqrstvwxz2456789]*-?)?$`)

// setsOfClaim returns each name that can be SET in a claim's name of the form TEMPLATE-SET-ORDINAL.
func setsOfClaim(claim facts.Ref) (names []string) {
	stem, hasOrdinal := strings.CutSuffix(strings.TrimRight(claim.Name, "0123456789"), "-")
	for at, letter := range stem {
		if letter == '-' && hasOrdinal && claim.Kind == "PersistentVolumeClaim" {
			names = append(names, stem[at+1:])
		}
	}
	return names
}

// isNamedAfter ties an object that may be gone to a workload, which only its name can do.
func isNamedAfter(object, owner facts.Ref) bool {
	pattern := podSuffixes[owner.Kind]
	if pattern == nil || object.Kind != "Pod" && object.Kind != "ReplicaSet" {
		return object.Kind == owner.Kind && object.Name == owner.Name
	}
	if suffix, isPrefixed := strings.CutPrefix(object.Name, owner.Name); isPrefixed && pattern.MatchString(suffix) {
		return true
	}
	if len(object.Name) != facts.LongestPrefix+5 || owner.Kind == "Pod" || owner.Kind == "StatefulSet" {
		return false
	}
	suffix, isPrefixed := strings.CutPrefix(object.Name[:facts.LongestPrefix], facts.GeneratedPrefix(owner.Name))
	return isPrefixed && cutSuffix.MatchString(suffix)
}

// These match the reasons for which admission refuses a Pod.
var (
	overQuota            = regexp.MustCompile(`(exceeded|failed) quota`)
	againstPodSecurity   = regexp.MustCompile(`violates PodSecurity`)
	missingAccount       = regexp.MustCompile(`serviceaccount "([^"]+)" not found`)
	missingPriorityClass = regexp.MustCompile(`no PriorityClass with name`)
	outOfRange           = regexp.MustCompile(`usage per (?:Container|Pod|PersistentVolumeClaim) is|limit to request ratio per`)
)

// heldByAPod matches what the scheduler finds taken by one other Pod, however much room there is.
var heldByAPod = regexp.MustCompile(`didn't have free ports|pods? anti-affinity rules|ReadWriteOncePod`)

var (
	unknownImage      = regexp.MustCompile(`manifest unknown|: not found|code = NotFound`)
	unreadPullSecrets = regexp.MustCompile(`Unable to retrieve some image pull secrets \(([^)]+)\)`)
)

func kubeletMissesPullSecret(event facts.Event, name string) bool {
	return slices.Contains(strings.Split(facts.Submatch(unreadPullSecrets, event.Message), ", "), name)
}

// blamesNode reports whether a Pod's reason says that its Node has turned it away, or has no network for it.
func blamesNode(reason string) bool {
	return reason == reasonNetworkNotReady || reason == reasonEvicted || strings.HasPrefix(reason, "OutOf")
}

var (
	networkNotReady = regexp.MustCompile(`(?i)NetworkPluginNotReady|NetworkReady=false|network (plugin|not ready|is not ready)|\bcni\b`)
	// Without its runtime a Node can run no network plugin, and may complain of both.
	runtimeNotReady = regexp.MustCompile(`PLEG is not healthy|container runtime is down|RuntimeReady=false`)
)

var backOffMessage = regexp.MustCompile(`back-off (\S+) restarting`)

// backOffIn returns the pause that a CrashLoopBackOff message gives, or else zero.
func backOffIn(message string) (pause time.Duration) {
	pause, _ = time.ParseDuration(facts.Submatch(backOffMessage, message))
	return pause
}

// kubeletsProbeError matches a probe's message that has no output of the container in it.
var kubeletsProbeError = regexp.MustCompile(`^(HTTP probe failed with statuscode: \d+|(Get "\S+": )?(dial tcp [^"]*|context deadline exceeded[^"]*|EOF)|)$`)

// cutProbeOutput returns the start of a probe's message, and whether the container's own output follows that.
func cutProbeOutput(message string) (lead string, hasOutput bool) {
	lead, rest, _ := strings.Cut(message, ": ")
	return lead, !kubeletsProbeError.MatchString(rest)
}

var (
	// serviceAddress has the name and the namespace of a Service, and callFailed says that nobody answered there.
	serviceAddress = regexp.MustCompile(`([a-z0-9-]+)\.([a-z0-9-]+)\.svc\b`)
	callFailed     = regexp.MustCompile(`connection refused|no endpoints|no route to host|operation not permitted|timeout|deadline exceeded|EOF`)

	provisionerName     = regexp.MustCompile(`csi|provisioner|controller`)
	kubernetesFinalizer = regexp.MustCompile(`^(?:(?:[\w.-]+\.)?kubernetes\.io/|foregroundDeletion$|orphan$)`)
	remainingResources  = regexp.MustCompile(`([a-z0-9.-]+) has \d+ resource instances`)
)

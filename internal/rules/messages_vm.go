package rules

import "regexp"

// vmRemedy is the step for an error that only its wording tells from others. Of a list, the first that matches is given.
type vmRemedy struct {
	wording *regexp.Regexp
	step    string
	kubectl []string
}

func vmRemedyFor(wording, step string, kubectl ...string) vmRemedy {
	return vmRemedy{regexp.MustCompile(`(?i)` + wording), step, kubectl}
}

var quotaRemedy = vmRemedyFor(`exceeded quota|failed quota`, "Raise the quota that is named, or free some of it.", "describe", "resourcequotas")

var vmRemedies = []vmRemedy{
	quotaRemedy,
	vmRemedyFor(`Unschedulable|nodes are available`, "Free or add what the scheduler names, or make the node group smaller."),
	vmRemedyFor(`ephemeral`, "Find what fills the launcher Pod's local storage, such as a log, or raise its limit.", "describe", "limitranges"),
	vmRemedyFor(`OOMKilled`, "Give launcher Pods more memory beside the guest's: raise additionalGuestMemoryOverheadRatio in KubeVirt's configuration."),
	vmRemedyFor(`low on resource|Preempt`, "Free resources on the VM's host, or add a host."),
	vmRemedyFor(`TaintManagerEviction`, "Find out why the VM's host keeps getting a NoExecute taint, as one that is unreachable does."),
	vmRemedyFor(`descheduler`, "Have the descheduler leave launcher Pods alone."),
	vmRemedyFor(`IOError`, "Repair the storage behind the VM's disks, or give it space."),
}

var importRemedies = []vmRemedy{
	quotaRemedy,
	vmRemedyFor(`no space left|larger than|too small|not large enough`, "Give the node group a larger disk: the image does not fit."),
	vmRemedyFor(`OOMKilled`, "Raise the importer's memory limit, under podResourceRequirements in CDI's configuration."),
	vmRemedyFor(`x509|certificate`, "Have CDI trust the certificate of the image's server, or renew that certificate."),
	vmRemedyFor(`got 5\d\d|got 429`, "The image's server is failing. Wait for it, or serve the image from a mirror."),
	vmRemedyFor(`got 4\d\d|manifest unknown|unauthorized`, "Check the image's URL, and any credentials that it needs."),
	vmRemedyFor(`no such host`, "Check the host name in the image's URL, and the management cluster's DNS."),
	vmRemedyFor(`dial tcp|timeout|connection re|unexpected EOF`, "Let Pods of the management cluster reach the image's server: check firewalls, network policies and the proxy."),
}

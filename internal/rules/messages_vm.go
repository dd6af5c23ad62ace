package rules

import "regexp"

// remedy is the step for an error that only its wording tells from others. Of a list, the first that matches is given.
type remedy struct {
	wording *regexp.Regexp
	step    string
	kubectl []string
}

func remedyFor(wording, step string, kubectl ...string) remedy {
	return remedy{regexp.MustCompile(`(?i)` + wording), step, kubectl}
}

var quotaRemedy = remedyFor(`exceeded quota|failed quota`, "Raise the quota that is named, or free some of it.", "describe", "resourcequotas")

var vmRemedies = []remedy{
	quotaRemedy,
	remedyFor(`Unschedulable|nodes are available`, "Free or add what the scheduler names, or make the node group smaller."),
	remedyFor(`ephemeral`, "Find what fills the launcher Pod's local storage, such as a log, or raise its limit.", "describe", "limitranges"),
	remedyFor(`OOMKilled`, "Give launcher Pods more memory beside the guest's: raise additionalGuestMemoryOverheadRatio in KubeVirt's configuration."),
	remedyFor(`low on resource|Preempt`, "Free resources on the VM's host, or add a host."),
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

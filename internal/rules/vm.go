package rules

import (
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

// sayCause quotes the deepest word, and adds the remedy that its wording calls for, if there is one.
func sayCause(f *Finding, ref facts.Ref, remedies ...vmRemedy) {
	switch message := strings.TrimSpace(f.Cause.Message); {
	case message == "":
		f.Say("%s gives no reason.", ref)
	case f.bare.Object == ref && f.bare.Field != "Event":
		f.Say("The %s of %s is %s.", f.bare.Field, ref, message)
	default:
		f.Say("%s: %s.", ref, message)
	}
	for _, known := range remedies {
		if known.wording.MatchString(f.Cause.Reason + ": " + f.Cause.Message) {
			command := ""
			if len(known.kubectl) > 0 {
				command = f.Kubectl(ref, known.kubectl...)
			}
			f.Next(known.step, command)
			return
		}
	}
}

func virtctl(f *Finding, vm facts.Ref, verb ...string) string {
	return f.context.Shell.Run("virtctl", vm.Namespace, append(verb, vm.Name)...)
}

var vmSaysWhy = Case[needs.Stall]{Need: needs.VMUp, Explain: func(f *Finding, stall needs.Stall) {
	sayCause(f, stall.Subject, vmRemedies...)
	if stall.Halted {
		f.Next("If nobody stopped it on purpose, start it.", virtctl(f, stall.Subject, "start"))
	}
	f.Next("Read its conditions and Events.", f.Describe(stall.Subject))
}}

var instanceSaysWhy = Case[needs.Boot]{Need: needs.InstanceUp, Explain: func(f *Finding, boot needs.Boot) {
	if f.Cause.Message == boot.Phase {
		f.Say("%s is in phase %s, and reports no error.", boot.Ref, boot.Phase)
	} else {
		sayCause(f, boot.Ref, vmRemedies...)
	}
	switch {
	case boot.Paused.IsTrue():
		f.Next("When the reason for the pause has passed, resume it.", virtctl(f, boot.Ref, "unpause", "vmi"))
	case boot.WaitsForHandler():
		f.Say("virt-handler on host %s should start it.", boot.Host)
		f.Saw(boot.Ref, "status.nodeName", boot.Host)
		offerHandlerLog(f, boot)
	case boot.WaitsForController() && f.Cause.Message == boot.Phase:
		f.Next("If its launcher Pod is missing, or runs already, read the log of virt-controller. Find it with:",
			f.Kubectl(everywhere(boot.Ref), "get", "pods", "--all-namespaces", "-l", "kubevirt.io=virt-controller"))
	}
	f.Next("Read its conditions and Events.", f.Describe(boot.Ref))
}}

func offerHandlerLog(f *Finding, boot needs.Boot) {
	if handler, found := boot.Handler.Get(); found {
		f.Next("Read the log of virt-handler on that host.", f.Kubectl(handler.Ref, "logs", handler.Ref.Name, "-c", "virt-handler", "--tail=100"))
		return
	}
	f.Next("Find virt-handler on that host, and read its log.", f.Kubectl(everywhere(boot.Ref),
		"get", "pods", "--all-namespaces", "-l", "kubevirt.io=virt-handler", "--field-selector", "spec.nodeName="+boot.Host))
}

var instanceEnded = Case[needs.Ending]{Need: needs.KeepsRunning, Explain: func(f *Finding, ending needs.Ending) {
	sayCause(f, ending.Object, vmRemedies...)
	f.Next("See what became of its instances.", f.Events(ending.VM))
}}

var diskSaysWhy = Case[facts.Disk]{Need: needs.Imported, Explain: func(f *Finding, disk facts.Disk) {
	sayCause(f, disk.Ref, importRemedies...)
	if importer := disk.Importer.OrZero(); importer.Ready {
		f.Next("See how the import is going.", f.Kubectl(importer.Ref, "logs", importer.Ref.Name, "--tail=20"))
	}
	f.Next("Read its conditions and Events.", f.Describe(disk.Ref))
}}

var importerFailed = Case[facts.Pod]{Need: needs.ImportEnds, Explain: func(f *Finding, importer facts.Pod) {
	arguments := []string{"logs", importer.Ref.Name, "--tail=50"}
	if importer.Restarts > 0 {
		f.Say("The importer has been restarted %s.", Count(importer.Restarts, "time"))
		arguments = append(arguments, "--previous")
	}
	sayCause(f, importer.Ref, importRemedies...)
	f.Next("Read the log of the attempt that failed.", f.Kubectl(importer.Ref, arguments...))
}}

var importRefused = Case[facts.Event]{Need: needs.ImportBegins, Explain: func(f *Finding, refusal facts.Event) {
	sayCause(f, refusal.About, quotaRemedy)
	f.Next("Read its Events. CDI tries again by itself.", f.Describe(refusal.About))
}}

package rules

import (
	"cmp"
	"fmt"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var storageClassMissing = Case[facts.Claim]{
	Need: needs.Bound,
	When: func(claim facts.Claim) bool { return claim.Class.IsAbsent() },
	Tell: func(f *Finding, claim facts.Claim) {
		f.Reason("StorageClassMissing")
		if claim.ClassName == "" {
			f.Say("%s names no StorageClass, and none is the default.", claim.Ref)
		} else {
			f.Say("%s names StorageClass %s, which does not exist.", claim.Ref, claim.ClassName)
		}
		f.Saw(claim.Ref, "spec.storageClassName", cmp.Or(claim.ClassName, "not set"))
		f.Next("Create the class, or make one the default. These exist:", f.Kubectl(everywhere(claim.Ref), "get", "storageclasses"))
	},
}

var claimUnbound = Case[facts.Claim]{
	Need: needs.Bound,
	Tell: func(f *Finding, claim facts.Claim) {
		f.Say("%s has no volume: %s.", claim.Ref, f.Cause.Message)
		f.Saw(claim.Ref, "spec.storageClassName", claim.ClassName)
		f.Next("See what its provisioner reports, and give that the space or repair that it needs.", f.Describe(claim.Ref))
	},
}

var objectMissing = Case[facts.Ref]{
	Need: needs.Exists,
	Tell: func(f *Finding, lacked facts.Ref) {
		f.Say("Its Pod needs %s, which does not exist.", lacked)
		f.Next(fmt.Sprintf("Create %s, or correct the chart's reference to it.", lacked.Full()), "")
	},
}

func sayPod(f *Finding, pod facts.Pod) { f.Say("%s: %s.", pod.Ref, pod.Trouble()) }

var imageMissing = Case[facts.Pod]{
	Need: needs.PodReady,
	When: facts.Pod.LacksImage,
	Tell: func(f *Finding, pod facts.Pod) {
		sayPod(f, pod)
		f.Next("Read the registry's answer in the Pod's Events.", f.Describe(pod.Ref))
		f.Next("Correct the image's name or tag, or the access to its registry.", "")
	},
}

var podDoesNotStart = Case[facts.Pod]{
	Need: needs.PodReady,
	When: func(pod facts.Pod) bool { return !pod.HasLog },
	Tell: func(f *Finding, pod facts.Pod) {
		sayPod(f, pod)
		f.Next("See why the Pod does not start.", f.Describe(pod.Ref))
	},
}

var containerFails = Case[facts.Pod]{
	Need: needs.PodReady,
	Tell: func(f *Finding, pod facts.Pod) {
		sayPod(f, pod)
		f.Next("Read the container's log.", f.Kubectl(pod.Ref, "logs", pod.Ref.Name, "-c", pod.Container, "--tail=50"))
	},
}

var jobWithoutPod = Case[facts.Job]{
	Need: needs.Completed,
	Tell: func(f *Finding, job facts.Job) { f.Next("See what became of the Job's Pods.", f.Describe(job.Ref)) },
}

func jobState(job facts.Job) string {
	switch {
	case job.Failed.IsTrue():
		return facts.Explain("failed", job.Failed.Text())
	case job.Complete.IsTrue():
		return "completed"
	case job.Refusal != "":
		return "cannot create its Pod: " + job.Refusal
	case job.CannotStart():
		return "cannot start"
	}
	return "is still running"
}

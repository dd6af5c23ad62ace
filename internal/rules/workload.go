package rules

import (
	"cmp"
	"fmt"
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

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
		if answer, survives := pod.Event.Get(); survives {
			f.Say("%s: %s: %s.", pod.Ref, pod.Reason, answer.Message)
			f.Saw(pod.Ref, "Event", answer.Message)
		} else {
			sayPod(f, pod)
			f.Next("Read the registry's answer in the Pod's Events.", f.Describe(pod.Ref))
		}
		for _, secret := range pod.LacksPullSecrets {
			f.Say("Its pull Secret %s does not exist.", secret.Name)
			f.Saw(secret, "", "does not exist")
			f.Next(fmt.Sprintf("If the registry needs a login, create %s, or correct imagePullSecrets.", secret.Full()), "")
		}
		f.Next("Correct the image's name or tag, or the access to its registry.", "")
	},
}

var podOfOldRevision = Case[facts.Pod]{
	Need: needs.PodReady,
	When: func(pod facts.Pod) bool { return pod.OldRevision != "" },
	Tell: func(f *Finding, pod facts.Pod) {
		f.Reason("PodOutdated")
		f.Say("%s is of an older revision, and a StatefulSet never replaces a Pod that is not ready (%s).", pod.Ref, pod.Reason)
		f.Saw(pod.Ref, "metadata.labels[controller-revision-hash]", pod.OldRevision)
		f.Next("Delete the Pod. It comes back from the new revision, and its volumes stay.", f.Delete(pod.Ref))
	},
}

var volumeAttachedElsewhere = Case[facts.Pod]{
	Need: needs.PodReady,
	When: func(pod facts.Pod) bool { return len(pod.HeldVolumes) > 0 },
	Tell: func(f *Finding, pod facts.Pod) {
		f.Reason("VolumeAttachedElsewhere")
		f.Say("%s cannot have the volume of claim %s, which another Node holds: %s.", pod.Ref, strings.Join(pod.HeldVolumes, " or "), pod.Message)
		if pod.Workload.Kind != "Deployment" {
			f.Next("See which Node holds it. If that Node is dead, make sure that it is off, and then delete the Node.", f.Kubectl(everywhere(pod.Ref), "get", "volumeattachments"))
			return
		}
		f.Next("A rolling update keeps the old Pod, and so the volume, until the new one is ready. Switch to Recreate, here and in the chart. "+
			"That stops the old Pod first, so there is a short outage.", f.Patch(pod.Workload, recreate))
	},
}

const recreate = `{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}`

var nodeDown = Case[facts.Pod]{
	Need: needs.NodeUp,
	Tell: func(f *Finding, pod facts.Pod) {
		node := facts.Ref{Site: pod.Ref.Site, Kind: "Node", Name: pod.Node}
		f.Say("%s is on %s, which is down: %s.", pod.Ref, node, pod.DeadNode.Text())
		f.Next("Bring the Node back.", f.Describe(node))
		f.Next("If it is gone for good, make sure that it is off, and delete the Node. That frees its Pods and their volumes.", "")
	},
}

var podUnschedulable = Case[facts.Pod]{
	Need: needs.PodReady,
	When: facts.Pod.Unschedulable,
	Tell: func(f *Finding, pod facts.Pod) {
		f.Say("No Node can take %s: %s.", pod.Ref, pod.Message)
		if !pod.Predecessor.IsZero() {
			f.Say("The rolling update keeps the old %s until the new one is ready.", pod.Predecessor)
			f.Next("If the old Pod is what stands in the way, let it go first: set maxUnavailable to 1, or the strategy to Recreate, here and in the chart. "+
				"With one replica, that is a short outage.", f.Patch(pod.Workload, `{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}`))
		}
		f.Next("Free or add what the scheduler names, or ask for less. This shows what the Pod asks for:", f.Describe(pod.Ref))
	},
}

var podHeldByFinalizer = Case[facts.Pod]{
	Need: needs.PodReady,
	When: func(pod facts.Pod) bool { return len(pod.Finalizers) > 0 },
	Tell: func(f *Finding, pod facts.Pod) {
		finalizers := strings.Join(pod.Finalizers, ", ")
		f.Say("%s was deleted, and has not gone. It still has finalizer %s.", pod.Ref, finalizers)
		f.Saw(pod.Ref, "metadata.finalizers", finalizers)
		f.Next("Mend or start the controller that owns the finalizer. Removing it by hand skips that controller's clean-up.", f.Describe(pod.Ref))
	},
}

var readinessGateClosed = Case[facts.Pod]{
	Need: needs.PodReady,
	When: func(pod facts.Pod) bool { return pod.Gate.Type != "" },
	Tell: func(f *Finding, pod facts.Pod) {
		f.Reason("ReadinessGatesNotReady")
		f.Say("The containers of %s are ready, and its readiness gate %s is not: %s.", pod.Ref, pod.Gate.Type, cmp.Or(pod.Gate.Text(), pod.Gate.Status, "nothing has set it"))
		f.Saw(pod.Ref, pod.Gate.Field(), pod.Gate.Text())
		f.Next("See to the controller that sets the gate, such as a load balancer's, and to what it checks.", f.Describe(pod.Ref))
	},
}

var podDoesNotStart = Case[facts.Pod]{
	Need: needs.PodReady,
	When: func(pod facts.Pod) bool { return !pod.HasLog },
	Tell: func(f *Finding, pod facts.Pod) {
		sayPod(f, pod)
		f.Next("See why the Pod does not start.", f.Describe(pod.Ref))
		if pod.StoppedByNode() {
			node := facts.Ref{Site: pod.Ref.Site, Kind: "Node", Name: pod.Node}
			f.Say("It is on %s.", node)
			f.Next("See what its Node lacks.", f.Describe(node))
		}
	},
}

var containerFails = Case[facts.Pod]{
	Need: needs.PodReady,
	Tell: func(f *Finding, pod facts.Pod) {
		sayPod(f, pod)
		log := []string{"logs", pod.Ref.Name, "-c", pod.Container, "--tail=50"}
		if pod.Restarts > 0 && pod.Reason != "CrashLoopBackOff" && pod.LastExit.Container == pod.Container {
			log = append(log, "--previous")
		}
		f.Next("Read the container's log.", f.Kubectl(pod.Ref, log...))
		if probe, fails := pod.Event.Get(); fails {
			f.Say("%s.", probe.Message)
			if probe.Fatal {
				f.Say("The kubelet restarts the container for that.")
			}
			f.Next("Check that the probe asks the port and path that the container serves, and gives it time to start.", "")
		}
		if pod.LastExit.Reason == "OOMKilled" {
			f.Next("It ran out of memory. Raise its limit, or find what it spends the memory on.", "")
		}
	},
}

var podsRefused = Case[facts.Event]{
	Need: needs.Unwarned,
	When: func(event facts.Event) bool { return event.Reason == "FailedCreate" },
	Tell: func(f *Finding, event facts.Event) {
		f.Reason("PodsRefused")
		f.Say("Its Pods are refused: %s.", event.Message)
		switch namespace := event.About.Namespace; event.RefusedBy {
		case facts.ByQuota:
			f.Next("Raise the quota, or ask for less. This shows what is used:", f.Kubectl(event.About, "describe", "resourcequotas"))
		case facts.ByPodSecurity:
			f.Next("Drop what the message lists from the Pod. If it needs that, raise the namespace's pod-security.kubernetes.io/enforce label, which is now:",
				f.Kubectl(everywhere(event.About), "get", "namespace", namespace, "--show-labels"))
		case facts.ByLimitRange:
			f.Next("Keep what it asks for within the namespace's LimitRange, or widen that. It is now:", f.Kubectl(event.About, "describe", "limitranges"))
		case facts.ByMissingAccount:
			f.Next("Have the chart create that ServiceAccount, or correct serviceAccountName. These exist:", f.Kubectl(event.About, "get", "serviceaccounts"))
		case facts.ByMissingPriorityClass:
			f.Next("Create that PriorityClass, or correct priorityClassName. These exist:", f.Kubectl(everywhere(event.About), "get", "priorityclasses"))
		default:
			f.Next("Provide what the message names, or change the rule that refuses the Pods.", "")
		}
	},
}

var onlyAnEventTells = Case[facts.Event]{
	Need: needs.Unwarned,
	Tell: func(f *Finding, event facts.Event) {
		f.Say("%s reported: %s.", event.About, facts.Explain(event.Reason, event.Message))
		f.Next("Mend what that names. These are all its Events:", f.Events(event.About))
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
	case job.CannotStart():
		return "cannot start"
	}
	return "is still running"
}

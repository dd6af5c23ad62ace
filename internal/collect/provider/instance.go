package provider

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

const handlerLabel = "kubevirt.io=virt-handler"

func (t *Reader) readInstance(namespace, name string) *kubevirtObject {
	ofCluster := clusterv1.ClusterNameLabel + "=" + t.Facts.ClusterRef.Name
	query := source.Query{Kind: source.VirtualMachineInstance, Namespace: namespace, Labels: ofCluster}
	listed, _ := read.ListWhole[kubevirtObject](t.Management, query)
	return facts.Find(listed, func(instance *kubevirtObject) bool { return instance.Metadata.Name == name }).Or(&kubevirtObject{})
}

func (m *virtualMachine) readLaunchers() {
	m.launchers = facts.Filter(kube.EveryPodOf(m.Management, m.instanceRef), func(pod facts.Pod) bool {
		return pod.Problem != nil
	})
}

// awaitsHandOver reports whether virt-controller has yet to hand the instance to a host, and nothing says why.
func (m *virtualMachine) awaitsHandOver() bool {
	isEarly := m.instance.exists() && slices.Contains([]string{"", "Pending", "Scheduling"}, m.instance.Status.Phase)
	return isEarly && !m.instance.condition("PodScheduled").IsFalse() && !m.instance.condition("Synchronized").IsFalse()
}

// awaitsHandler reports whether the instance's Pod is up, and only the host's virt-handler is left to act.
func (m *virtualMachine) awaitsHandler() bool {
	return m.instance.Status.Phase == "Scheduled" && m.instance.Status.NodeName != ""
}

// readHandler finds the agent that starts guests on the instance's host, in whichever namespace KubeVirt is.
func (m *virtualMachine) readHandler() {
	if !m.awaitsHandler() {
		return
	}
	handlers, _ := read.ListWhole[corev1.Pod](m.Management, source.Query{Kind: source.Pod, Labels: handlerLabel})
	if at := slices.IndexFunc(handlers, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == m.instance.Status.NodeName }); at >= 0 {
		ref := read.RefOf(source.Pod, &handlers[at].ObjectMeta)
		m.handler = findPod(m.Management, ref.Namespace, func(pod *kube.Pod) bool { return pod.Ref == ref }).OrZero()
	}
}

// findPod returns a wanted Pod that is in trouble, or else one that is ready.
func findPod(api read.API, namespace string, wanted func(*kube.Pod) bool) facts.Fact[facts.Pod] {
	return facts.Then(kube.FindPods(api, namespace, wanted), func(pods facts.Pods) facts.Fact[facts.Pod] {
		return facts.First(append(facts.Filter(pods, func(pod facts.Pod) bool { return pod.Problem != nil }), pods...))
	})
}

// isFailing tells a Pod that has an error to show from one that is only starting.
func isFailing(pod facts.Pod) bool { return !pod.Ready && pod.Problem.WorstRank() > facts.Starting }

// instanceStall is for an instance that does not run.
func (m *virtualMachine) instanceStall() facts.Stall {
	instance, ref, phase := m.instance, m.instanceRef, m.instance.Status.Phase
	ready, paused := instance.condition("Ready"), instance.condition("Paused")
	scheduled, synchronized := instance.condition("PodScheduled"), instance.condition("Synchronized")
	stall := facts.Stall{Ref: ref, Faulty: true, Since: instance.created()}
	if phase == "Running" {
		stall.Since = facts.Latest(stall.Since, ready.Since)
	}
	evidence := facts.Evidence{
		Field: "status.phase", Message: cmp.Or(phase, "not set"), Label: "Instance" + cmp.Or(phase, "Pending"),
	}
	// Only a Warning about this very instance counts, and only before it ran.
	warning, isWarned := kube.Last(m.events, func(e facts.Event) bool {
		return e.IsAbout(ref) && isInstanceError(e) && !e.At.Before(facts.Latest(instance.created(), ready.Since))
	}).Get()
	switch {
	case paused.IsTrue():
		evidence, stall.Since = paused.Evidence(ref), cmp.Or(paused.Since, stall.Since)
	case scheduled.IsFalse() && stallOfReason(scheduled.Reason).Step == facts.AtHost:
		stall.Step, evidence = facts.AtHost, scheduled.Evidence(ref)
	case synchronized.IsFalse():
		evidence = synchronized.Evidence(ref)
		// virt-handler's reason is a sentence.
		if strings.Contains(evidence.Reason, " ") {
			evidence.Label = "SyncFailed"
		}
	case isWarned:
		evidence = warning.Evidence()
	case phase == "Running":
		evidence, stall.Faulty = ready.Evidence(ref), false
	default:
		stall.Faulty = false
	}
	stall.Problem = m.instanceProblem(evidence)

	pods := facts.Filter(m.launchers, func(pod facts.Pod) bool { return !pod.Created.Before(instance.created()) })
	if !m.handler.Ready {
		pods = append(pods, m.handler)
	}
	for _, pod := range pods {
		// The scheduler's refusal is on the instance already. Only a claim lies deeper.
		if isFailing(pod) && (!pod.Unschedulable() || len(pod.Problem.Causes) > 0) {
			stall.Faulty = true
			stall.Problem.AddCause(pod.Problem)
		}
	}
	// It may have waited long at an earlier step, which is over.
	if !stall.Faulty {
		for _, transition := range instance.Status.Transitions {
			stall.Since = facts.Latest(stall.Since, transition.At.Time)
		}
		for _, pod := range pods {
			stall.Since = facts.Latest(stall.Since, pod.Problem.Began())
		}
	}
	return stall
}

func (m *virtualMachine) instanceProblem(evidence facts.Evidence) *facts.Problem {
	ref, host, anywhere := m.instanceRef, m.instance.Status.NodeName, facts.Ref{ClusterID: facts.Management}
	p := quoted(ref, evidence, vmRemedies...)
	isSilent := evidence.Message == m.instance.Status.Phase
	if isSilent {
		p.Summary = fmt.Sprintf("%s is in phase %s, and reports no error.", ref, evidence.Message)
	}
	switch {
	case m.instance.condition("Paused").IsTrue():
		addVirtctl(p, "When the reason for the pause has passed, resume it.", ref, "unpause", "vmi")
	case m.awaitsHandler():
		p.Say("virt-handler on host %s should start it.", host)
		p.QuoteField("status.nodeName", host)
		if pod := m.handler.Ref; !pod.IsZero() {
			p.StepAt(pod, "Read the log of virt-handler on that host.", "logs", pod.Name, "-c", "virt-handler", "--tail=100")
		} else {
			p.StepAt(anywhere, "Find virt-handler on that host, and read its log.",
				"get", "pods", "--all-namespaces", "-l", handlerLabel, "--field-selector", "spec.nodeName="+host)
		}
	case m.awaitsHandOver() && isSilent:
		p.StepAt(anywhere, "If its launcher Pod is missing, or runs already, read the log of virt-controller. Find it with:",
			"get", "pods", "--all-namespaces", "-l", virtController.Labels)
	}
	p.StepDescribe(ref)
	return p
}

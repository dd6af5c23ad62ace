package kube

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func containersOf(status *corev1.PodStatus) []corev1.ContainerStatus {
	return slices.Concat(status.InitContainerStatuses, status.ContainerStatuses)
}

func containersAreReady(pod *corev1.Pod) bool {
	statuses := pod.Status.ContainerStatuses
	return len(statuses) > 0 && !slices.ContainsFunc(statuses, func(c corev1.ContainerStatus) bool { return !c.Ready })
}

// failingContainer returns the container that is worst off, since the others are often only unready for want of it.
func (c *context) failingContainer(pod *corev1.Pod) (worst corev1.ContainerStatus, found bool) {
	for _, container := range containersOf(&pod.Status) {
		ended := container.State.Terminated
		if container.Ready && !crashLoops(container, c.now()) || ended != nil && ended.ExitCode == 0 {
			continue
		}
		if container.Name == c.container && containerRank(container) > 0 {
			return container, true
		}
		if !found || containerRank(container) > containerRank(worst) {
			worst, found = container, true
		}
	}
	return worst, found
}

// containerRank orders the containers of one Pod. The higher it is, the better it explains the others.
func containerRank(container corev1.ContainerStatus) int {
	waiting, failure := container.State.Waiting, lastFailure(container)
	switch {
	case waiting != nil && permanentReasons[waiting.Reason]:
		return 6
	case waiting != nil && waiting.Reason == reasonInitializing:
		return 0
	case container.State.Running != nil && failure == nil:
		return 1
	case container.State.Running != nil:
		return 3
	case failure != nil && failure.Reason == facts.ReasonOOMKilled:
		return 5
	case waiting != nil && waiting.Reason == reasonCreating:
		return 2
	}
	return 4
}

func lastFailure(container corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	if ended := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated); ended != nil && ended.ExitCode != 0 {
		return ended
	}
	return nil
}

func exitOf(container string, ended *corev1.ContainerStateTerminated) facts.Exit {
	return facts.Exit{
		Container: container, Reason: ended.Reason, Message: ended.Message,
		Code: int(ended.ExitCode), At: ended.FinishedAt.Time,
	}
}

func explainContainer(p *problem, pod *corev1.Pod, container corev1.ContainerStatus) {
	waiting := container.State.Waiting
	hasRun := waiting == nil || container.LastTerminationState.Terminated != nil && !permanentReasons[waiting.Reason]
	if hasRun {
		explainRun(p, pod, container)
		return
	}
	p.Reason = waiting.Reason
	if p.Permanent = permanentReasons[waiting.Reason]; p.Permanent {
		p.Rank = facts.CannotRun
	}
	if p.LacksImage() {
		explainImage(p, pod, container)
		return
	}
	// An init container that waits for its volumes says no more than this.
	if waiting.Reason == reasonInitializing {
		p.Reason = reasonCreating
	}
	explainNotStarted(p, pod, waiting.Message, container.Name)
}

func explainImage(p *problem, pod *corev1.Pod, container corev1.ContainerStatus) {
	waiting := container.State.Waiting
	answer, isAnswered := p.podWarning(pod, container.Name, saysWhyPullFailed)
	if isAnswered {
		p.Quote(p.status(waiting.Reason, waiting.Message))
		p.Say("%s: %s: %s.", p.ref, waiting.Reason, answer.Message)
		p.QuoteField("Event", answer.Message)
	} else {
		p.sayStatus(waiting.Reason, waiting.Message)
		p.Step("Read the registry's answer in the Pod's Events.", p.ref.Describe()...)
	}
	if !unknownImage.MatchString(waiting.Message + answer.Message) {
		for _, secret := range p.missingPullSecrets(pod) {
			p.Say("Its pull Secret %s does not exist.", secret.Name)
			p.Quote(facts.NotFoundEvidence(secret))
			p.Step(fmt.Sprintf("If the registry needs a login, create %s, or correct imagePullSecrets.", secret.Full()))
		}
	}
	p.Step("Correct the image's name or tag, or the access to its registry.")
}

// explainRun is for a container that has run, and so has a log.
func explainRun(p *problem, pod *corev1.Pod, container corev1.ContainerStatus) {
	exit, isLooping := recentExit(container, p.now()), crashLoops(container, p.now())
	reason, message := describeRun(pod, container, exit)
	p.Reason, p.InInit = reason, podCondition(&pod.Status, corev1.PodInitialized).IsFalse()
	if exit != nil {
		p.Rank = facts.Crashing
	}
	if isLooping {
		p.Since = facts.Earliest(p.Since, crashingSince(container, pod.CreationTimestamp.Time, p.now()))
	}
	probe, probeFails := p.podWarning(pod, container.Name, saysProbeFailed)
	if probeFails {
		probe.Message = p.quotable(pod, probe.Message)
		p.Rank = facts.Crashing
	}
	if probeFails && !isLooping && exit == nil {
		p.Reason = probe.Reason
		p.Quote(probe.Evidence())
	}
	p.sayStatus(reason, message)
	if isLooping && container.RestartCount > 1 {
		p.Say("It has been restarted %d times.", container.RestartCount)
	}

	log := []string{"logs", p.ref.Name, "-c", container.Name, "--tail=50"}
	if exit != nil && container.State.Running != nil {
		log = append(log, "--previous")
	}
	p.Step("Read the container's log.", log...)
	if probeFails {
		p.Say("%s.", probe.Message)
		p.Quote(probe.Evidence())
		if probe.Fatal {
			p.Say("The kubelet restarts the container for that.")
		}
		p.Step("Check that the probe asks the port and path that the container serves, and gives it time to start.")
	}
	if exit != nil && exit.Reason == facts.ReasonOOMKilled {
		p.Reason, p.Rank = exit.Reason, facts.CannotRun
		p.Step("It ran out of memory. Raise its limit, or find what it spends the memory on.")
	}
}

// recentExit returns how a container last ended, or nil if it has not, or has run for long since.
func recentExit(container corev1.ContainerStatus, now time.Time) *corev1.ContainerStateTerminated {
	if running := container.State.Running; running != nil && now.Sub(running.StartedAt.Time) > BackOffReset {
		return nil
	}
	return cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
}

func describeRun(
	pod *corev1.Pod, container corev1.ContainerStatus, exit *corev1.ContainerStateTerminated,
) (reason, message string) {
	if exit != nil {
		message = exitOf(container.Name, exit).Text()
	}
	switch state := container.State; {
	case state.Waiting != nil:
		return state.Waiting.Reason, message
	case state.Terminated != nil:
		return cmp.Or(state.Terminated.Reason, "Error"), message
	case container.Ready:
		return facts.ReasonCrashLoop, message + ", and is now between two crashes"
	// An init container that still runs after the Pod is initialized is a sidecar.
	case podCondition(&pod.Status, corev1.PodInitialized).IsFalse():
		return "Init", fmt.Sprintf("init container %s has not finished", container.Name)
	case exit != nil:
		return reasonNotReady, fmt.Sprintf("container %s runs but is not ready; before that, %s", container.Name, message)
	}
	return reasonNotReady, fmt.Sprintf("container %s runs but is not ready", container.Name)
}

// quotable returns a probe's message, without the container's own output unless every secret that the container
// was given can be masked in it. The Pod is nil if it is gone.
func (c *context) quotable(pod *corev1.Pod, message string) string {
	lead, hasOutput := cutProbeOutput(message)
	if !hasOutput || c.api.Session.MayQuote() && (pod == nil || c.maskEnvironment(pod)) {
		return message
	}
	return lead + " (its output is withheld, since it may hold a secret that could not be read)"
}

// maskEnvironment tells the scrubber of the Secrets that a Pod uses, and reports whether they could all be read.
func (c *context) maskEnvironment(pod *corev1.Pod) bool {
	for _, used := range c.referencesOf(&pod.Spec) {
		if used.Kind != source.Secret.Name {
			continue
		}
		secret := read.Get[corev1.Secret](c.api, used.Ref)
		if secret.IsUnknown() {
			return false
		}
		for _, value := range ptr.Deref(secret.OrZero(), corev1.Secret{}).Data {
			c.api.Session.Scrubber.AddGenerated(string(value))
		}
	}
	return true
}

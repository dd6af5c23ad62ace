package workload

import (
	"cmp"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"

	corev1 "k8s.io/api/core/v1"
)

// explain blames the container that is worst off, since the others are often only unready for want of it.
func (p *Pod) explain(status corev1.PodStatus) {
	// An init container that still runs after that is a sidecar.
	initialized := slices.ContainsFunc(status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodInitialized && c.Status == corev1.ConditionTrue
	})
	p.Reason, p.Message = cmp.Or(status.Reason, string(status.Phase)), status.Message
	worst := -1
	for i, container := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
		isInit := i < len(status.InitContainerStatuses) && !initialized
		reason, message := containerTrouble(container, isInit)
		if reason == "" || plight(container) <= worst {
			continue
		}
		worst, p.Reason, p.Message = plight(container), reason, message
		p.Container, p.InInit, p.CannotStart = container.Name, isInit, podReasonsThatStay[reason]
		p.HasLog = container.State.Waiting == nil || container.LastTerminationState.Terminated != nil && !p.CannotStart
		if ended := lastFailure(container); ended != nil {
			p.LastExit = exitOf(container.Name, ended)
		}
	}
}

// plight ranks a container that is not ready.
func plight(container corev1.ContainerStatus) int {
	waiting, failure := container.State.Waiting, lastFailure(container)
	switch {
	case waiting != nil && podReasonsThatStay[waiting.Reason]:
		return 6
	case waiting != nil && waiting.Reason == reasonInitializing:
		return 0
	case container.State.Running != nil && failure == nil:
		return 1
	case container.State.Running != nil:
		return 3
	case failure != nil && failure.Reason == "OOMKilled":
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

func containerTrouble(container corev1.ContainerStatus, isInit bool) (reason, message string) {
	switch state := container.State; {
	case container.Ready:
	case state.Waiting != nil && container.LastTerminationState.Terminated != nil && !podReasonsThatStay[state.Waiting.Reason]:
		return state.Waiting.Reason, exitOf(container.Name, container.LastTerminationState.Terminated).Text()
	case state.Waiting != nil && state.Waiting.Reason == reasonInitializing && isInit:
		return reasonCreating, ""
	case state.Waiting != nil:
		return state.Waiting.Reason, state.Waiting.Message
	case state.Terminated != nil && state.Terminated.ExitCode != 0:
		return cmp.Or(state.Terminated.Reason, "Error"), exitOf(container.Name, state.Terminated).Text()
	case state.Running != nil && isInit:
		return "Init", fmt.Sprintf("init container %s has not finished", container.Name)
	case state.Running != nil:
		message = fmt.Sprintf("container %s runs but is not ready", container.Name)
		if last := container.LastTerminationState.Terminated; last != nil && last.ExitCode != 0 {
			message += "; before that, " + exitOf(container.Name, last).Text()
		}
		return reasonNotReady, message
	}
	return "", ""
}

func exitOf(container string, ended *corev1.ContainerStateTerminated) facts.Exit {
	return facts.Exit{Container: container, Reason: ended.Reason, Message: ended.Message, Code: int(ended.ExitCode), At: ended.FinishedAt.Time}
}

func (p *Pod) noteRuns(status corev1.PodStatus) {
	for _, container := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
		p.Restarts += int(container.RestartCount)
		if running := container.State.Running; running != nil {
			p.started = facts.Earliest(p.started, running.StartedAt.Time)
		}
		if ended := lastFailure(container); ended != nil && !ended.FinishedAt.Time.Before(p.LastExit.At) {
			p.LastExit = exitOf(container.Name, ended)
		}
	}
}

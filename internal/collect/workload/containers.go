package workload

import (
	"cmp"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"

	corev1 "k8s.io/api/core/v1"
)

func (p *Pod) explain(status corev1.PodStatus) {
	for i, container := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
		isInit := i < len(status.InitContainerStatuses)
		if p.Reason, p.Message = containerTrouble(container, isInit); p.Reason != "" {
			p.Container, p.InInit, p.CannotStart = container.Name, isInit, podReasonsThatStay[p.Reason]
			p.HasLog = container.State.Waiting == nil || container.LastTerminationState.Terminated != nil && !p.CannotStart
			return
		}
	}
	p.Reason, p.Message = cmp.Or(status.Reason, string(status.Phase)), status.Message
}

func containerTrouble(container corev1.ContainerStatus, isInit bool) (reason, message string) {
	switch state := container.State; {
	case container.Ready:
	case state.Waiting != nil && container.LastTerminationState.Terminated != nil && !podReasonsThatStay[state.Waiting.Reason]:
		return state.Waiting.Reason, exitOf(container.Name, container.LastTerminationState.Terminated).Text()
	case state.Waiting != nil && state.Waiting.Reason == "PodInitializing" && isInit:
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

func (p *Pod) countRestarts(status corev1.PodStatus) {
	for _, container := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
		p.Restarts += int(container.RestartCount)
		ended := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
		if ended != nil && ended.ExitCode != 0 && !ended.FinishedAt.Time.Before(p.LastExit.At) {
			p.LastExit = exitOf(container.Name, ended)
		}
	}
}

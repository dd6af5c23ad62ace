package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func (p *Pod) explain(status corev1.PodStatus) {
	for i, container := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
		isInit := i < len(status.InitContainerStatuses)
		if p.Reason, p.Message = containerTrouble(container, isInit); p.Reason != "" {
			p.Container, p.InInit, p.CannotStart = container.Name, isInit, podReasonsThatStay[p.Reason]
			return
		}
	}
	p.Reason, p.Message = cmp.Or(status.Reason, string(status.Phase)), status.Message
}

func containerTrouble(container corev1.ContainerStatus, isInit bool) (reason, message string) {
	exit := func(t *corev1.ContainerStateTerminated) string {
		return fmt.Sprintf("container %s exited with code %d", container.Name, t.ExitCode)
	}
	switch state := container.State; {
	case container.Ready:
	case state.Waiting != nil && container.LastTerminationState.Terminated != nil && !podReasonsThatStay[state.Waiting.Reason]:
		last := container.LastTerminationState.Terminated
		return state.Waiting.Reason, strings.TrimSuffix(fmt.Sprintf("%s (%s)", exit(last), last.Reason), " ()")
	case state.Waiting != nil && state.Waiting.Reason == "PodInitializing" && isInit:
		return reasonCreating, ""
	case state.Waiting != nil:
		return state.Waiting.Reason, state.Waiting.Message
	case state.Terminated != nil && state.Terminated.ExitCode != 0:
		return cmp.Or(state.Terminated.Reason, "Error"), exit(state.Terminated)
	case state.Running != nil && isInit:
		return "Init", fmt.Sprintf("init container %s has not finished", container.Name)
	case state.Running != nil:
		return "NotReady", fmt.Sprintf("container %s runs but is not ready", container.Name)
	}
	return "", ""
}

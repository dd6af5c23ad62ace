package kube

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
)

// The kubelet doubles its pause after each crash, from 10 seconds up to longestBackOff.
const (
	// BackOffReset is how long a container must run for the kubelet to forget its crashes.
	BackOffReset   = 10 * time.Minute
	longestBackOff = 5 * time.Minute
	// quickRestarts is how many restarts come before the longest pause.
	quickRestarts = 5
)

// crashLoops is the one definition of a crash loop. It also holds between two crashes, while the container runs.
// The restart count alone proves nothing, since it never goes down.
func crashLoops(container corev1.ContainerStatus, now time.Time) bool {
	if waiting := container.State.Waiting; waiting != nil {
		return waiting.Reason == facts.ReasonCrashLoop
	}
	last, running := container.LastTerminationState.Terminated, container.State.Running
	// Unknown is how a container ends when its host restarts.
	if last == nil || last.Reason == "Unknown" || container.RestartCount <= quickRestarts {
		return false
	}
	if ended := container.State.Terminated; ended != nil {
		return ended.StartedAt.Sub(last.FinishedAt.Time) >= time.Minute
	}
	// The kubelet pauses only for a container that keeps ending. One that has well outlasted its last run has recovered.
	const margin = 3 * time.Minute
	trial := min(BackOffReset, 2*last.FinishedAt.Sub(last.StartedAt.Time)+margin)
	return running != nil && running.StartedAt.Sub(last.FinishedAt.Time) >= time.Minute &&
		now.Sub(running.StartedAt.Time) < trial
}

// crashingSince dates a crash loop, which no condition does, since each run resets them. It is the least time that
// the kubelet needs for so many restarts. It is zero while the pause is still short: most restarts are then old ones.
func crashingSince(container corev1.ContainerStatus, created, now time.Time) time.Time {
	pause := longestBackOff
	if waiting := container.State.Waiting; waiting != nil {
		pause = cmp.Or(backOffIn(waiting.Message), pause)
	} else if running := container.State.Running; running != nil {
		pause = running.StartedAt.Sub(container.LastTerminationState.Terminated.FinishedAt.Time)
	}
	if pause < longestBackOff/2 || container.RestartCount <= quickRestarts {
		return time.Time{}
	}
	return facts.Latest(created, now.Add(-time.Duration(container.RestartCount-quickRestarts)*longestBackOff))
}

package kube

import (
	"cmp"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func (p *Pod) revision() string {
	return cmp.Or(p.Labels[appsv1.ControllerRevisionHashLabelKey], p.Labels[appsv1.DefaultDeploymentUniqueLabelKey])
}

// decodeWorkload returns nil for any other kind.
func decodeWorkload(kind source.Kind, raw []byte) (*workload, error) {
	switch kind {
	case source.Deployment:
		return read.Decoder(deploymentAsWorkload)(raw)
	case source.StatefulSet:
		return read.Decoder(statefulSetAsWorkload)(raw)
	case source.DaemonSet:
		return read.Decoder(daemonSetAsWorkload)(raw)
	}
	return nil, nil
}

// PassesWait reports whether Helm lets a workload through that kstatus does not. Helm 4 does so only for a paused one.
func PassesWait(kind source.Kind, raw []byte, isHelm3 bool) bool {
	w, _ := decodeWorkload(kind, raw)
	if w == nil || w.paused || !isHelm3 {
		return w != nil && w.paused
	}
	// Only Pods of the new revision count, so any that is not updated is taken to be among the ready ones.
	hasEnough := w.updated >= w.wanted && int(w.ready-(w.existing-w.updated)) >= int(w.wanted)-w.maxUnavailable
	return w.replacesOnDelete || kind != source.StatefulSet && w.observed && hasEnough
}

// RolloutOf says how a workload's rollout goes, or how its last one went. It is zero for any other kind.
func RolloutOf(api read.API, ref facts.Ref, raw []byte) facts.Rollout {
	w, _ := decodeWorkload(read.KindOf(ref), raw)
	if w == nil {
		return facts.Rollout{}
	}
	pods := podsOf(api, ref, w.selector)
	for at, pod := range pods {
		if w.isComplete() && wasHeldUp(api, pod) {
			unhindered := *pod
			unhindered.Created, pods[at] = pod.started, &unhindered
		}
	}
	rollout := w.rollout(pods)
	isLate := func(since time.Time) bool { return api.Session.Now.Sub(since) > 2*rollout.Slowest+15*time.Second }
	rollout.Sound = rollout.Started > 0 && !isLate(rollout.LastStep) && !slices.ContainsFunc(pods, func(pod *Pod) bool {
		return !pod.Ready && (pod.Restarts > 0 || isLate(pod.Created))
	})
	return rollout
}

// wasHeldUp reports whether a fault delayed a Pod's start. That time says nothing of the next rollout.
func wasHeldUp(api read.API, pod *Pod) bool {
	// A sound start may have a brief Warning. Events expire, so one that takes very long needs none.
	const blip, longestPull = time.Minute, 30 * time.Minute
	waited := pod.started.Sub(pod.Created)
	return waited > longestPull || waited > 0 && slices.ContainsFunc(EventsOf(api, pod.Ref), func(event facts.Event) bool {
		failed, age := stageFailed(event), event.At.Sub(pod.Created)
		return event.Warning && age >= 0 && (failed >= pulling || failed != noStage && age > blip)
	})
}

func (w *workload) rollout(pods []*Pod) facts.Rollout {
	rollout := facts.Rollout{UnderWay: w.isRollingOut(), Wanted: int(w.wanted), Deadline: w.deadline}
	if len(pods) == 0 {
		return rollout
	}
	newest := slices.MaxFunc(pods, func(a, b *Pod) int { return a.Created.Compare(b.Created) })
	revision := cmp.Or(w.revision, newest.revision())
	for _, pod := range pods {
		if pod.revision() != revision || pod.Restarts > 0 {
			continue
		}
		rollout.Began = facts.Earliest(rollout.Began, pod.Created)
		rollout.LastStep = facts.Latest(rollout.LastStep, pod.Created, pod.ReadySince)
		if pod.Ready {
			rollout.Started++
			rollout.Slowest = max(rollout.Slowest, pod.ReadySince.Sub(pod.Created)+w.minReady)
		}
	}
	return rollout
}

// isOverdue reports whether a rollout has stood still for too long. The least deadline is a Deployment's default.
func (w *workload) isOverdue(pods []*Pod, now time.Time) bool {
	const defaultDeadline = 10 * time.Minute
	rollout := w.rollout(pods)
	moved := facts.Latest(rollout.LastStep, read.LastWritten(w.meta))
	for _, pod := range pods {
		moved = facts.Latest(moved, pod.Created)
	}
	return now.Sub(moved) > max(defaultDeadline, w.deadline, 2*rollout.Slowest)
}

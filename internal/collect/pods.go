package collect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// pod is a facts.Pod with what ties it to its workload.
type pod struct {
	facts.Pod
	labels               map[string]string
	ownerKind, ownerName string
	finished             bool
	// needs are the Secrets and ConfigMaps without which it cannot start, kept while it waits to.
	needs []facts.Ref
}

// reasonCreating is all that a Pod says while the kubelet fails to mount a volume. The cause is in an Event.
const reasonCreating = "ContainerCreating"

func podsIn(p place, namespace string) facts.Fact[[]pod] {
	return list(p, source.Query{Kind: source.Pod, Namespace: namespace}, func(object *corev1.Pod) pod { return reducePod(p, object) })
}

func reducePod(p place, object *corev1.Pod) pod {
	reduced := pod{
		Pod:      facts.Pod{Ref: p.ref(source.Pod, object.Namespace, object.Name), Created: object.CreationTimestamp.Time},
		labels:   object.Labels,
		finished: object.Status.Phase == corev1.PodSucceeded || object.DeletionTimestamp != nil,
	}
	if len(object.OwnerReferences) > 0 {
		reduced.ownerKind, reduced.ownerName = object.OwnerReferences[0].Kind, object.OwnerReferences[0].Name
	}
	for _, condition := range object.Status.Conditions {
		switch {
		case condition.Type == corev1.PodReady:
			reduced.Ready = condition.Status == corev1.ConditionTrue
			reduced.UnreadySince = condition.LastTransitionTime.Time
		case condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse:
			reduced.Reason, reduced.Message = condition.Reason, condition.Message
		}
	}
	if reduced.Ready || reduced.finished || reduced.Reason != "" {
		return reduced
	}
	reduced.explain(object.Status)
	if object.Status.Phase == corev1.PodPending {
		reduced.needs = needsOf(p, object)
	}
	return reduced
}

func (p *pod) explain(status corev1.PodStatus) {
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

func needsOf(p place, object *corev1.Pod) []facts.Ref {
	var needs []facts.Ref
	need := func(kind source.Kind, name string, optional *bool) {
		if ref := p.ref(kind, object.Namespace, name); (optional == nil || !*optional) && !slices.Contains(needs, ref) {
			needs = append(needs, ref)
		}
	}
	for _, volume := range object.Spec.Volumes {
		switch {
		case volume.Secret != nil:
			need(source.Secret, volume.Secret.SecretName, volume.Secret.Optional)
		case volume.ConfigMap != nil:
			need(source.ConfigMap, volume.ConfigMap.Name, volume.ConfigMap.Optional)
		// Every Pod has the service account's projection, whose ConfigMap is never the chart's doing.
		case volume.Projected != nil && !strings.HasPrefix(volume.Name, "kube-api-access-"):
			for _, projection := range volume.Projected.Sources {
				if projection.Secret != nil {
					need(source.Secret, projection.Secret.Name, projection.Secret.Optional)
				} else if projection.ConfigMap != nil {
					need(source.ConfigMap, projection.ConfigMap.Name, projection.ConfigMap.Optional)
				}
			}
		}
	}
	for _, container := range slices.Concat(object.Spec.InitContainers, object.Spec.Containers) {
		for _, from := range container.EnvFrom {
			if from.SecretRef != nil {
				need(source.Secret, from.SecretRef.Name, from.SecretRef.Optional)
			} else if from.ConfigMapRef != nil {
				need(source.ConfigMap, from.ConfigMapRef.Name, from.ConfigMapRef.Optional)
			}
		}
		for _, variable := range container.Env {
			switch from := variable.ValueFrom; {
			case from == nil:
			case from.SecretKeyRef != nil:
				need(source.Secret, from.SecretKeyRef.Name, from.SecretKeyRef.Optional)
			case from.ConfigMapKeyRef != nil:
				need(source.ConfigMap, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional)
			}
		}
	}
	return needs
}

// belongsTo goes by the selector. Without one it goes by the owner, which for a Deployment is name-hash.
func (p *pod) belongsTo(workload facts.Ref, selector labels.Selector) bool {
	switch {
	case workload.Kind == source.Pod.Name:
		return p.Ref.Name == workload.Name
	case p.ownerKind == source.Job.Name || workload.Kind == source.Job.Name:
		return workload.Kind == source.Job.Name && cmp.Or(p.ownerName, p.labels["batch.kubernetes.io/job-name"], p.labels["job-name"]) == workload.Name
	case selector != nil:
		return selector.Matches(labels.Set(p.labels))
	case workload.Kind == source.Deployment.Name:
		hash, owned := strings.CutPrefix(p.ownerName, workload.Name+"-")
		return owned && p.ownerKind == "ReplicaSet" && !strings.Contains(hash, "-")
	}
	return p.ownerKind == workload.Kind && p.ownerName == workload.Name
}

// troubledPods returns a workload's Pods that are neither ready nor finished, newest first.
func troubledPods(p place, workload facts.Ref, labelSelector *metav1.LabelSelector) facts.Fact[[]facts.Pod] {
	var selector labels.Selector
	if labelSelector != nil {
		selector, _ = metav1.LabelSelectorAsSelector(labelSelector)
	}
	return facts.Map(podsIn(p, workload.Namespace), func(all []pod) []facts.Pod {
		return troubledAmong(p, all, func(candidate *pod) bool { return candidate.belongsTo(workload, selector) })
	})
}

func troubledAmong(p place, all []pod, wanted func(*pod) bool) []facts.Pod {
	var troubled []facts.Pod
	for i := range all {
		if candidate := &all[i]; !candidate.Ready && !candidate.finished && wanted(candidate) {
			troubled = append(troubled, investigate(p, candidate))
		}
	}
	slices.SortStableFunc(troubled, func(a, b facts.Pod) int { return b.Created.Compare(a.Created) })
	return troubled
}

// investigate finds what a Pod that is waiting to start lacks.
func investigate(p place, waiting *pod) facts.Pod {
	result := waiting.Pod
	if result.Reason == reasonCreating {
		if event, ok := lastWarning(p, result.Ref).Get(); ok {
			result.Reason, result.Message = event.Reason, event.Message
		}
	} else if result.Reason != "CreateContainerConfigError" && result.Reason != string(corev1.PodPending) {
		return result
	}
	for _, needed := range waiting.needs {
		if state := exists(p, needed); state.IsAbsent() || state.IsUnknown() && kubeletMisses(waiting.Message, needed) {
			result.Lacks = append(result.Lacks, needed)
		} else if state.IsUnknown() {
			result.MayLack = true
		}
	}
	return result
}

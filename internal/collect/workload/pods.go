package workload

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Pod is a facts.Pod with what ties it to its workload.
type Pod struct {
	facts.Pod
	Labels               map[string]string
	OwnerKind, OwnerName string
	finished             bool
	// spec is kept while it waits to start.
	spec *corev1.PodSpec
	// claims are the names of its PersistentVolumeClaims, and containers their statuses. Both are kept while it is not ready.
	claims     []string
	containers []corev1.ContainerStatus
	// ReadySince is zero while it is not ready.
	ReadySince time.Time
	// started is when the first of its running containers did.
	started time.Time
}

// PodsIn lists a namespace's Pods, or all of them if it is empty.
func PodsIn(api read.API, namespace string) facts.Fact[[]Pod] {
	_, all := listPods(api, namespace)
	return all
}

func listPods(api read.API, namespace string) ([]Pod, facts.Fact[[]Pod]) {
	return read.ListSome(api, source.Query{Kind: source.Pod, Namespace: namespace}, func(object *corev1.Pod) Pod { return reducePod(api, object) })
}

func reducePod(api read.API, object *corev1.Pod) Pod {
	// The timestamp already allows for the grace period.
	const timeToReport = 15 * time.Second
	overdue := object.DeletionTimestamp != nil && api.Session.Now.Sub(object.DeletionTimestamp.Time) > timeToReport
	reduced := Pod{
		Pod:      facts.Pod{Ref: api.Ref(source.Pod, object.Namespace, object.Name), Created: object.CreationTimestamp.Time, Node: object.Spec.NodeName},
		Labels:   object.Labels,
		finished: object.Status.Phase == corev1.PodSucceeded || object.DeletionTimestamp != nil && !overdue,
	}
	if len(object.OwnerReferences) > 0 {
		reduced.OwnerKind, reduced.OwnerName = object.OwnerReferences[0].Kind, object.OwnerReferences[0].Name
	}
	for _, condition := range object.Status.Conditions {
		switch {
		case condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue && !overdue:
			reduced.Ready, reduced.ReadySince = true, condition.LastTransitionTime.Time
		case condition.Type == corev1.PodReady:
			reduced.UnreadySince = condition.LastTransitionTime.Time
		case condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse:
			reduced.Reason, reduced.Message = condition.Reason, condition.Message
		}
	}
	reduced.noteRuns(object.Status)
	if reduced.Ready || reduced.finished {
		return reduced
	}
	reduced.containers = object.Status.ContainerStatuses
	for _, volume := range object.Spec.Volumes {
		if claim := volume.PersistentVolumeClaim; claim != nil {
			reduced.claims = append(reduced.claims, claim.ClaimName)
		}
	}
	if overdue {
		reduced.Reason, reduced.Message = reasonTerminating, "it was deleted, and has not gone"
		reduced.Finalizers = object.Finalizers
	}
	if reduced.Reason != "" {
		return reduced
	}
	reduced.explain(object.Status)
	if object.Status.Phase == corev1.PodPending {
		reduced.spec = new(object.Spec)
	}
	if reduced.Container == "" && object.Status.Phase == corev1.PodRunning {
		reduced.Gate = closedGate(object)
	}
	return reduced
}

func closedGate(object *corev1.Pod) facts.Condition {
	for _, gate := range object.Spec.ReadinessGates {
		state := facts.Condition{Type: string(gate.ConditionType)}
		for _, c := range object.Status.Conditions {
			if c.Type == gate.ConditionType {
				state.Status, state.Reason, state.Message = string(c.Status), c.Reason, c.Message
			}
		}
		if !state.IsTrue() {
			return state
		}
	}
	return facts.Condition{}
}

// belongsTo goes by the selector. Without one it goes by the owner, which for a Deployment is name-hash.
func (p *Pod) belongsTo(owner facts.Ref, selector labels.Selector) bool {
	switch {
	case owner.Kind == source.Pod.Name:
		return p.Ref.Name == owner.Name
	case owner.Kind == source.Service.Name:
		return selector != nil && selector.Matches(labels.Set(p.Labels))
	case p.OwnerKind == source.Job.Name || owner.Kind == source.Job.Name:
		return owner.Kind == source.Job.Name && cmp.Or(p.OwnerName, p.Labels["batch.kubernetes.io/job-name"], p.Labels["job-name"]) == owner.Name
	case selector != nil:
		return selector.Matches(labels.Set(p.Labels))
	case owner.Kind == source.Deployment.Name:
		hash, owned := strings.CutPrefix(p.OwnerName, owner.Name+"-")
		return owned && p.OwnerKind == "ReplicaSet" && !strings.Contains(hash, "-")
	}
	return p.OwnerKind == owner.Kind && p.OwnerName == owner.Name
}

// podsOf returns all of a workload's Pods. Of a list that is incomplete, it returns what there is, if anything.
func podsOf(api read.API, owner facts.Ref, labelSelector *metav1.LabelSelector) facts.Fact[[]Pod] {
	var selector labels.Selector
	if labelSelector != nil {
		selector, _ = metav1.LabelSelectorAsSelector(labelSelector)
	}
	some, all := listPods(api, owner.Namespace)
	own := slices.DeleteFunc(slices.Clone(some), func(pod Pod) bool { return !pod.belongsTo(owner, selector) })
	if len(own) == 0 {
		return facts.Map(all, func([]Pod) []Pod { return nil })
	}
	for i := range own {
		own[i].Workload = owner
	}
	return facts.Known(own)
}

// TroubledPods returns a workload's Pods that are neither ready nor finished, the likeliest cause first.
func TroubledPods(api read.API, owner facts.Ref, labelSelector *metav1.LabelSelector) facts.Fact[[]facts.Pod] {
	return facts.Map(podsOf(api, owner, labelSelector), func(own []Pod) []facts.Pod { return troubled(api, own) })
}

// RunningPod returns a Pod of a Job, or the Pod itself, if it is ready. For a hook, that means that it has not ended.
func RunningPod(api read.API, owner facts.Ref) facts.Ref {
	if owner.Kind != source.Job.Name && owner.Kind != source.Pod.Name {
		return facts.Ref{}
	}
	for _, pod := range podsOf(api, owner, nil).OrZero() {
		if pod.Ready && !pod.finished {
			return pod.Ref
		}
	}
	return facts.Ref{}
}

func troubled(api read.API, pods []Pod) []facts.Pod {
	return TroubledAmong(api, pods, func(*Pod) bool { return true })
}

// TroubledAmong returns the wanted Pods that are neither ready nor finished: those with a fault to show, then the newest.
func TroubledAmong(api read.API, all []Pod, wanted func(*Pod) bool) []facts.Pod {
	var found []facts.Pod
	for i := range all {
		if candidate := &all[i]; !candidate.Ready && !candidate.finished && wanted(candidate) {
			found = append(found, investigate(api, candidate))
		}
	}
	slices.SortStableFunc(found, func(a, b facts.Pod) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), b.Created.Compare(a.Created))
	})
	return found
}

// weight puts a Pod that is only starting after one that is failing, and one that was replaced long ago last.
func weight(pod facts.Pod) int {
	switch {
	case pod.Reason == reasonEvicted:
		return 0
	case pod.CannotStart || pod.Crashes() || pod.Unschedulable() || pod.Event.IsPresent() || pod.DeadNode.IsUnmet() || pod.LastExit.Code != 0:
		return 2
	}
	return 1
}

package workload

import (
	"cmp"
	"slices"
	"strings"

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
	// needs are the Secrets and ConfigMaps without which it cannot start, kept while it waits to.
	needs []facts.Ref
	// claims are kept until it is scheduled.
	claims []facts.Ref
}

// PodsIn lists a namespace's Pods, or all of them if it is empty.
func PodsIn(api read.API, namespace string) facts.Fact[[]Pod] {
	return read.List(api, source.Query{Kind: source.Pod, Namespace: namespace}, func(object *corev1.Pod) Pod { return reducePod(api, object) })
}

func reducePod(api read.API, object *corev1.Pod) Pod {
	reduced := Pod{
		Pod:      facts.Pod{Ref: api.Ref(source.Pod, object.Namespace, object.Name), Created: object.CreationTimestamp.Time, Node: object.Spec.NodeName},
		Labels:   object.Labels,
		finished: object.Status.Phase == corev1.PodSucceeded || object.DeletionTimestamp != nil,
	}
	if len(object.OwnerReferences) > 0 {
		reduced.OwnerKind, reduced.OwnerName = object.OwnerReferences[0].Kind, object.OwnerReferences[0].Name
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
	reduced.countRestarts(object.Status)
	for _, volume := range object.Spec.Volumes {
		if claim := volume.PersistentVolumeClaim; claim != nil && reduced.Node == "" {
			reduced.claims = append(reduced.claims, api.Ref(source.PersistentVolumeClaim, object.Namespace, claim.ClaimName))
		}
	}
	if reduced.Ready || reduced.finished || reduced.Reason != "" {
		return reduced
	}
	reduced.explain(object.Status)
	if object.Status.Phase == corev1.PodPending {
		reduced.needs = needsOf(api, object)
	}
	return reduced
}

// belongsTo goes by the selector. Without one it goes by the owner, which for a Deployment is name-hash.
func (p *Pod) belongsTo(owner facts.Ref, selector labels.Selector) bool {
	switch {
	case owner.Kind == source.Pod.Name:
		return p.Ref.Name == owner.Name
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

// TroubledPods returns a workload's Pods that are neither ready nor finished, newest first.
func TroubledPods(api read.API, owner facts.Ref, labelSelector *metav1.LabelSelector) facts.Fact[[]facts.Pod] {
	var selector labels.Selector
	if labelSelector != nil {
		selector, _ = metav1.LabelSelectorAsSelector(labelSelector)
	}
	return facts.Map(PodsIn(api, owner.Namespace), func(all []Pod) []facts.Pod {
		return TroubledAmong(api, all, func(candidate *Pod) bool { return candidate.belongsTo(owner, selector) })
	})
}

// TroubledAmong returns the wanted Pods that are neither ready nor finished, newest first.
func TroubledAmong(api read.API, all []Pod, wanted func(*Pod) bool) []facts.Pod {
	var troubled []facts.Pod
	for i := range all {
		if candidate := &all[i]; !candidate.Ready && !candidate.finished && wanted(candidate) {
			troubled = append(troubled, investigate(api, candidate))
		}
	}
	slices.SortStableFunc(troubled, func(a, b facts.Pod) int { return b.Created.Compare(a.Created) })
	return troubled
}

package workload

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// Backend is what stands behind a Service.
type Backend struct {
	Labels map[string]string
	// ReadySince is when the first of its Pods that are ready became so. It is zero if none is, or if that is unread.
	ReadySince time.Time
	// Unready are its other Pods.
	Unready []facts.Pod
}

// ReadBackend follows a Service to its Pods.
func ReadBackend(api read.API, ref facts.Ref) facts.Fact[Backend] {
	return facts.Map(read.Get[corev1.Service](api, ref), func(service *corev1.Service) Backend {
		backend := Backend{Labels: service.Labels}
		if len(service.Spec.Selector) == 0 {
			return backend
		}
		pods := podsOf(api, ref, &metav1.LabelSelector{MatchLabels: service.Spec.Selector}).OrZero()
		for _, pod := range pods {
			if !pod.finished {
				backend.ReadySince = facts.Earliest(backend.ReadySince, pod.ReadySince)
			}
		}
		backend.Unready = troubled(api, pods)
		return backend
	})
}

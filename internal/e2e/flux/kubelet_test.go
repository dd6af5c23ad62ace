//go:build flux

package flux_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/lab"
)

// unpushed ends the tag of an image that cannot be pulled until the test pushes it.
const unpushed = "unpushed"

// pushed holds the namespaces whose unpushed images have since been pushed.
var pushed sync.Map

// startKubelet stands in for the scheduler and the kubelet, for as long as the tests run. Each Pod has one container.
var startKubelet = sync.OnceFunc(func() {
	go func() {
		ctx := context.Background()
		for range time.Tick(tick) {
			// Whatever fails, as a write that lost a race does, is tried again at the next tick.
			pods, err := shared.Management.Client.CoreV1().Pods("").List(ctx, metav1.ListOptions{})
			if err != nil {
				continue
			}
			for i := range pods.Items {
				_ = advance(ctx, &pods.Items[i])
			}
		}
	}()
})

func advance(ctx context.Context, pod *corev1.Pod) error {
	pods := shared.Management.Client.CoreV1().Pods(pod.Namespace)
	switch {
	case pod.DeletionTimestamp != nil:
		return pods.Delete(ctx, pod.Name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))})
	case pod.Spec.NodeName == "":
		binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name}, Target: corev1.ObjectReference{Kind: "Node", Name: lab.KubeletNode}}
		return pods.Bind(ctx, binding, metav1.CreateOptions{})
	case pod.Status.Phase == corev1.PodSucceeded:
		return nil
	}
	waiting, err := obstacle(ctx, pod)
	if err != nil {
		return err
	}
	status := statusOf(pod, waiting)
	if equality.Semantic.DeepEqual(status.ContainerStatuses, pod.Status.ContainerStatuses) {
		return nil
	}
	pod.Status = status
	_, err = pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

// obstacle is what keeps the container from starting, if anything.
func obstacle(ctx context.Context, pod *corev1.Pod) (*corev1.ContainerStateWaiting, error) {
	container := pod.Spec.Containers[0]
	if _, found := pushed.Load(pod.Namespace); !found && strings.HasSuffix(container.Image, unpushed) {
		return &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: fmt.Sprintf("Back-off pulling image %q", container.Image)}, nil
	}
	for _, from := range container.EnvFrom {
		_, err := shared.Management.Client.CoreV1().Secrets(pod.Namespace).Get(ctx, from.SecretRef.Name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return &corev1.ContainerStateWaiting{Reason: "CreateContainerConfigError", Message: fmt.Sprintf("secret %q not found", from.SecretRef.Name)}, nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// statusOf completes a Job's Pod at once. Any other is ready after its readiness probe's initial delay.
func statusOf(pod *corev1.Pod, waiting *corev1.ContainerStateWaiting) corev1.PodStatus {
	container, created := pod.Spec.Containers[0], pod.CreationTimestamp
	state := corev1.ContainerStatus{Name: container.Name, Image: container.Image}
	status := corev1.PodStatus{StartTime: &created, QOSClass: pod.Status.QOSClass}
	ready := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse, Reason: "ContainersNotReady", LastTransitionTime: created}
	switch {
	case waiting != nil:
		status.Phase, state.State.Waiting = corev1.PodPending, waiting
	case pod.Spec.RestartPolicy == corev1.RestartPolicyNever:
		status.Phase, ready.Reason = corev1.PodSucceeded, "PodCompleted"
		state.State.Terminated = &corev1.ContainerStateTerminated{Reason: "Completed", StartedAt: created, FinishedAt: metav1.Now()}
	default:
		status.Phase, state.State.Running = corev1.PodRunning, &corev1.ContainerStateRunning{StartedAt: created}
		probe := container.ReadinessProbe
		state.Ready = probe == nil || time.Since(created.Time) >= time.Duration(probe.InitialDelaySeconds)*time.Second
	}
	if state.Ready {
		ready = corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()}
	}
	status.ContainerStatuses = []corev1.ContainerStatus{state}
	status.Conditions = []corev1.PodCondition{
		{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: created},
		{Type: corev1.PodInitialized, Status: corev1.ConditionTrue, LastTransitionTime: created},
		ready,
	}
	return status
}

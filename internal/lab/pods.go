package lab

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
)

// Containers stands in for a container runtime. With the zero value every image is there, and every Job ends at once.
type Containers struct {
	// LacksImage reports whether the Pod's image cannot be pulled.
	LacksImage func(*corev1.Pod) bool
	// RunJob does the work of a Job's Pod, which goes on running and trying until it returns nil.
	RunJob func(context.Context, *corev1.Pod) error
}

// RunPods stands in for the scheduler and the kubelet until the context ends. An empty namespace means all.
// Each Pod must have one container.
func (c *Cluster) RunPods(ctx context.Context, namespace string, containers Containers) {
	// Whatever fails, as a write that lost a race does, is tried again in the next round.
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		pods, err := c.Client.CoreV1().Pods(namespace).List(ctx, metav1.ListOptions{})
		if err != nil {
			return
		}
		for i := range pods.Items {
			_ = c.advance(ctx, &pods.Items[i], containers)
		}
	}, 500*time.Millisecond)
}

func (c *Cluster) advance(ctx context.Context, pod *corev1.Pod, containers Containers) error {
	pods := c.Client.CoreV1().Pods(pod.Namespace)
	switch {
	case pod.DeletionTimestamp != nil:
		return pods.Delete(ctx, pod.Name, metav1.DeleteOptions{
			GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID)),
		})
	case pod.Spec.NodeName == "":
		return c.schedule(ctx, pod)
	case pod.Status.Phase == corev1.PodSucceeded:
		return nil
	}
	waiting, err := c.obstacle(ctx, pod, containers)
	if err != nil {
		return err
	}
	finished := waiting == nil && pod.Spec.RestartPolicy == corev1.RestartPolicyNever
	if finished && containers.RunJob != nil {
		finished = containers.RunJob(ctx, pod) == nil
	}
	status := statusOf(pod, waiting, finished)
	if equality.Semantic.DeepEqual(status.ContainerStatuses, pod.Status.ContainerStatuses) {
		return nil
	}
	pod.Status = status
	_, err = pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

// schedule binds the Pod to the first Node that is not cordoned, or else marks it as the scheduler does.
func (c *Cluster) schedule(ctx context.Context, pod *corev1.Pod) error {
	nodes, err := c.Client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	pods := c.Client.CoreV1().Pods(pod.Namespace)
	if i := slices.IndexFunc(nodes.Items, func(node corev1.Node) bool { return !node.Spec.Unschedulable }); i >= 0 {
		return pods.Bind(ctx, &corev1.Binding{
			ObjectMeta: metav1.ObjectMeta{Name: pod.Name},
			Target:     corev1.ObjectReference{Kind: "Node", Name: nodes.Items[i].Name},
		}, metav1.CreateOptions{})
	}
	if len(pod.Status.Conditions) > 0 {
		return nil
	}
	pod.Status.Conditions = []corev1.PodCondition{{
		Type: corev1.PodScheduled, Status: corev1.ConditionFalse, LastTransitionTime: metav1.Now(),
		Reason: corev1.PodReasonUnschedulable, Message: "no nodes available to schedule pods",
	}}
	_, err = pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

// obstacle is what keeps the container from starting, if anything.
func (c *Cluster) obstacle(ctx context.Context, pod *corev1.Pod, containers Containers) (*corev1.ContainerStateWaiting, error) {
	container := pod.Spec.Containers[0]
	if containers.LacksImage != nil && containers.LacksImage(pod) {
		message := fmt.Sprintf("Back-off pulling image %q", container.Image)
		return &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: message}, nil
	}
	for _, from := range container.EnvFrom {
		_, err := c.Client.CoreV1().Secrets(pod.Namespace).Get(ctx, from.SecretRef.Name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			message := fmt.Sprintf("secret %q not found", from.SecretRef.Name)
			return &corev1.ContainerStateWaiting{Reason: "CreateContainerConfigError", Message: message}, nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// statusOf makes a running Pod ready after its readiness probe's initial delay.
func statusOf(pod *corev1.Pod, waiting *corev1.ContainerStateWaiting, finished bool) corev1.PodStatus {
	container, created := pod.Spec.Containers[0], pod.CreationTimestamp
	state := corev1.ContainerStatus{Name: container.Name, Image: container.Image}
	status := corev1.PodStatus{StartTime: &created, QOSClass: pod.Status.QOSClass}
	ready := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse, Reason: "ContainersNotReady", LastTransitionTime: created}
	switch {
	case waiting != nil:
		status.Phase, state.State.Waiting = corev1.PodPending, waiting
	case finished:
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

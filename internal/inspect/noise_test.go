package inspect_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"cozy-diagnose/internal/lab/scenario"
)

type objects = []*unstructured.Unstructured

// noises are what any cluster gathers over time. Each returns the objects with its noise, and how much it has added.
var noises = []struct {
	name string
	add  func(*testing.T, objects) (objects, int)
}{
	{"old restarts", addOldRestarts},
	{"an old evicted Pod of each workload", addEvictedPods},
	{"failed Pods that share the labels", addUnrelatedPods},
}

// All the noises are added at once, which is quicker. They are tried one by one only to say which is to blame.
func TestNoiseChangesNoCause(t *testing.T) {
	t.Parallel()
	ran, added := 0, map[string]int{}
	for _, s := range scenario.Sample() {
		t.Run(s.Name, func(t *testing.T) {
			ran++
			quiet := answerOf(saveScenario(t, s, scenario.V1Beta1).report(t))
			world := s.Build(scenario.Options{Now: now, ClusterAPIVersion: scenario.V1Beta1})
			management, tenant := world.Management(), world.Tenant()
			for _, noise := range noises {
				var inManagement, inTenant int
				management, inManagement = noise.add(t, management)
				tenant, inTenant = noise.add(t, tenant)
				added[noise.name] += inManagement + inTenant
			}
			if assert.Equal(t, quiet, answerOf(saveObjects(t, management, tenant).report(t))) {
				return
			}
			for _, noise := range noises {
				management, _ = noise.add(t, world.Management())
				tenant, _ = noise.add(t, world.Tenant())
				assert.Equal(t, quiet, answerOf(saveObjects(t, management, tenant).report(t)), "with only %s", noise.name)
			}
		})
	}
	for _, noise := range noises {
		assert.GreaterOrEqual(t, added[noise.name], ran, noise.name)
	}
}

func ago(age time.Duration) metav1.Time { return metav1.NewTime(now.Add(-age)) }

func typed[T any](t *testing.T, object *unstructured.Unstructured) *T {
	var converted T
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &converted))
	return &converted
}

func untyped[T any](t *testing.T, object *T) *unstructured.Unstructured {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	require.NoError(t, err)
	return &unstructured.Unstructured{Object: content}
}

// podOfEachWorkload returns a Pod like those of each workload, whether the input has the workload or only its Pods.
func podOfEachWorkload(t *testing.T, all objects) (pods []*corev1.Pod) {
	seen := map[string]bool{}
	for _, object := range all {
		var pod *corev1.Pod
		switch object.GetKind() {
		case "Pod":
			pod = typed[corev1.Pod](t, object)
		case "Deployment", "StatefulSet", "DaemonSet":
			pod = podFromTemplate(t, object)
		default:
			continue
		}
		owner := metav1.GetControllerOf(pod)
		if owner == nil || !slices.Contains([]string{"ReplicaSet", "StatefulSet", "DaemonSet"}, owner.Kind) {
			continue
		}
		if key := pod.Namespace + "/" + owner.Name; !seen[key] {
			pod.Name, pod.UID, pod.DeletionTimestamp = owner.Name+"-22222", "", nil
			seen[key], pods = true, append(pods, pod)
		}
	}
	return pods
}

func podFromTemplate(t *testing.T, workload *unstructured.Unstructured) *corev1.Pod {
	// All three kinds have the template in the same place.
	template := typed[appsv1.DaemonSet](t, workload).Spec.Template
	owner := metav1.NewControllerRef(workload, workload.GroupVersionKind())
	if owner.Kind == "Deployment" {
		owner.Kind, owner.Name = "ReplicaSet", owner.Name+"-2222222"
	}
	meta := metav1.ObjectMeta{Namespace: workload.GetNamespace(), Labels: template.Labels, OwnerReferences: []metav1.OwnerReference{*owner}}
	return &corev1.Pod{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: meta, Spec: template.Spec}
}

func addEvictedPods(t *testing.T, all objects) (noisy objects, added int) {
	for _, pod := range podOfEachWorkload(t, all) {
		pod.CreationTimestamp = ago(weeks)
		pod.Status = corev1.PodStatus{Phase: corev1.PodFailed, Reason: "Evicted", Message: "The node was low on resource: memory."}
		noisy = append(noisy, untyped(t, pod))
	}
	return slices.Concat(noisy, all), len(noisy)
}

// addUnrelatedPods adds the Pod of a test, which has no owner, and that of a Job. Both have only just failed.
func addUnrelatedPods(t *testing.T, all objects) (noisy objects, added int) {
	for at, pod := range podOfEachWorkload(t, all) {
		pod.CreationTimestamp = ago(time.Minute)
		pod.Status = corev1.PodStatus{Phase: corev1.PodFailed, ContainerStatuses: []corev1.ContainerStatus{{
			Name: "check", State: corev1.ContainerState{Terminated: oomKill(ago(time.Second))},
		}}}
		pod.Name, pod.OwnerReferences = fmt.Sprint("a-test-", at), nil
		noisy = append(noisy, untyped(t, pod))
		job := &batchv1.Job{
			TypeMeta:   metav1.TypeMeta{APIVersion: "batch/v1", Kind: "Job"},
			ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: fmt.Sprint("a-backup-", at), CreationTimestamp: pod.CreationTimestamp},
			Status:     batchv1.JobStatus{Failed: 1, Conditions: []batchv1.JobCondition{{Type: batchv1.JobFailed, Status: corev1.ConditionTrue}}},
		}
		pod.Name, pod.OwnerReferences = job.Name+"-22222", []metav1.OwnerReference{*metav1.NewControllerRef(job, job.GroupVersionKind())}
		noisy = append(noisy, untyped(t, pod), untyped(t, job))
	}
	return slices.Concat(noisy, all), len(noisy)
}

func oomKill(at metav1.Time) *corev1.ContainerStateTerminated {
	return &corev1.ContainerStateTerminated{ExitCode: 137, Reason: "OOMKilled", StartedAt: at, FinishedAt: at}
}

// addOldRestarts gives a crash loop to the past of each container that has run for half an hour or more.
// One that became ready today is left alone: it times a rollout, which it could not do after a restart.
func addOldRestarts(t *testing.T, all objects) (noisy objects, added int) {
	noisy = slices.Clone(all)
	for at, object := range all {
		if object.GetKind() != "Pod" {
			continue
		}
		pod := typed[corev1.Pod](t, object)
		for i := range pod.Status.ContainerStatuses {
			container := &pod.Status.ContainerStatuses[i]
			leastRun := 30 * time.Minute
			if container.Ready {
				leastRun = 24 * time.Hour
			}
			if running := container.State.Running; running != nil && now.Sub(running.StartedAt.Time) >= leastRun {
				container.RestartCount += 700
				container.LastTerminationState.Terminated = oomKill(metav1.NewTime(running.StartedAt.Add(-5 * time.Minute)))
				noisy[at] = untyped(t, pod)
				added++
			}
		}
	}
	return noisy, added
}

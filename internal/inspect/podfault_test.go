package inspect_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

const longAgo = 2 * time.Hour

// podPlaces are the things that stand on a Pod. Each returns a World in which that Pod has the fault.
var podPlaces = []struct {
	code  report.Code
	build func(scenario.Options, scenario.PodFault) *scenario.World
}{
	{"WorkloadDegraded", func(o scenario.Options, fault scenario.PodFault) *scenario.World {
		w := scenario.Flux(o)
		w.Release.Workload().Break(longAgo, fault)
		return w
	}},
	{"WorkloadNotReady", func(o scenario.Options, fault scenario.PodFault) *scenario.World {
		w := scenario.Flux(o)
		server := w.Release.Workload()
		server.Age, server.Fault = longAgo, fault
		w.Release.KeepFailing(longAgo, w.Release.Timeout("Deployment/"+server.Name))
		return w
	}},
	{"HookFailed", func(o scenario.Options, fault scenario.PodFault) *scenario.World {
		w := scenario.Flux(o)
		job := w.Release.AddHook(scenario.PostHook, "Job", "migrate").Job
		job.Start(longAgo, fault)
		w.Release.KeepFailing(longAgo, w.Release.Timeout("Job/"+job.Name).InHook("post-upgrade hooks failed", job.Name))
		return w
	}},
	{"ReleaseNotReconciled", func(o scenario.Options, fault scenario.PodFault) *scenario.World {
		w := scenario.Flux(o)
		w.Controllers[0].Break(longAgo, fault)
		return w
	}},
	{"ControlPlaneNotReady", func(o scenario.Options, fault scenario.PodFault) *scenario.World {
		w := scenario.Healthy(o)
		w.ControlPlaneDown(longAgo, fault)
		return w
	}},
}

func TestAPodsFaultReadsTheSameBeneathAnything(t *testing.T) {
	deadNode := &unstructured.Unstructured{}
	require.NoError(t, deadNode.UnmarshalJSON([]byte(`{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "dead"},
		"status": {"conditions": [{"type": "Ready", "status": "Unknown", "reason": "NodeStatusUnknown"}]}}`)))
	mount := func(volume corev1.VolumeSource) func(*corev1.Pod) {
		return func(pod *corev1.Pod) { pod.Spec.Volumes = []corev1.Volume{{Name: "v", VolumeSource: volume}} }
	}
	for _, c := range []struct {
		cause, says, advice string
		fault               scenario.PodFault
		edit                func(*corev1.Pod)
	}{
		{"Pod ImagePullBackOff", "manifest unknown", "Read the registry's answer", scenario.ImagePullFails(), nil},
		{"Pod CrashLoopBackOff", "restarted 12 times", "Read the container's log", scenario.Crashes(), nil},
		{"Pod OOMKilled", "exited with code 137", "Read the container's log", scenario.RunsOutOfMemory(), nil},
		{"Pod Unschedulable", "No Node can take", "Free or add what the scheduler names", scenario.NoRoom(), nil},
		{"Pod NotReady", "runs but is not ready", "Read the container's log", scenario.Unready(), nil},
		{"Pod ContainerCreating", "ContainerCreating", "See why the Pod does not start", scenario.Starting(), nil},
		{"Secret SecretMissing", "needs Secret absent", "Create Secret", scenario.Starting(),
			mount(corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "absent"}})},
		{"Node NodeStatusUnknown", "Node dead, which is down", "Bring the Node back", scenario.Unready(),
			func(pod *corev1.Pod) { pod.Spec.NodeName = deadNode.GetName() }},
	} {
		for _, place := range podPlaces {
			t.Run(fmt.Sprint(c.cause, " beneath ", place.code), func(t *testing.T) {
				world := place.build(scenario.Options{Now: now}, c.fault)
				management := append(editUnreadyPods(t, world.Management(), c.edit), deadNode)
				got := entry(t, saveObjects(t, management, world.Tenant()).report(t), world.ReleaseName())
				require.Equal(t, place.code, got.RootCause)
				finding := got.Findings[0]
				assert.Equal(t, c.cause, finding.Cause.Object.Kind+" "+finding.Cause.Reason)
				assert.Contains(t, finding.Summary, c.says)
				assert.Contains(t, finding.NextSteps[0].Description, c.advice)
			})
		}
	}
}

func editUnreadyPods(t *testing.T, all objects, edit func(*corev1.Pod)) objects {
	for at, object := range all {
		if edit == nil || object.GetKind() != "Pod" {
			continue
		}
		pod := typed[corev1.Pod](t, object)
		if slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return !c.Ready }) {
			edit(pod)
			all[at] = untyped(t, pod)
		}
	}
	return all
}

// The Pod of the higher rank is the younger, so only its rank can put it first.
func TestOfTwoPodsTheHigherRankAndThenTheOlderIsBlamedInEitherOrder(t *testing.T) {
	pod := func(age time.Duration, fault scenario.PodFault) scenario.SetPod {
		return scenario.SetPod{Age: age, Fault: fault}
	}
	for name, c := range map[string]struct{ blamed, other scenario.SetPod }{
		"a missing image before a crash":  {pod(time.Hour, scenario.ImagePullFails()), pod(longAgo, scenario.Crashes())},
		"no room before a crash":          {pod(time.Hour, scenario.NoRoom()), pod(longAgo, scenario.Crashes())},
		"out of memory before a crash":    {pod(time.Hour, scenario.RunsOutOfMemory()), pod(longAgo, scenario.Crashes())},
		"a crash before an unready Pod":   {pod(time.Hour, scenario.Crashes()), pod(longAgo, scenario.Unready())},
		"a crash before one that starts":  {pod(time.Hour, scenario.Crashes()), pod(longAgo, scenario.Starting())},
		"the older of two that can't run": {pod(longAgo, scenario.NoRoom()), pod(time.Hour, scenario.ImagePullFails())},
		"the older of two that crash":     {pod(longAgo, scenario.Crashes()), pod(time.Hour, scenario.Crashes())},
	} {
		for blamedAt, pods := range [][]scenario.SetPod{{c.blamed, c.other}, {c.other, c.blamed}} {
			for _, waitFailed := range []bool{false, true} {
				where := fmt.Sprintf("%s, at %d, wait failed: %t", name, blamedAt, waitFailed)
				assert.Equal(t, fmt.Sprint("set0-", blamedAt), blamedPod(t, waitFailed, pods), "one workload: %s", where)
				assert.Equal(t, fmt.Sprint("set", blamedAt, "-0"), blamedPod(t, waitFailed, pods[:1], pods[1:]), "two workloads: %s", where)
			}
		}
	}
}

// blamedPod returns the root cause of a release that has a StatefulSet for each list of Pods.
func blamedPod(t *testing.T, waitFailed bool, sets ...[]scenario.SetPod) string {
	world := scenario.Flux(scenario.Options{Now: now})
	var names []string
	for at, pods := range sets {
		names = append(names, "StatefulSet/"+world.Release.AddStatefulSet(fmt.Sprint("set", at), pods...).Name)
	}
	if waitFailed {
		world.Release.KeepFailing(longAgo, world.Release.Timeout(names...))
	}
	got := entry(t, save(t, world).report(t), world.ReleaseName())
	require.NotEmpty(t, got.Findings)
	return got.Findings[0].Cause.Object.Name
}

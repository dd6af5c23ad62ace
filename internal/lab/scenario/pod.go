package scenario

import (
	"cmp"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PodStep is how far a Pod got.
type PodStep int

// The steps at which a Pod can stop.
const (
	PodRunning PodStep = iota
	PodNotCreated
	PodNotScheduled
	PodInInit
	PodWaiting
	PodExited
	PodUnready
	PodOutOfMemory
)

// PodFault says why a Pod does not run. The zero value is a running Pod.
type PodFault struct {
	Step            PodStep
	Reason, Message string
}

const crashLoop = "CrashLoopBackOff"

// ImagePullFails is a container whose image cannot be fetched.
func ImagePullFails() PodFault {
	return PodFault{PodWaiting, "ImagePullBackOff", "Back-off pulling image: manifest unknown"}
}

// Crashes is a container that keeps exiting.
func Crashes() PodFault {
	return PodFault{PodWaiting, crashLoop, "back-off 5m0s restarting failed container"}
}

// RunsOutOfMemory is a container that the kernel keeps killing.
func RunsOutOfMemory() PodFault { return PodFault{PodOutOfMemory, crashLoop, Crashes().Message} }

// Unready is a container that runs, and does not pass its readiness probe.
func Unready() PodFault { return PodFault{Step: PodUnready} }

// Starting is a container that the kubelet is still setting up, or whose volume will not mount.
func Starting() PodFault { return PodFault{Step: PodWaiting, Reason: "ContainerCreating"} }

// NoRoom is a Pod that the scheduler cannot place.
func NoRoom() PodFault {
	return PodFault{PodNotScheduled, "Unschedulable", "0/3 nodes are available: 3 Insufficient memory."}
}

// SecretNotFound is a container whose environment names an absent Secret.
func SecretNotFound(name string) PodFault {
	return PodFault{PodWaiting, "CreateContainerConfigError", fmt.Sprintf("secret %q not found", name)}
}

// Template is the Pod that a Workload or Job runs, and how that goes.
type Template struct {
	Pod   corev1.PodSpec
	Fault PodFault
}

func newContainer(name, image string) corev1.Container {
	return corev1.Container{
		Name: name, Image: "example.org/" + image, ImagePullPolicy: corev1.PullIfNotPresent,
		TerminationMessagePath: corev1.TerminationMessagePathDefault, TerminationMessagePolicy: corev1.TerminationMessageReadFile,
	}
}

func newTemplate(container, image string, restart corev1.RestartPolicy) Template {
	return Template{Pod: corev1.PodSpec{
		Containers:    []corev1.Container{newContainer(container, image)},
		RestartPolicy: restart, DNSPolicy: corev1.DNSClusterFirst, SchedulerName: corev1.DefaultSchedulerName,
		SecurityContext: &corev1.PodSecurityContext{}, TerminationGracePeriodSeconds: new(int64(30)),
	}}
}

// ReadSecret takes an environment variable from a Secret.
func (t *Template) ReadSecret(variable, secret, key string) *corev1.SecretKeySelector {
	selector := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: secret}, Key: key}
	container := &t.Pod.Containers[0]
	container.Env = append(container.Env, corev1.EnvVar{Name: variable, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: selector}})
	return selector
}

// LackSecret makes the Pod need a Secret and fail for want of it.
func (t *Template) LackSecret(name string) {
	t.ReadSecret("PASSWORD", name, "password")
	t.Fault = SecretNotFound(name)
}

// LackConfigMap makes the Pod mount an absent ConfigMap. Its status does not say which.
func (t *Template) LackConfigMap(name string) {
	t.mount("settings", corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{
		LocalObjectReference: corev1.LocalObjectReference{Name: name}, DefaultMode: new(corev1.ConfigMapVolumeSourceDefaultMode),
	}})
	t.Fault = Starting()
}

// HangInInit adds an init container that never ends.
func (t *Template) HangInInit(name string) {
	t.Pod.InitContainers = append(t.Pod.InitContainers, newContainer(name, "toolbox:1.0"))
	t.Fault = PodFault{Step: PodInInit}
}

func (t *Template) mountSecret(volume, secret string) {
	t.mount(volume, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{
		SecretName: secret, DefaultMode: new(corev1.SecretVolumeSourceDefaultMode),
	}})
}

func (t *Template) mount(name string, source corev1.VolumeSource) {
	t.Pod.Volumes = append(t.Pod.Volumes, corev1.Volume{Name: name, VolumeSource: source})
	container := &t.Pod.Containers[0]
	container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: name, MountPath: "/mnt/" + name, ReadOnly: true})
}

// addPod adds a Pod that has been in its present state for since.
func (o *objects) addPod(meta metav1.ObjectMeta, template Template, node string, since time.Duration) {
	fault := template.Fault
	if fault.Step == PodNotCreated {
		return
	}
	pod := &corev1.Pod{ObjectMeta: meta, Spec: *template.Pod.DeepCopy()}
	pod.Spec.EnableServiceLinks = new(true)
	pod.Status = corev1.PodStatus{Phase: podPhase(fault), QOSClass: corev1.PodQOSBestEffort}
	if fault.Step == PodNotScheduled {
		pod.Status.Conditions = []corev1.PodCondition{{
			Type: corev1.PodScheduled, Status: corev1.ConditionFalse,
			Reason: fault.Reason, Message: fault.Message, LastTransitionTime: o.ago(since),
		}}
		o.add(kindPod, pod)
		return
	}

	pod.Spec.NodeName = cmp.Or(node, managementNode)
	pod.Status.StartTime = &meta.CreationTimestamp
	pod.Status.PodIP = address("10.244", meta.Namespace+"/"+meta.Name)
	pod.Status.PodIPs = []corev1.PodIP{{IP: pod.Status.PodIP}}
	running := fault.Step == PodRunning
	pod.Status.Conditions = []corev1.PodCondition{
		podCondition(corev1.PodInitialized, fault.Step != PodInInit, "ContainersNotInitialized", meta.CreationTimestamp),
		podCondition(corev1.PodReady, running, "ContainersNotReady", o.ago(since)),
		podCondition(corev1.ContainersReady, running, "ContainersNotReady", o.ago(since)),
		podCondition(corev1.PodScheduled, true, "", meta.CreationTimestamp),
	}
	for _, container := range pod.Spec.InitContainers {
		pod.Status.InitContainerStatuses = append(pod.Status.InitContainerStatuses, initStatus(container, fault, meta.CreationTimestamp))
	}
	for _, container := range pod.Spec.Containers {
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, containerStatus(container, fault, o.ago(since)))
	}
	o.add(kindPod, pod)
}

func podPhase(fault PodFault) corev1.PodPhase {
	switch {
	case fault.Step == PodRunning, fault.Step == PodUnready, fault.Reason == crashLoop && fault.Step != PodExited:
		return corev1.PodRunning
	case fault.Step == PodExited:
		return corev1.PodFailed
	default:
		return corev1.PodPending
	}
}

func podCondition(conditionType corev1.PodConditionType, ok bool, reason string, at metav1.Time) corev1.PodCondition {
	if ok {
		reason = ""
	}
	return corev1.PodCondition{Type: conditionType, Status: corev1.ConditionStatus(conditionStatus(ok)), Reason: reason, LastTransitionTime: at}
}

func initStatus(container corev1.Container, fault PodFault, at metav1.Time) corev1.ContainerStatus {
	status := corev1.ContainerStatus{Name: container.Name, Image: container.Image}
	if fault.Step == PodInInit {
		status.State.Running = &corev1.ContainerStateRunning{StartedAt: at}
		return status
	}
	status.Ready = true
	status.State.Terminated = &corev1.ContainerStateTerminated{Reason: "Completed", StartedAt: at, FinishedAt: at}
	return status
}

func containerStatus(container corev1.Container, fault PodFault, at metav1.Time) corev1.ContainerStatus {
	status := corev1.ContainerStatus{Name: container.Name, Image: container.Image}
	exit := &corev1.ContainerStateTerminated{ExitCode: 1, Reason: "Error", StartedAt: at, FinishedAt: at}
	if fault.Step == PodOutOfMemory {
		exit.ExitCode, exit.Reason = 137, "OOMKilled"
	}
	switch fault.Step {
	case PodRunning, PodUnready:
		status.Ready = fault.Step == PodRunning
		status.State.Running = &corev1.ContainerStateRunning{StartedAt: at}
	case PodInInit:
		status.State.Waiting = &corev1.ContainerStateWaiting{Reason: "PodInitializing"}
	case PodExited:
		exit.Reason, exit.Message = fault.Reason, fault.Message
		status.State.Terminated = exit
	default:
		status.State.Waiting = &corev1.ContainerStateWaiting{Reason: fault.Reason, Message: fault.Message}
		if fault.Reason == crashLoop {
			status.RestartCount, status.LastTerminationState.Terminated = 12, exit
		}
	}
	return status
}

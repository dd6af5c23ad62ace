package scenario

import (
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PodSet is a StatefulSet or a DaemonSet. Unlike a Workload's, each of its Pods has a state of its own.
type PodSet struct {
	Template
	Name string
	Pods []SetPod
	// Claim names a StatefulSet's volumeClaimTemplate, if it has one.
	Claim string
	// Refused counts the Pods that are wanted, and were never created.
	Refused int32
}

// SetPod is one Pod of a PodSet.
type SetPod struct {
	// Age dates its creation, and Startup is how long it then took to become ready.
	Age, Startup time.Duration
	Fault        PodFault
	// Outdated means that it is of the revision before the newest.
	Outdated bool
	Node     string
}

// PodName is the name of the set's Pod of that index.
func (s *PodSet) PodName(index int) string { return fmt.Sprint(s.Name, "-", index) }

func (s *PodSet) labels() map[string]string {
	return map[string]string{"app.kubernetes.io/name": s.Name}
}

func (s *PodSet) revision(outdated bool) string {
	return s.Name + "-" + letters(fmt.Sprint(s.Name, outdated), 10)
}

func (s *PodSet) count() (all, ready, updated int32) {
	for _, pod := range s.Pods {
		if pod.Fault.Step == PodRunning {
			ready++
		}
		if !pod.Outdated {
			updated++
		}
	}
	return int32(len(s.Pods)), ready, updated
}

func (s *PodSet) template() corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: s.labels()}, Spec: s.Pod}
}

// AddStatefulSet adds a StatefulSet to the manifest.
func (r *Release) AddStatefulSet(name string, pods ...SetPod) *PodSet {
	return r.addPodSet(kind{"apps/v1", "StatefulSet"}, name, pods, func(meta metav1.ObjectMeta, s *PodSet) metav1.Object {
		all, ready, updated := s.count()
		set := &appsv1.StatefulSet{
			ObjectMeta: meta,
			Spec: appsv1.StatefulSetSpec{
				Replicas: new(all + s.Refused), Selector: &metav1.LabelSelector{MatchLabels: s.labels()}, Template: s.template(),
				PodManagementPolicy: appsv1.OrderedReadyPodManagement,
				UpdateStrategy: appsv1.StatefulSetUpdateStrategy{
					Type: appsv1.RollingUpdateStatefulSetStrategyType, RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: new(int32(0))},
				},
			},
			Status: appsv1.StatefulSetStatus{
				ObservedGeneration: 1, Replicas: all, ReadyReplicas: ready, AvailableReplicas: ready, CurrentReplicas: all, UpdatedReplicas: updated,
				CurrentRevision: s.revision(updated < all), UpdateRevision: s.revision(false),
			},
		}
		if updated < all {
			set.Status.CurrentReplicas = all - updated
		}
		if s.Claim != "" {
			set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{{ObjectMeta: metav1.ObjectMeta{Name: s.Claim}}}
		}
		return set
	})
}

// AddDaemonSet adds a DaemonSet to the manifest.
func (r *Release) AddDaemonSet(name string, pods ...SetPod) *PodSet {
	return r.addPodSet(kind{"apps/v1", "DaemonSet"}, name, pods, func(meta metav1.ObjectMeta, s *PodSet) metav1.Object {
		all, ready, updated := s.count()
		return &appsv1.DaemonSet{
			ObjectMeta: meta,
			Spec:       appsv1.DaemonSetSpec{Selector: &metav1.LabelSelector{MatchLabels: s.labels()}, Template: s.template()},
			Status: appsv1.DaemonSetStatus{
				ObservedGeneration: 1, DesiredNumberScheduled: all + s.Refused, CurrentNumberScheduled: all, UpdatedNumberScheduled: updated,
				NumberReady: ready, NumberAvailable: ready, NumberUnavailable: all + s.Refused - ready,
			},
		}
	})
}

func (r *Release) addPodSet(k kind, name string, pods []SetPod, render func(metav1.ObjectMeta, *PodSet) metav1.Object) *PodSet {
	s := &PodSet{Template: newTemplate("main", "main:1.0", corev1.RestartPolicyAlways), Name: name, Pods: pods}
	r.world.extend(ManagementServer, func(o *objects) {
		o.addFor(r, k, render(o.metaIn(r.targetNamespace(), name, r.Age, s.labels()), s))
		for i, pod := range s.Pods {
			template := Template{Pod: *s.Pod.DeepCopy(), Fault: pod.Fault}
			if pod.Outdated {
				template.Pod.Containers[0].Image = "example.org/main:0.9"
			}
			if s.Claim != "" {
				template.mountClaim(s.Claim + "-" + s.PodName(i))
			}
			labels := merged(s.labels(), map[string]string{appsv1.ControllerRevisionHashLabelKey: s.revision(pod.Outdated)})
			o.addPod(o.ownedBy(o.metaIn(r.targetNamespace(), s.PodName(i), pod.Age, labels), k, name), template, pod.Node, pod.Age-pod.Startup)
		}
	})
	return s
}

package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const (
	progressDeadline = 10 * time.Minute
	shardLabel       = "sharding.fluxcd.io/key"
)

// Workload is a Deployment and its Pods.
type Workload struct {
	Template
	// Namespace defaults to the target namespace of the release that ships it.
	Namespace, Name string
	Labels          map[string]string
	Replicas        int32
	Age             time.Duration
	// FaultAge dates a Fault that began after the rollout had finished. Zero means it never did.
	FaultAge time.Duration
	// Startup is how long its Pods took to become ready.
	Startup time.Duration
	// Spared counts the Pods that the Fault leaves running.
	Spared int32
	Node   string
}

func newWorkload(name, container string, age time.Duration) *Workload {
	return &Workload{
		Template: newTemplate(container, container+":1.0", corev1.RestartPolicyAlways),
		Name:     name, Labels: map[string]string{"app.kubernetes.io/name": name}, Replicas: 1, Age: age,
	}
}

// Controller is a helm-controller Deployment.
type Controller struct{ Workload }

// AddController adds a running helm-controller that watches the releases that selector matches.
func (w *World) AddController(namespace, name, selector string) *Controller {
	controller := &Controller{*newWorkload(name, "helm-controller", platformAge)}
	controller.Namespace = namespace
	container := &controller.Pod.Containers[0]
	container.Name = "manager"
	container.Args = []string{"--watch-all-namespaces=true", "--log-level=info", "--watch-label-selector=" + selector}
	w.Controllers = append(w.Controllers, controller)
	return controller
}

// AddShard adds a helm-controller for one shard key, named as Cozystack names it.
func (w *World) AddShard(key string) *Controller {
	return w.AddController("cozy-fluxcd", "helm-controller-"+key, shardLabel+"="+key)
}

// Break makes the Pods of a Workload that had been running fail.
func (l *Workload) Break(age time.Duration, fault PodFault) { l.Fault, l.FaultAge = fault, age }

func (c *Controller) addFlag(flag string) {
	c.Pod.Containers[0].Args = append(c.Pod.Containers[0].Args, flag)
}

func (l *Workload) hash(namespace string) string { return letters(namespace+"/"+l.Name, 9) }

func (l *Workload) podNames(namespace string) []string {
	replicaSet := l.Name + "-" + l.hash(namespace)
	var names []string
	for i := range l.Replicas {
		names = append(names, replicaSet+"-"+letters(fmt.Sprint(replicaSet, i), 5))
	}
	slices.Sort(names)
	return names
}

func (o *objects) addWorkload(owner *Release, l *Workload) {
	namespace := l.Namespace
	if owner != nil {
		namespace = cmp.Or(namespace, owner.targetNamespace())
	}
	hash := l.hash(namespace)
	replicaSet := l.Name + "-" + hash
	quarter := intstr.FromString("25%")
	o.addFor(owner, kindDeployment, &appsv1.Deployment{
		ObjectMeta: o.metaIn(namespace, l.Name, l.Age, l.Labels),
		Spec: appsv1.DeploymentSpec{
			Replicas: &l.Replicas, RevisionHistoryLimit: new(int32(10)), ProgressDeadlineSeconds: new(int32(progressDeadline / time.Second)),
			Selector: &metav1.LabelSelector{MatchLabels: l.Labels},
			Strategy: appsv1.DeploymentStrategy{
				Type:          appsv1.RollingUpdateDeploymentStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDeployment{MaxSurge: &quarter, MaxUnavailable: &quarter},
			},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: l.Labels}, Spec: l.Pod},
		},
		Status: o.deploymentStatus(l, replicaSet),
	})
	if owner != nil && !owner.applied() {
		return
	}
	labels := merged(l.Labels, map[string]string{appsv1.DefaultDeploymentUniqueLabelKey: hash})
	// The spared Pods come last, to catch a reader that takes the first.
	for i, name := range l.podNames(namespace) {
		template, age, since := l.Template, l.Age, cmp.Or(l.FaultAge, l.Age-l.Startup)
		if i >= int(l.Replicas-l.Spared) {
			template.Fault, since = PodFault{}, l.Age
		} else if l.Fault.Step == PodNotScheduled {
			// A Pod never loses its Node, so this one is a replacement.
			age = since
		}
		o.addPod(o.ownedBy(o.metaIn(namespace, name, age, labels), kind{"apps/v1", "ReplicaSet"}, replicaSet), template, l.Node, since)
	}
}

func (o *objects) deploymentStatus(l *Workload, replicaSet string) appsv1.DeploymentStatus {
	condition := func(conditionType appsv1.DeploymentConditionType, status corev1.ConditionStatus, reason, message string, age time.Duration) appsv1.DeploymentCondition {
		return appsv1.DeploymentCondition{
			Type: conditionType, Status: status, Reason: reason, Message: message,
			LastUpdateTime: o.ago(age), LastTransitionTime: o.ago(age),
		}
	}
	progress := func(status corev1.ConditionStatus, reason, verb string, age time.Duration) appsv1.DeploymentCondition {
		return condition(appsv1.DeploymentProgressing, status, reason, fmt.Sprintf("ReplicaSet %q %s.", replicaSet, verb), age)
	}
	since := cmp.Or(l.FaultAge, l.Age)
	status := appsv1.DeploymentStatus{ObservedGeneration: 1, Replicas: l.Replicas, UpdatedReplicas: l.Replicas}
	progressing := progress(corev1.ConditionTrue, "NewReplicaSetAvailable", "has successfully progressed", l.Age)
	if l.Fault.Step == PodRunning {
		status.ReadyReplicas, status.AvailableReplicas = l.Replicas, l.Replicas
		status.Conditions = []appsv1.DeploymentCondition{
			condition(appsv1.DeploymentAvailable, corev1.ConditionTrue, "MinimumReplicasAvailable", "Deployment has minimum availability.", since),
			progressing,
		}
		return status
	}

	// The deadline runs only during a rollout.
	if l.FaultAge == 0 {
		progressing = progress(corev1.ConditionTrue, "ReplicaSetUpdated", "is progressing", l.Age)
		if l.Age > progressDeadline {
			progressing = progress(corev1.ConditionFalse, "ProgressDeadlineExceeded", "has timed out progressing", l.Age-progressDeadline)
		}
	}
	status.ReadyReplicas, status.AvailableReplicas, status.UnavailableReplicas = l.Spared, l.Spared, l.Replicas-l.Spared
	status.Conditions = []appsv1.DeploymentCondition{
		condition(appsv1.DeploymentAvailable, corev1.ConditionFalse, "MinimumReplicasUnavailable", "Deployment does not have minimum availability.", since),
		progressing,
	}
	if l.Fault.Step == PodNotCreated {
		status.Replicas, status.UpdatedReplicas = l.Spared, l.Spared
		status.Conditions = append(status.Conditions, condition(appsv1.DeploymentReplicaFailure, corev1.ConditionTrue, l.Fault.Reason, l.Fault.Message, since))
	}
	return status
}

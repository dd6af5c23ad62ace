package scenario

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// ship adds an object to the manifest.
func (r *Release) ship(k kind, object metav1.Object) {
	r.world.extend(ManagementServer, func(o *objects) { o.addFor(r, k, object) })
}

func (r *Release) shippedMeta(name string) metav1.ObjectMeta {
	return r.world.metaIn(r.targetNamespace(), name, r.Age, nil)
}

// shipBalancer adds a LoadBalancer Service, which has an address if hostname is set.
func (r *Release) shipBalancer(name, hostname string) {
	service := serviceFor(r.shippedMeta(name), r.Workload())
	service.Spec.Type = corev1.ServiceTypeLoadBalancer
	if hostname != "" {
		service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{Hostname: hostname}}
	}
	r.ship(kind{"v1", "Service"}, service)
}

func serviceFor(meta metav1.ObjectMeta, backend *Workload) *corev1.Service {
	return &corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{
		Type: corev1.ServiceTypeClusterIP, ClusterIP: address("10.96", meta.Name), Selector: backend.Labels,
		Ports: []corev1.ServicePort{{Port: 443, Protocol: corev1.ProtocolTCP, TargetPort: intstr.FromInt32(8443)}},
	}}
}

type conditionsOnly struct {
	Conditions []metav1.Condition `json:"conditions"`
}

// shipUnready adds a custom resource that is not Ready, and whose job is to make a Secret.
func (r *Release) shipUnready(k kind, name, secret, reason, message string) {
	r.ship(k, &custom[map[string]string, conditionsOnly]{
		r.shippedMeta(name), map[string]string{"secretName": secret},
		conditionsOnly{[]metav1.Condition{r.world.condition(conditionReady, metav1.ConditionFalse, reason, message, r.Age)}},
	})
}

func (t *Template) mountClaim(claim string) {
	t.mount("state", corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim}})
}

func singleWriterClaim(meta metav1.ObjectMeta, class string, phase corev1.PersistentVolumeClaimPhase) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{
		ObjectMeta: meta,
		Spec:       corev1.PersistentVolumeClaimSpec{StorageClassName: &class, AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}},
		Status:     corev1.PersistentVolumeClaimStatus{Phase: phase},
	}
}

func (w *World) offerClass(name string, mode storagev1.VolumeBindingMode) {
	w.Add(ManagementServer, "storage.k8s.io/v1", "StorageClass", &storagev1.StorageClass{
		ObjectMeta: w.metaIn("", name, platformAge, nil), Provisioner: "disks.example.org", VolumeBindingMode: &mode,
	})
}

// addHostSince adds a Node of the management cluster whose Ready condition has had that status since age.
func (w *World) addHostSince(name string, ready corev1.ConditionStatus, age time.Duration) {
	condition := corev1.NodeCondition{Type: corev1.NodeReady, Status: ready, Reason: "KubeletReady", LastTransitionTime: w.ago(age)}
	if ready != corev1.ConditionTrue {
		condition.Reason, condition.Message = "NodeStatusUnknown", "Kubelet stopped posting node status."
	}
	w.Add(ManagementServer, "v1", "Node", &corev1.Node{
		ObjectMeta: w.metaIn("", name, platformAge, nil), Status: corev1.NodeStatus{Conditions: []corev1.NodeCondition{condition}},
	})
}

package scenario

import (
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var kindService = kind{"v1", "Service"}

// RunInTenant adds a Deployment to the tenant. Its owner is an add-on, or nil.
func (w *World) RunInTenant(owner *Release, namespace, name string) *Workload {
	workload := newWorkload(name, name, w.Cluster.upAge())
	workload.Namespace, workload.Node = namespace, w.Workers()[0].VMName
	w.extend(TenantServer, func(o *objects) { o.addWorkload(owner, workload) })
	return workload
}

// PublishAPI gives the tenant's API an Ingress of the class, and the management cluster a controller of class "edge".
func (w *World) PublishAPI(class string, age time.Duration) (controller *Workload) {
	const namespace, served = "edge", "edge"
	labels := map[string]string{"app.kubernetes.io/instance": "edge-proxy"}
	controller = newWorkload("edge-controller", "controller", platformAge)
	controller.Namespace = namespace
	w.extend(ManagementServer, func(o *objects) {
		o.addWorkload(nil, controller)
		o.add(kindService, serviceFor(o.metaIn(namespace, controller.Name, platformAge, labels), controller))
		meta := o.metaIn("", served, platformAge, labels)
		meta.Annotations = map[string]string{"meta.helm.sh/release-namespace": namespace}
		o.add(kind{"networking.k8s.io/v1", "IngressClass"}, &networkingv1.IngressClass{
			ObjectMeta: meta, Spec: networkingv1.IngressClassSpec{Controller: "example.org/edge"},
		})
		ingress := &networkingv1.Ingress{
			ObjectMeta: o.meta(w.Cluster.Name, age, map[string]string{"kamaji.clastix.io/name": w.Cluster.Name}),
			Spec:       networkingv1.IngressSpec{IngressClassName: &class},
		}
		if class == served {
			ingress.Status.LoadBalancer.Ingress = []networkingv1.IngressLoadBalancerIngress{{IP: "192.0.2.7"}}
		}
		o.add(kind{"networking.k8s.io/v1", "Ingress"}, ingress)
	})
	return controller
}

// lastHeard dates each Node's status, and its Lease.
func (w *World) lastHeard(status time.Duration, leases ...time.Duration) {
	for at, k := range w.Workers() {
		ready := k.readiness()
		ready.LastHeartbeatTime, ready.LastTransitionTime = w.ago(status), w.ago(k.joinAge())
		w.Patch(TenantServer, kindNode.name, k.VMName, SetField([]corev1.NodeCondition{ready}, "status", "conditions"))
		if at < len(leases) {
			w.Add(TenantServer, "coordination.k8s.io/v1", "Lease", &coordinationv1.Lease{
				ObjectMeta: w.metaIn(corev1.NamespaceNodeLease, k.VMName, k.joinAge(), nil),
				Spec:       coordinationv1.LeaseSpec{RenewTime: &metav1.MicroTime{Time: w.ago(leases[at]).Time}},
			})
		}
	}
}

func (w *World) taint(k *Worker, key string) {
	taints := []corev1.Taint{{Key: key, Effect: corev1.TaintEffectNoSchedule}}
	w.Patch(TenantServer, kindNode.name, k.VMName, SetField(taints, "spec", "taints"))
}

// addTenantVolume adds the DataVolume that KubeVirt's CSI driver makes for a claim in the named cluster.
func (w *World) addTenantVolume(cluster, phase string, age time.Duration, conditions ...metav1.Condition) {
	type status struct {
		Phase      string             `json:"phase"`
		Conditions []metav1.Condition `json:"conditions,omitempty"`
	}
	w.Add(ManagementServer, "cdi.kubevirt.io/v1beta1", "DataVolume", &custom[none, status]{
		ObjectMeta: w.meta("pvc-5e0c", age, map[string]string{"cluster.x-k8s.io/cluster-name": cluster}),
		Status:     status{phase, conditions},
	})
}

// addLoadBalancer adds one that has the address, or else only the Warning.
func (w *World) addLoadBalancer(server Server, age time.Duration, ip, warning string) {
	service := &corev1.Service{ObjectMeta: w.meta("a41f7", age, w.Cluster.labels()), Spec: corev1.ServiceSpec{
		Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{{Port: 80}},
	}}
	if ip != "" {
		service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: ip}}
	}
	w.extend(server, func(o *objects) {
		o.add(kindService, service)
		o.addEvent("balancer", Event{"v1", "Service", service.Name, corev1.EventTypeWarning, "SyncLoadBalancerFailed", warning, age})
	})
}

// guard adds a webhook to the tenant that has no Pod. Tests only read these resources, so no server calls it.
func (w *World) guard(resource string, policy admissionv1.FailurePolicyType) {
	const name = "gate"
	w.Add(TenantServer, "v1", "Service", serviceFor(w.metaIn("policy", name, settled, nil), newWorkload(name, name, settled)))
	w.Add(TenantServer, "admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", &admissionv1.ValidatingWebhookConfiguration{
		ObjectMeta: w.metaIn("", name, settled, nil),
		Webhooks: []admissionv1.ValidatingWebhook{{
			Name: "gate.example.org", AdmissionReviewVersions: []string{"v1"}, SideEffects: new(admissionv1.SideEffectClassNone),
			ClientConfig:  admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Namespace: "policy", Name: name}},
			FailurePolicy: &policy,
			Rules: []admissionv1.RuleWithOperations{{
				Operations: []admissionv1.OperationType{admissionv1.Create},
				Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{resource}},
			}},
		}},
	})
}

// withoutCNIPods leaves every Node without a network. If there is a refusal, the CNI's DaemonSet has it as an Event.
func (w *World) withoutCNIPods(refusal string) {
	for _, k := range w.WorkersStopAt(NodeUnready, "").Workers() {
		w.Remove(TenantServer, kindPod.name, k.CNIPodName())
	}
	if refusal == "" {
		return
	}
	w.extend(TenantServer, func(o *objects) {
		o.add(kind{"apps/v1", "DaemonSet"}, &appsv1.DaemonSet{
			ObjectMeta: o.meta("cilium", w.Cluster.upAge(), nil),
			Status:     appsv1.DaemonSetStatus{ObservedGeneration: 1, DesiredNumberScheduled: int32(len(w.Workers()))},
		})
		o.addEvent("cni", Event{"apps/v1", "DaemonSet", "cilium", corev1.EventTypeWarning, "FailedCreate", refusal, young})
	})
}

// manage makes the first pool one whose cloud configures its instances.
func (w *World) manage() *Pool {
	pool := w.UseOtherProviders().Pool().AsMachinePool()
	w.Patch(ManagementServer, "MachinePool", pool.Name, SetField(map[string]string{"dataSecretName": ""}, "spec", "template", "spec", "bootstrap"))
	return pool
}

// beforeControlPlane leaves a Cluster as its topology has it before anything is made.
func (w *World) beforeControlPlane(conditions ...metav1.Condition) {
	w.UseOtherProviders().ControlPlaneNeverUp(Starting())
	w.Cluster.Pools = nil
	w.Patch(ManagementServer, "Cluster", w.Cluster.Name, func(cluster *unstructured.Unstructured) {
		unstructured.RemoveNestedField(cluster.Object, "spec", "controlPlaneRef")
		unstructured.RemoveNestedField(cluster.Object, "spec", "infrastructureRef")
		for _, condition := range conditions {
			putCondition(condition)(cluster)
		}
	})
}

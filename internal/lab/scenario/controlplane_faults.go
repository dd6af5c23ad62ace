package scenario

import (
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/clientcmd"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
	capiv2 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// ProviderStepFails leaves one of the conditions of Kamaji's provider False, and the rest as they were.
func (w *World) ProviderStepFails(step, message string, age time.Duration) *World {
	return w.Patch(ManagementServer, kindKamajiControlPlane.name, w.Cluster.Name, putCondition(w.condition(step, metav1.ConditionFalse, "Pending", message, age)))
}

// ProbeFails is Cluster API losing its connection to a tenant that serves.
func (w *World) ProbeFails(age time.Duration) *World {
	w.Add(ManagementServer, "cilium.io/v2", "CiliumNetworkPolicy", &custom[none, none]{ObjectMeta: w.meta("isolate", platformAge, nil)})
	w.Add(ManagementServer, "cilium.io/v2", "CiliumClusterwideNetworkPolicy", &custom[none, none]{ObjectMeta: w.metaIn("", "isolate", platformAge, nil)})
	message := "Remote connection probe failed, probe last succeeded at " + w.ago(age).Format(time.RFC3339)
	return w.Patch(ManagementServer, "Cluster", w.Cluster.Name, putCondition(w.condition("RemoteConnectionProbe", metav1.ConditionFalse, "ProbeFailed", message, age)))
}

// CertificateEnds gives every user in a kubeconfig Secret a client certificate that ended at age, which may be negative.
func (w *World) CertificateEnds(secret string, age time.Duration) *World {
	template, key := certificateTemplate(3, pkix.Name{CommonName: "kubernetes-admin"}), privateKey(w.seed("admin"))
	template.NotAfter = w.Now.Add(-age)
	certificate := must(x509.CreateCertificate(stream(secret), template, authorityTemplate(), key.Public(), privateKey(w.seed("ca"))))
	return w.Patch(ManagementServer, kindSecret.name, secret, func(object *unstructured.Unstructured) {
		data, _, _ := unstructured.NestedStringMap(object.Object, "data")
		for name, encoded := range data {
			config := must(clientcmd.Load(must(base64.StdEncoding.DecodeString(encoded))))
			for _, user := range config.AuthInfos {
				user.ClientCertificateData, user.ClientKeyData = encodePEM("CERTIFICATE", certificate), encodePEM("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
			}
			data[name] = base64Of(must(clientcmd.Write(*config)))
		}
		SetField(data, "data")(object)
	})
}

// InfrastructureNeverReady is a Cluster whose infrastructure has not come up. Without a reason, its object says nothing.
func (w *World) InfrastructureNeverReady(reason, message string) *World {
	c := w.Cluster
	unready := w.condition("InfrastructureReady", metav1.ConditionFalse, "NotReady", message, c.Age)
	w.Patch(ManagementServer, "Cluster", c.Name, putCondition(unready)).Patch(ManagementServer, "Cluster", c.Name, func(object *unstructured.Unstructured) {
		unstructured.RemoveNestedField(object.Object, "status", "infrastructureReady")
		unstructured.RemoveNestedField(object.Object, "status", "initialization", "infrastructureProvisioned")
	})
	var status conditioned
	if reason != "" {
		status.Conditions = []metav1.Condition{w.condition("LoadBalancerReady", metav1.ConditionFalse, reason, message, c.Age)}
	}
	infrastructure := w.infrastructure("Cluster")
	if !c.Foreign {
		return w.Patch(ManagementServer, infrastructure.name, c.Name, SetField(status, "status"))
	}
	return w.Add(ManagementServer, infrastructure.apiVersion, infrastructure.name, &custom[none, conditioned]{ObjectMeta: w.meta(c.Name, c.Age, nil), Status: status})
}

// AddControlPlaneMachine adds a Machine of the control plane whose infrastructure fails with the message.
func (w *World) AddControlPlaneMachine(message string) (name string) {
	return w.addPlaneMachine("control-plane-machine", w.Cluster.Age, func(machine *capi.Machine) {
		machine.Status.Phase = string(capi.MachinePhaseProvisioning)
		machine.Status.V1Beta2.Conditions = []metav1.Condition{w.condition("InfrastructureReady", metav1.ConditionFalse, "InstanceCreateFailed", message, w.Cluster.Age)}
	})
}

func (w *World) addPlaneMachine(seed string, age time.Duration, edit func(*capi.Machine)) (name string) {
	c := w.Cluster
	name = c.Name + "-cp-" + w.random(seed, 5)
	w.extend(ManagementServer, func(o *objects) {
		machine := &capi.Machine{
			ObjectMeta: o.meta(name, age, merged(c.labels(), map[string]string{capi.MachineControlPlaneLabel: ""})),
			Spec: capi.MachineSpec{
				ClusterName: c.Name, InfrastructureRef: *o.reference(o.infrastructure("Machine"), name),
				Bootstrap: capi.Bootstrap{ConfigRef: o.reference(o.bootstrapKind(Kubeadm, ""), name), DataSecretName: &name},
			},
			Status: capi.MachineStatus{V1Beta2: &capi.MachineV1Beta2Status{}},
		}
		edit(machine)
		if o.ClusterAPIVersion == V1Beta1 {
			o.add(o.clusterAPI("Machine"), machine)
			return
		}
		converted := &capiv2.Machine{}
		check(capi.Convert_v1beta1_Machine_To_v1beta2_Machine(machine, converted, nil))
		convertReferences(&machine.Spec, &converted.Spec)
		o.add(o.clusterAPI("Machine"), converted)
	})
	return name
}

// ControlPlaneRestarts gives each control-plane Pod a history of restarts, the last for lack of memory a minute ago.
func (w *World) ControlPlaneRestarts(restarts int32) *World {
	return w.extend(ManagementServer, func(o *objects) {
		for _, object := range o.live {
			if object.GetKind() != kindPod.name || object.GetLabels()["kamaji.clastix.io/name"] != w.Cluster.Name {
				continue
			}
			var pod corev1.Pod
			check(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &pod))
			status := &pod.Status.ContainerStatuses[0]
			status.RestartCount = restarts
			status.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{
				ExitCode: 137, Reason: "OOMKilled", StartedAt: w.ago(2 * time.Minute), FinishedAt: w.ago(time.Minute),
			}
			SetField(pod.Status, "status")(object)
		}
	})
}

type dataStoreSpec struct {
	Driver    string   `json:"driver"`
	Endpoints []string `json:"endpoints"`
}

// AddEtcd gives the control plane a DataStore of its own, with three members, of which the fault spares some.
func (w *World) AddEtcd(fault PodFault, spared int32) *World {
	return w.extend(ManagementServer, func(o *objects) {
		members := newWorkload("etcd", "etcd", w.Cluster.Age)
		members.Namespace, members.Replicas, members.Spared = o.Namespace, 3, spared
		members.Break(stuck, fault)
		o.addWorkload(nil, members)
		o.add(kind{"v1", "Service"}, &corev1.Service{ObjectMeta: o.meta("etcd", w.Cluster.Age, nil), Spec: corev1.ServiceSpec{
			Selector: members.Labels, ClusterIP: corev1.ClusterIPNone, Ports: []corev1.ServicePort{{Port: 2379}},
		}})
		o.add(kindDataStore, &custom[dataStoreSpec, none]{
			ObjectMeta: o.metaIn("", o.Namespace, w.Cluster.Age, nil),
			Spec:       dataStoreSpec{"etcd", []string{fmt.Sprintf("etcd.%s.svc:2379", o.Namespace)}},
		})
	}).Patch(ManagementServer, kindKamajiControlPlane.name, w.Cluster.Name, SetField(w.Namespace, "spec", "dataStoreName"))
}

// AddProviderController adds the Deployment of Cluster API, or of one of its providers.
func (w *World) AddProviderController(name, provider string) *Workload {
	return w.addOperator("cozy-cluster-api", name, map[string]string{"cluster.x-k8s.io/provider": provider})
}

func (w *World) addOperator(namespace, name string, labels map[string]string) *Workload {
	controller := newWorkload(name, "manager", platformAge)
	controller.Namespace, controller.Labels = namespace, merged(controller.Labels, labels)
	w.extend(ManagementServer, func(o *objects) { o.addWorkload(nil, controller) })
	return controller
}

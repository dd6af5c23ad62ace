package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const (
	datastoreName        = "shared"
	inClusterKey         = "super-admin.svc"
	controlPlaneReplicas = 2
)

var (
	kindDataStore           = kind{"kamaji.clastix.io/v1alpha1", "DataStore"}
	kindKamajiControlPlane  = kind{"controlplane.cluster.x-k8s.io/v1alpha1", "KamajiControlPlane"}
	kindForeignControlPlane = kind{"controlplane.cluster.x-k8s.io/v1beta1", "K0smotronControlPlane"}
)

// ControlPlane is the tenant's hosted control plane.
type ControlPlane struct {
	ServiceIP string
	// Version is the one that runs, which lags the wanted one during an upgrade.
	Version string
	// Fault stops its Pods.
	Fault PodFault
	// FaultAge dates an outage of a control plane that had been up. Zero means it never was.
	FaultAge time.Duration
	// Spared counts the Pods that the Fault leaves running. With any, the API serves.
	Spared int32
	// UpAge dates its first start and its kubeconfig, if they are younger than the cluster.
	UpAge time.Duration
	// Name is empty for one that is named as its Cluster.
	Name string
	// NoKubeconfig means that no admin kubeconfig is published.
	NoKubeconfig bool
}

func (p ControlPlane) readyReplicas() int32 {
	if p.whole() {
		return controlPlaneReplicas
	}
	return p.Spared
}

func (c *Cluster) upAge() time.Duration { return cmp.Or(c.ControlPlane.UpAge, c.Age) }

func (p ControlPlane) whole() bool       { return p.Fault.Step == PodRunning }
func (p ControlPlane) up() bool          { return p.readyReplicas() > 0 }
func (p ControlPlane) initialized() bool { return p.up() || p.FaultAge > 0 }

type endpoint struct {
	Host string `json:"host"`
	Port int32  `json:"port"`
}

type kamajiSpec struct {
	ControlPlaneEndpoint endpoint `json:"controlPlaneEndpoint"`
	DataStoreName        string   `json:"dataStoreName"`
	Replicas             int32    `json:"replicas"`
	Version              string   `json:"version"`
}

type kamajiStatus struct {
	Conditions                  []metav1.Condition `json:"conditions"`
	ExternalManagedControlPlane bool               `json:"externalManagedControlPlane"`
	Initialized                 bool               `json:"initialized"`
	Ready                       bool               `json:"ready"`
	Replicas                    int32              `json:"replicas"`
	ReadyReplicas               int32              `json:"readyReplicas"`
	UpdatedReplicas             int32              `json:"updatedReplicas"`
	UnavailableReplicas         int32              `json:"unavailableReplicas"`
	Selector                    string             `json:"selector"`
	Version                     string             `json:"version"`
}

type tenantControlPlaneSpec struct {
	DataStore  string `json:"dataStore"`
	Kubernetes struct {
		Version string `json:"version"`
	} `json:"kubernetes"`
}

type tenantControlPlaneStatus struct {
	ControlPlaneEndpoint string `json:"controlPlaneEndpoint"`
	Kubeconfig           struct {
		Admin struct {
			SecretName string `json:"secretName"`
		} `json:"admin"`
	} `json:"kubeconfig,omitzero"`
	KubernetesResources struct {
		Version struct {
			Status  string `json:"status"`
			Version string `json:"version"`
		} `json:"version"`
	} `json:"kubernetesResources"`
}

func (o *objects) addControlPlane(c *Cluster) {
	o.addCredentials(c)
	if c.Foreign {
		return
	}
	o.addKamajiControlPlane(c)
	o.addTenantControlPlane(c)
	o.addKubevirtCluster(c)
	o.add(kindDataStore, &custom[dataStoreSpec, none]{
		ObjectMeta: o.metaIn("", datastoreName, platformAge, nil), Spec: dataStoreSpec{"etcd", []string{"etcd.example.org:2379"}},
	})

	selector := map[string]string{"kamaji.clastix.io/name": c.planeName()}
	pods := newWorkload(c.planeName(), "kube-apiserver", c.Age)
	pods.Namespace, pods.Replicas, pods.Node = o.Namespace, controlPlaneReplicas, o.ControlPlaneNode
	pods.Labels = merged(selector, map[string]string{"kamaji.clastix.io/component": "deployment"})
	pods.Break(c.ControlPlane.FaultAge, c.ControlPlane.Fault)
	pods.Spared = c.ControlPlane.Spared
	o.addWorkload(nil, pods)

	port := func(name string, number int32) corev1.ServicePort {
		return corev1.ServicePort{Name: name, Port: number, TargetPort: intstr.FromInt32(number), Protocol: corev1.ProtocolTCP}
	}
	o.add(kind{"v1", "Service"}, &corev1.Service{
		ObjectMeta: o.meta(c.planeName(), c.Age, merged(selector, map[string]string{"kamaji.clastix.io/project": "kamaji"})),
		Spec: corev1.ServiceSpec{
			Type: corev1.ServiceTypeClusterIP, ClusterIP: c.ControlPlane.ServiceIP, ClusterIPs: []string{c.ControlPlane.ServiceIP},
			Ports:    []corev1.ServicePort{port("kube-apiserver", 6443), port("konnectivity-server", 8132), port("talos-trustd", 50001)},
			Selector: selector, SessionAffinity: corev1.ServiceAffinityNone,
			IPFamilies: []corev1.IPFamily{corev1.IPv4Protocol}, IPFamilyPolicy: new(corev1.IPFamilyPolicySingleStack),
			InternalTrafficPolicy: new(corev1.ServiceInternalTrafficPolicyCluster),
		},
	})
}

func (o *objects) addKamajiControlPlane(c *Cluster) {
	p := c.ControlPlane
	step := func(conditionType string, done bool, age time.Duration) metav1.Condition {
		if done {
			return o.condition(conditionType, metav1.ConditionTrue, "Succeeded", "", age)
		}
		// The provider marks an ordinary wait as Failed.
		return o.condition(conditionType, metav1.ConditionFalse, "Failed", "TenantControlPlane in "+p.phase()+" status, enqueue back", age)
	}
	status := kamajiStatus{
		Conditions: []metav1.Condition{
			step("TenantControlPlaneCreated", true, c.Age),
			step("KamajiControlPlaneIsInitialized", p.initialized(), c.upAge()),
		},
		ExternalManagedControlPlane: true, Initialized: p.initialized(), Ready: p.whole(),
		ReadyReplicas: p.readyReplicas(), UpdatedReplicas: controlPlaneReplicas,
		Replicas: controlPlaneReplicas, Selector: "kamaji.clastix.io/name=" + c.planeName(), Version: p.Version,
	}
	// A reconciliation stops at its first failed step.
	if p.initialized() {
		status.Conditions = append(status.Conditions,
			step("KubeadmResourcesCreated", true, c.upAge()), step("KamajiControlPlaneIsReady", p.whole(), cmp.Or(p.FaultAge, c.upAge())))
	}
	status.UnavailableReplicas = controlPlaneReplicas - status.ReadyReplicas
	meta := o.ownedBy(o.meta(c.planeName(), c.Age, c.labels()), o.clusterAPI("Cluster"), c.Name)
	meta.Annotations = map[string]string{"kamaji.clastix.io/kubeconfig-secret-key": inClusterKey}
	o.addFor(o.Release, kindKamajiControlPlane, &custom[kamajiSpec, kamajiStatus]{
		meta, kamajiSpec{endpoint{o.ingressHost(), 443}, datastoreName, controlPlaneReplicas, kubernetesVersion}, status,
	})
}

func (p ControlPlane) phase() string {
	switch {
	case !p.initialized():
		return "Provisioning"
	case !p.up():
		return "NotReady"
	case p.Version != kubernetesVersion:
		return "Upgrading"
	case !p.whole():
		return "Unknown"
	default:
		return "Ready"
	}
}

func (o *objects) addTenantControlPlane(c *Cluster) {
	object := &custom[tenantControlPlaneSpec, tenantControlPlaneStatus]{
		ObjectMeta: o.ownedBy(o.meta(c.planeName(), c.Age, c.labels()), kindKamajiControlPlane, c.planeName()),
	}
	object.Spec.DataStore, object.Spec.Kubernetes.Version = datastoreName, kubernetesVersion
	object.Status.ControlPlaneEndpoint = o.ingressHost() + ":443"
	version := &object.Status.KubernetesResources.Version
	version.Status, version.Version = c.ControlPlane.phase(), c.ControlPlane.Version
	if !c.ControlPlane.NoKubeconfig {
		object.Status.Kubeconfig.Admin.SecretName = o.adminKubeconfigName()
	}
	o.add(kind{"kamaji.clastix.io/v1alpha1", "TenantControlPlane"}, object)
}

func (o *objects) addCredentials(c *Cluster) {
	ca := map[string]string{"tls.crt": string(o.CAPEM)}
	if !c.Foreign {
		ca["ca.crt"] = string(o.CAPEM)
	}
	o.add(kindSecret, newSecret(o.meta(c.Name+"-ca", c.Age, c.labels()), corev1.SecretTypeOpaque, ca))
	if c.ControlPlane.NoKubeconfig {
		return
	}

	kubeconfigs := o.kubeconfigs()
	if !c.Foreign {
		o.add(kindSecret, newSecret(o.meta(o.adminKubeconfigName(), c.upAge(), c.labels()), corev1.SecretTypeOpaque, kubeconfigs))
	}
	// Kamaji's provider copies the in-cluster key. Another provider publishes an address that works outside.
	preferred := inClusterKey
	if c.Foreign {
		preferred = "super-admin.conf"
	}
	value := cmp.Or(kubeconfigs[preferred], kubeconfigs[slices.Min(slices.Collect(maps.Keys(kubeconfigs)))])
	o.add(kindSecret, newSecret(o.meta(c.Name+"-kubeconfig", c.upAge(), c.labels()), "cluster.x-k8s.io/secret", map[string]string{"value": value}))
}

func (o *objects) kubeconfigs() map[string]string {
	kubeconfigs := map[string]string{}
	for key, value := range o.Kubeconfigs {
		kubeconfigs[key] = string(value)
	}
	if len(kubeconfigs) > 0 {
		return kubeconfigs
	}
	ca := base64Of(o.CAPEM)
	for _, user := range []string{"admin", "super-admin"} {
		kubeconfigs[user+".conf"] = fmt.Sprintf(kubeconfigFormat, o.ingressHost()+":443", ca, user)
		kubeconfigs[user+".svc"] = fmt.Sprintf(kubeconfigFormat, o.serviceHost()+":6443", ca, user)
	}
	return kubeconfigs
}

const kubeconfigFormat = `apiVersion: v1
kind: Config
clusters:
- name: tenant
  cluster:
    server: https://%s
    certificate-authority-data: %s
users:
- name: %[3]s
  user: {}
contexts:
- name: tenant
  context:
    cluster: tenant
    user: %[3]s
current-context: tenant
`

func (c *Cluster) planeName() string { return cmp.Or(c.ControlPlane.Name, c.Name) }

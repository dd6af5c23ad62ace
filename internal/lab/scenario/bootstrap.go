package scenario

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubeadm "sigs.k8s.io/cluster-api/api/bootstrap/kubeadm/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
	kubeadmv2 "sigs.k8s.io/cluster-api/api/bootstrap/kubeadm/v1beta2"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // As above.
)

type talosSpec struct {
	GenerateType string `json:"generateType"`
	Data         string `json:"data"`
}

type talosStatus struct {
	Ready          bool            `json:"ready"`
	DataSecretName string          `json:"dataSecretName,omitempty"`
	Conditions     capi.Conditions `json:"conditions"`
}

type templateOf[Spec any] struct {
	Template struct {
		Spec Spec `json:"spec"`
	} `json:"template"`
}

// DataSecretName is the Secret that holds the worker's bootstrap data.
func (k *Worker) DataSecretName() string {
	if k.Bootstrap == Kubeadm {
		return k.Name
	}
	return k.Name + "-bootstrap-data"
}

func (k *Worker) dataState() state {
	switch {
	case k.Stage > AwaitingData:
		return state{}
	case k.Message == "":
		return state{reason: "WaitingForDataSecret"}
	default:
		return state{"DataSecretGenerationFailed", k.Message}
	}
}

func (w *World) bootstrapKind(bootstrap Bootstrap, suffix string) kind {
	version := map[Bootstrap]string{Talos: "v1alpha3", Kubeadm: w.ClusterAPIVersion}[bootstrap]
	return kind{"bootstrap.cluster.x-k8s.io/" + version, string(bootstrap) + suffix}
}

func (o *objects) addBootstrapTemplate(p *Pool, bootstrap Bootstrap) {
	k := o.bootstrapKind(bootstrap, "Template")
	if bootstrap == Kubeadm {
		// It has no token, and nothing else in it matters to a diagnosis.
		template := &custom[templateOf[none], none]{ObjectMeta: o.meta(p.Name, p.Age, nil)}
		if p.Bootstrap == Kubeadm {
			o.addFor(p.Release, k, template)
		} else {
			o.add(k, template)
		}
		return
	}
	age := p.setAge()
	if p.revision > 0 {
		// That rollout changed only the machine template.
		age = p.Age
	}
	template := &custom[templateOf[talosSpec], none]{
		ObjectMeta: o.ownedBy(o.meta(p.Name, age, nil), kindKamajiControlPlane, o.Cluster.Name),
	}
	template.Spec.Template.Spec = talosSpec{"none", o.talosConfig(*p.Template)}
	// A Job applies it with kubectl, which copies the tokens into an annotation.
	template.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: string(must(encode(k, template).MarshalJSON()))}
	o.add(k, template)
}

func (o *objects) addBootstrapConfig(p *Pool, k *Worker) {
	configKind := o.bootstrapKind(k.Bootstrap, "")
	meta := o.ownedBy(o.meta(k.Name, k.Age, p.machineLabels(k)), o.clusterAPI("Machine"), k.Name)
	meta.Annotations = map[string]string{
		capi.TemplateClonedFromNameAnnotation:      p.Name,
		capi.TemplateClonedFromGroupKindAnnotation: configKind.name + "Template.bootstrap.cluster.x-k8s.io",
	}
	var data map[string]string
	if k.Bootstrap == Kubeadm {
		data = o.addKubeadmConfig(meta, k)
	} else {
		data = o.addTalosConfig(meta, k)
	}
	if k.Stage == AwaitingData {
		return
	}
	if k.CorruptData {
		// The token stays in the text, where a parser's error might quote it.
		data["value"] = "\x00\xff{[\tcluster: token: " + k.Config.Token.String()
	}
	secretMeta := o.ownedBy(o.meta(k.DataSecretName(), k.Age, o.Cluster.labels()), configKind, k.Name)
	o.add(kindSecret, newSecret(secretMeta, capi.ClusterSecretType, data))
}

func (o *objects) dataConditions(k *Worker) capi.Conditions {
	return capi.Conditions{o.oldCondition(capi.ReadyCondition, k.dataState(), k.Age), o.oldCondition("DataSecretAvailable", k.dataState(), k.Age)}
}

func (o *objects) addTalosConfig(meta metav1.ObjectMeta, k *Worker) map[string]string {
	config := o.talosConfig(k.Config)
	status := talosStatus{Ready: k.Stage > AwaitingData, Conditions: o.dataConditions(k)}
	if status.Ready {
		status.DataSecretName = k.DataSecretName()
	}
	o.add(o.bootstrapKind(Talos, ""), &custom[talosSpec, talosStatus]{meta, talosSpec{"none", config}, status})
	return map[string]string{"value": config}
}

func (o *objects) talosConfig(config JoinConfig) string {
	c := o.Cluster
	return fmt.Sprintf(`version: v1alpha1
machine:
  type: worker
  token: %s
  network:
    extraHostEntries:
      - ip: %s
        aliases:
          - %s
  kubelet:
    image: example.org/kubelet:%s
cluster:
  id: %s
  secret: %s
  clusterName: %s
  controlPlane:
    endpoint: https://%[3]s:6443
  token: %[8]s
  ca:
    crt: %s
    key: ""
`, c.TrustdToken, config.ServiceIP, config.Host, kubernetesVersion, o.random("cluster-id", 32), c.secret, c.Name, config.Token, base64Of(config.CAPEM))
}

func (o *objects) addKubeadmConfig(meta metav1.ObjectMeta, k *Worker) map[string]string {
	port := map[string]string{o.ingressHost(): "443"}[k.Config.Host]
	discovery := &kubeadm.BootstrapTokenDiscovery{
		Token: k.Config.Token.String(), APIServerEndpoint: k.Config.Host + ":" + cmp.Or(port, "6443"),
		CACertHashes: []string{publicKeyPin(k.Config.CAPEM)},
	}
	config := &kubeadm.KubeadmConfig{
		ObjectMeta: meta,
		Spec:       kubeadm.KubeadmConfigSpec{JoinConfiguration: &kubeadm.JoinConfiguration{Discovery: kubeadm.Discovery{BootstrapToken: discovery}}},
		Status: kubeadm.KubeadmConfigStatus{
			ObservedGeneration: 1, Ready: k.Stage > AwaitingData, Conditions: o.dataConditions(k),
			V1Beta2: &kubeadm.KubeadmConfigV1Beta2Status{Conditions: []metav1.Condition{
				o.newCondition(conditionReady, "Ready", k.dataState(), k.Age),
				o.newCondition("DataSecretAvailable", "Available", k.dataState(), k.Age),
			}},
		},
	}
	if config.Status.Ready {
		config.Status.DataSecretName = new(k.DataSecretName())
	}
	if o.ClusterAPIVersion == V1Beta1 {
		o.add(o.bootstrapKind(Kubeadm, ""), config)
	} else {
		converted := &kubeadmv2.KubeadmConfig{}
		check(kubeadm.Convert_v1beta1_KubeadmConfig_To_v1beta2_KubeadmConfig(config, converted, nil))
		converted.Status.Deprecated = nil
		converted.Status.Initialization.DataSecretCreated = &config.Status.Ready
		o.add(o.bootstrapKind(Kubeadm, ""), converted)
	}
	return map[string]string{"format": "cloud-config", "value": fmt.Sprintf(`## template: jinja
#cloud-config
write_files:
- path: /run/kubeadm/kubeadm-join-config.yaml
  content: |
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: JoinConfiguration
    discovery:
      bootstrapToken:
        apiServerEndpoint: %s
        caCertHashes:
        - %s
        token: %s
runcmd:
- kubeadm join --config /run/kubeadm/kubeadm-join-config.yaml
`, discovery.APIServerEndpoint, discovery.CACertHashes[0], discovery.Token)}
}

package scenario

import (
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
	capiv2 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// Autoscaler is the Deployment that the chart runs beside the cluster.
func (w *World) Autoscaler() *Workload {
	return w.Release.Workloads[slices.IndexFunc(w.Release.Workloads, func(l *Workload) bool { return l.Name == w.Cluster.Name+"-cluster-autoscaler" })]
}

// Autoscale puts the pool in the autoscaler's hands.
func (p *Pool) Autoscale(least, most int) *Pool {
	p.world.Autoscaler().Pod.Containers[0].Args = []string{"--cloud-provider=clusterapi", "--enforce-node-group-min-size=true"}
	p.world.Patch(ManagementServer, "MachineDeployment", p.Name, func(object *unstructured.Unstructured) {
		object.SetAnnotations(merged(object.GetAnnotations(), map[string]string{
			capi.AutoscalerMinSizeAnnotation: strconv.Itoa(least), capi.AutoscalerMaxSizeAnnotation: strconv.Itoa(most),
		}))
	})
	return p
}

// AddPendingPod adds a Pod to the tenant that no Node takes. declined is the autoscaler's Event on it, if it left one.
func (w *World) AddPendingPod(age time.Duration, declined string) (name string) {
	name = "checkout-" + w.random("pending", 5)
	w.extend(TenantServer, func(o *objects) {
		template := newTemplate("web", "web:1.0", corev1.RestartPolicyAlways)
		template.Fault = PodFault{PodNotScheduled, "Unschedulable", "no nodes available to schedule pods"}
		o.addPod(o.metaIn("default", name, age, nil), template, "", age)
		if declined == "" {
			return
		}
		o.add(kind{"v1", "Event"}, &corev1.Event{
			ObjectMeta: o.metaIn("default", name+".declined", age, nil), InvolvedObject: corev1.ObjectReference{APIVersion: "v1", Kind: "Pod", Namespace: "default", Name: name},
			Type: corev1.EventTypeNormal, Reason: "NotTriggerScaleUp", Message: "pod didn't trigger scale-up: " + declined,
			FirstTimestamp: o.ago(age), LastTimestamp: o.ago(time.Minute), Count: 9,
		})
	})
	return name
}

// AsMachinePool hands a kubeadm pool's workers to a provider that makes no Machines. They share the first one's token.
func (p *Pool) AsMachinePool() *Pool {
	p.isMachinePool = true
	return p
}

func (o *objects) addMachinePool(p *Pool) {
	w := p.world
	o.addBootstrapConfig(p, p.Workers[0])
	for _, object := range o.live {
		if object.GetKind() == string(Kubeadm) {
			object.SetOwnerReferences(nil)
		}
	}
	first := p.Workers[0]
	pool := &capi.MachinePool{ObjectMeta: o.meta(p.Name, p.Age, w.Cluster.labels()), Spec: capi.MachinePoolSpec{
		ClusterName: w.Cluster.Name, Replicas: &p.Replicas, Template: capi.MachineTemplateSpec{Spec: capi.MachineSpec{
			ClusterName: w.Cluster.Name, InfrastructureRef: *o.reference(o.infrastructure("MachinePool"), p.Name),
			Bootstrap: capi.Bootstrap{ConfigRef: o.reference(o.bootstrapKind(Kubeadm, ""), first.Name), DataSecretName: new(first.DataSecretName())},
		}},
	}, Status: capi.MachinePoolStatus{ObservedGeneration: 1, Replicas: p.Replicas, Phase: "Running"}}
	for _, worker := range p.Workers {
		pool.Spec.ProviderIDList = append(pool.Spec.ProviderIDList, w.providerID(worker))
		if worker.matched() {
			pool.Status.NodeRefs = append(pool.Status.NodeRefs, corev1.ObjectReference{Kind: "Node", Name: worker.VMName})
		} else {
			pool.Status.Phase = "ScalingUp"
		}
	}
	if o.ClusterAPIVersion == V1Beta1 {
		o.addFor(p.Release, o.clusterAPI("MachinePool"), pool)
		return
	}
	converted := &capiv2.MachinePool{}
	check(capi.Convert_v1beta1_MachinePool_To_v1beta2_MachinePool(pool, converted, nil))
	convertReferences(&pool.Spec.Template.Spec, &converted.Spec.Template.Spec)
	o.addFor(p.Release, o.clusterAPI("MachinePool"), converted)
}

// WithoutReleases makes it a cluster that was applied by hand. It must be the last edit.
func (w *World) WithoutReleases() *World {
	for _, release := range w.Releases {
		w.Remove(ManagementServer, kindHelmRelease.name, release.Name)
	}
	return w.Patch(ManagementServer, "Cluster", w.Cluster.Name, func(cluster *unstructured.Unstructured) { cluster.SetLabels(nil) })
}

// AddSecondCluster gives the release another plain Cluster API cluster, whose tenant cannot be reached.
func (w *World) AddSecondCluster(edit func(*World)) (name string) {
	options := w.Options
	options.App, options.Kubeconfigs = w.App+"-two", nil
	second := Installed(options, w.Cluster.Age).UseOtherProviders()
	edit(second)
	w.extend(ManagementServer, func(o *objects) {
		for _, object := range second.Management() {
			isBootstrapData := object.GetKind() == kindSecret.name && strings.HasPrefix(object.GetName(), second.Pool().Name)
			if isBootstrapData || strings.HasSuffix(object.GroupVersionKind().Group, capi.GroupVersion.Group) {
				object.SetLabels(merged(object.GetLabels(), w.Release.ownerLabels()))
				o.live = append(o.live, object)
			}
		}
		// A kubeconfig without a key, so that nothing is dialled.
		o.add(kindSecret, newSecret(o.meta(second.Cluster.Name+"-kubeconfig", w.Cluster.Age, nil), "cluster.x-k8s.io/secret", map[string]string{"note": "withheld"}))
	})
	return second.Cluster.Name
}

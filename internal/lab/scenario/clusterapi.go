package scenario

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
	capiv2 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// Objects are built as v1beta1, which carries both styles of condition. Cluster API's own
// conversions then give v1beta2, so the two versions cannot drift apart.

func (w *World) clusterAPI(name string) kind {
	return kind{"cluster.x-k8s.io/" + w.ClusterAPIVersion, name}
}

// infrastructure names the provider's Cluster, Machine or MachineTemplate kind.
func (w *World) infrastructure(suffix string) kind {
	if w.Cluster.Foreign {
		return kind{"infrastructure.cluster.x-k8s.io/v1beta1", "OpenStack" + suffix}
	}
	return kind{"infrastructure.cluster.x-k8s.io/v1alpha1", "Kubevirt" + suffix}
}

// The conversions leave references to their caller.
func groupReference(ref *corev1.ObjectReference) capiv2.ContractVersionedObjectReference {
	return capiv2.ContractVersionedObjectReference{APIGroup: ref.GroupVersionKind().Group, Kind: ref.Kind, Name: ref.Name}
}

func convertReferences(from *capi.MachineSpec, to *capiv2.MachineSpec) {
	to.Bootstrap.ConfigRef, to.InfrastructureRef = groupReference(from.Bootstrap.ConfigRef), groupReference(&from.InfrastructureRef)
}

// state is what a condition says. The zero value is true.
type state struct{ reason, message string }

func (s state) ok() bool { return s.reason == "" }

func (o *objects) oldCondition(conditionType capi.ConditionType, s state, age time.Duration) capi.Condition {
	condition := capi.Condition{
		Type: conditionType, Status: corev1.ConditionStatus(conditionStatus(s.ok())),
		Reason: s.reason, Message: s.message, LastTransitionTime: o.ago(age),
	}
	if !s.ok() {
		condition.Severity = capi.ConditionSeverityWarning
	}
	return condition
}

// newCondition needs a reason even when true.
func (o *objects) newCondition(conditionType, trueReason string, s state, age time.Duration) metav1.Condition {
	return o.condition(conditionType, conditionStatus(s.ok()), cmp.Or(s.reason, trueReason), s.message, age)
}

// flagCondition is for the conditions that are normally false, such as Paused.
func (o *objects) flagCondition(conditionType string, raised bool, message string, age time.Duration) metav1.Condition {
	if raised {
		return o.condition(conditionType, metav1.ConditionTrue, conditionType, message, age)
	}
	return o.condition(conditionType, metav1.ConditionFalse, "Not"+conditionType, "", age)
}

func (o *objects) addClusterObject(c *Cluster) {
	controlPlane := kindKamajiControlPlane
	if c.Foreign {
		controlPlane = kindForeignControlPlane
	}
	cluster := &capi.Cluster{
		ObjectMeta: o.meta(c.Name, c.Age, nil),
		Spec: capi.ClusterSpec{
			Paused:               c.Paused,
			ControlPlaneEndpoint: capi.APIEndpoint{Host: o.ingressHost(), Port: 443},
			ControlPlaneRef:      o.reference(controlPlane, c.planeName()),
			InfrastructureRef:    o.reference(o.infrastructure("Cluster"), c.Name),
		},
		Status: o.clusterStatus(c),
	}
	if c.PauseAnnotation {
		cluster.Annotations = map[string]string{capi.PausedAnnotation: ""}
	}
	if o.ClusterAPIVersion == V1Beta1 {
		o.addFor(o.Release, o.clusterAPI("Cluster"), cluster)
		return
	}
	converted := &capiv2.Cluster{}
	check(capi.Convert_v1beta1_Cluster_To_v1beta2_Cluster(cluster, converted, nil))
	converted.Spec.ControlPlaneRef, converted.Spec.InfrastructureRef = groupReference(cluster.Spec.ControlPlaneRef), groupReference(cluster.Spec.InfrastructureRef)
	converted.Status.Deprecated = nil
	converted.Status.Initialization = capiv2.ClusterInitializationStatus{
		InfrastructureProvisioned: new(true), ControlPlaneInitialized: new(c.ControlPlane.initialized()),
	}
	o.addFor(o.Release, o.clusterAPI("Cluster"), converted)
}

func (o *objects) clusterStatus(c *Cluster) capi.ClusterStatus {
	var ready, initialized, available, probe, workers state
	// Only the old-style conditions follow the provider. The rest stay true once they have been.
	if !c.ControlPlane.whole() {
		ready = state{reason: "WaitingForControlPlane"}
	}
	if !c.ControlPlane.up() {
		probe = state{"ProbeFailed", "Remote connection probe failed"}
	}
	if !c.ControlPlane.initialized() {
		initialized, available = state{"NotInitialized", "Control plane not yet initialized"}, state{reason: "NotAvailable"}
	}
	workersAge := c.Age
	for _, pool := range c.Pools {
		if !pool.enough(countReady(pool.Workers)) {
			workers, workersAge = state{"NotAvailable", "* MachineDeployment " + pool.Name + ": " + pool.shortfall()}, pool.changeAge()
		}
	}
	since, probeAge := cmp.Or(c.ControlPlane.FaultAge, c.upAge()), c.upAge()
	if !probe.ok() {
		probeAge = since
	}
	return capi.ClusterStatus{
		Phase: string(capi.ClusterPhaseProvisioned), ObservedGeneration: 1,
		InfrastructureReady: true, ControlPlaneReady: c.ControlPlane.initialized(),
		// Workers play no part in the old-style Ready.
		Conditions: capi.Conditions{
			o.oldCondition(capi.ReadyCondition, ready, since),
			o.oldCondition(capi.ControlPlaneInitializedCondition, initialized, c.upAge()),
			o.oldCondition(capi.ControlPlaneReadyCondition, ready, since),
			o.oldCondition(capi.InfrastructureReadyCondition, state{}, c.Age),
		},
		V1Beta2: &capi.ClusterV1Beta2Status{Conditions: []metav1.Condition{
			o.newCondition("Available", "Available", cmp.Or(available, workers), min(c.upAge(), workersAge)),
			o.newCondition("RemoteConnectionProbe", "ProbeSucceeded", probe, probeAge),
			o.newCondition("InfrastructureReady", "Ready", state{}, c.Age),
			o.newCondition("ControlPlaneInitialized", "Initialized", initialized, c.upAge()),
			o.newCondition("ControlPlaneAvailable", "Available", available, c.upAge()),
			o.newCondition("WorkersAvailable", "Available", workers, workersAge),
			o.flagCondition("Paused", c.Paused || c.PauseAnnotation, "", c.Age),
		}, Workers: c.workerCounts(), ControlPlane: &capi.ClusterControlPlaneStatus{
			DesiredReplicas: new(int32(controlPlaneReplicas)), Replicas: new(int32(controlPlaneReplicas)), ReadyReplicas: new(c.ControlPlane.readyReplicas()),
		}},
	}
}

func (c *Cluster) workerCounts() *capi.WorkersStatus {
	var desired, existing, ready, current int32
	for _, p := range c.Pools {
		desired, existing = desired+p.Replicas, existing+count(p.Workers)
		ready, current = ready+countReady(p.Workers), current+count(p.workersOf(p.current()))
	}
	return &capi.WorkersStatus{DesiredReplicas: &desired, Replicas: &existing, ReadyReplicas: &ready, AvailableReplicas: &ready, UpToDateReplicas: &current}
}

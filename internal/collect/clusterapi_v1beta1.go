package collect

import (
	"net"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // It is the only version that Cozystack serves.

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

func oldCondition(conditions capi.Conditions, conditionType string) facts.Condition {
	for _, c := range conditions {
		if string(c.Type) == conditionType {
			return facts.Condition{Status: string(c.Status), Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time}
		}
	}
	return facts.Condition{}
}

func oldReference(from *metav1.ObjectMeta, to *corev1.ObjectReference) facts.Ref {
	if to == nil {
		return facts.Ref{}
	}
	return refIn(facts.Management, source.Kind{Group: to.GroupVersionKind().Group, Name: to.Kind}, from.Namespace, to.Name)
}

func hostPort(host string, port int32) string {
	if host == "" {
		return ""
	}
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

func clusterV1beta1(object *capi.Cluster) *cluster {
	c, conditions := newCluster(&object.ObjectMeta, object.Spec.Paused), object.GetV1Beta2Conditions()
	c.endpoint = hostPort(object.Spec.ControlPlaneEndpoint.Host, object.Spec.ControlPlaneEndpoint.Port)
	c.ControlPlaneRef = oldReference(&object.ObjectMeta, object.Spec.ControlPlaneRef)
	c.ControlPlaneReady = firstSet(conditionOf(conditions, "ControlPlaneAvailable"), oldCondition(object.Status.Conditions, "ControlPlaneReady"))
	c.Probe = conditionOf(conditions, "RemoteConnectionProbe")
	return c
}

func machineDeploymentV1beta1(object *capi.MachineDeployment) *machineDeployment {
	meta, template, conditions := &object.ObjectMeta, &object.Spec.Template, object.GetV1Beta2Conditions()
	d := newMachineDeployment(meta, object.Spec.Replicas, object.Spec.Paused,
		oldReference(meta, template.Spec.Bootstrap.ConfigRef), oldReference(meta, &template.Spec.InfrastructureRef))
	d.cluster, d.templateLabels = object.Spec.ClusterName, template.Labels
	d.Outdated = int(object.Status.UpdatedReplicas) < d.Wanted
	d.readHealth(conditionOf(conditions, "ScalingUp"), conditionOf(conditions, "Available"), conditionOf(conditions, "MachinesReady"),
		oldCondition(object.Status.Conditions, "Available"), oldCondition(object.Status.Conditions, "MachineSetReady"))
	return d
}

func machineV1beta1(object *capi.Machine) *machine {
	meta, status, conditions := &object.ObjectMeta, &object.Status, object.GetV1Beta2Conditions()
	m := newMachine(meta, oldReference(meta, object.Spec.Bootstrap.ConfigRef), oldReference(meta, &object.Spec.InfrastructureRef),
		object.Spec.Bootstrap.DataSecretName)
	m.cluster, m.ProviderID, m.Phase = object.Spec.ClusterName, ptr.Deref(object.Spec.ProviderID, ""), status.Phase
	m.PhaseSince = ptr.Deref(status.LastUpdated, metav1.Time{}).Time
	if status.NodeRef != nil {
		m.NodeName = status.NodeRef.Name
	}
	for _, address := range status.Addresses {
		m.Addresses = append(m.Addresses, address.Address)
	}
	m.NodeHealthy = firstSet(conditionOf(conditions, "NodeReady"), conditionOf(conditions, "NodeHealthy"), oldCondition(status.Conditions, "NodeHealthy"))
	m.BootstrapReady = firstSet(conditionOf(conditions, "BootstrapConfigReady"), oldCondition(status.Conditions, "BootstrapReady"))
	m.InfraReady = firstSet(conditionOf(conditions, "InfrastructureReady"), oldCondition(status.Conditions, "InfrastructureReady"))
	m.Provisioned = status.InfrastructureReady
	return m
}

func machineSetV1beta1(object *capi.MachineSet) machineSet {
	return newMachineSet(&object.ObjectMeta, object.Spec.Replicas, int(object.Status.Replicas),
		conditionOf(object.GetV1Beta2Conditions(), "ScalingUp"), oldCondition(object.Status.Conditions, "MachinesCreated"))
}

func healthCheckV1beta1(object *capi.MachineHealthCheck) healthCheck {
	allowed := firstSet(conditionOf(object.GetV1Beta2Conditions(), "RemediationAllowed"), oldCondition(object.Status.Conditions, "RemediationAllowed"))
	check := newHealthCheck(&object.ObjectMeta, object.Spec.ClusterName, &object.Spec.Selector, allowed)
	if timeout := object.Spec.NodeStartupTimeout; timeout != nil {
		check.StartupTimeout = timeout.Duration
	}
	return check
}

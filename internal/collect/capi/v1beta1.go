package capi

import (
	"net"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // It is the only version that Cozystack serves.

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func oldConditions(conditions clusterv1.Conditions) func(conditionType string) facts.Condition {
	return func(conditionType string) facts.Condition {
		for _, c := range conditions {
			if string(c.Type) == conditionType {
				return facts.Condition{Type: conditionType, Status: string(c.Status), Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time}
			}
		}
		return facts.Condition{}
	}
}

func oldReference(from *metav1.ObjectMeta, to *corev1.ObjectReference) facts.Ref {
	if to == nil {
		return facts.Ref{}
	}
	return read.RefIn(facts.Management, source.Kind{Group: to.GroupVersionKind().Group, Name: to.Kind}, from.Namespace, to.Name)
}

func hostPort(host string, port int32) string {
	if host == "" {
		return ""
	}
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

func clusterV1beta1(object *clusterv1.Cluster) *Cluster {
	c, conditions := newCluster(&object.ObjectMeta, object.Spec.Paused), object.GetV1Beta2Conditions()
	c.Endpoint = hostPort(object.Spec.ControlPlaneEndpoint.Host, object.Spec.ControlPlaneEndpoint.Port)
	c.ControlPlaneRef = oldReference(&object.ObjectMeta, object.Spec.ControlPlaneRef)
	c.InfraRef, c.InfraProvisioned = oldReference(&object.ObjectMeta, object.Spec.InfrastructureRef), object.Status.InfrastructureReady
	if status := object.Status.V1Beta2; status != nil && status.Workers != nil {
		c.countsWorkers = replicas(status.Workers.DesiredReplicas) > 0
	}
	if topology := object.Spec.Topology; topology != nil && topology.Workers != nil {
		for _, pool := range topology.Workers.MachineDeployments {
			c.TopologyWorkers += replicas(pool.Replicas)
		}
	}
	c.readConditions(conditions, oldConditions(object.Status.Conditions))
	if status := object.Status.V1Beta2; status != nil && status.ControlPlane != nil {
		c.ControlPlaneShort = isShort(status.ControlPlane.DesiredReplicas, status.ControlPlane.ReadyReplicas)
	}
	return c
}

func machineDeploymentV1beta1(object *clusterv1.MachineDeployment) *MachineDeployment {
	meta, template, conditions := &object.ObjectMeta, &object.Spec.Template, object.GetV1Beta2Conditions()
	d := newMachineDeployment(meta, object.Status.ObservedGeneration, object.Spec.Replicas, object.Spec.Paused,
		oldReference(meta, template.Spec.Bootstrap.ConfigRef), oldReference(meta, &template.Spec.InfrastructureRef))
	d.ClusterName, d.templateLabels = object.Spec.ClusterName, template.Labels
	d.Outdated = int(object.Status.UpdatedReplicas) < d.Wanted
	d.ReplacesOnDelete = object.Spec.Strategy != nil && object.Spec.Strategy.Type == clusterv1.OnDeleteMachineDeploymentStrategyType
	d.readHealth(conditions, oldConditions(object.Status.Conditions))
	return d
}

func machineV1beta1(object *clusterv1.Machine) *Machine {
	meta, status, conditions := &object.ObjectMeta, &object.Status, object.GetV1Beta2Conditions()
	m := newMachine(meta, oldReference(meta, object.Spec.Bootstrap.ConfigRef), oldReference(meta, &object.Spec.InfrastructureRef),
		object.Spec.Bootstrap.DataSecretName)
	m.ClusterName, m.ProviderID, m.Phase = object.Spec.ClusterName, ptr.Deref(object.Spec.ProviderID, ""), status.Phase
	m.PhaseSince = ptr.Deref(status.LastUpdated, metav1.Time{}).Time
	if status.NodeRef != nil {
		m.NodeName = status.NodeRef.Name
	}
	for _, address := range status.Addresses {
		m.Addresses = append(m.Addresses, address.Address)
	}
	old := oldConditions(status.Conditions)
	m.Ready, m.Departure = read.ConditionOf(conditions, "Ready"), departureOf(meta, conditions, old)
	m.NodeHealthy = read.FirstSet(read.ConditionOf(conditions, "NodeReady"), read.ConditionOf(conditions, "NodeHealthy"), old("NodeHealthy"))
	m.BootstrapReady = read.FirstSet(read.ConditionOf(conditions, "BootstrapConfigReady"), old("BootstrapReady"))
	m.InfraReady = read.FirstSet(read.ConditionOf(conditions, "InfrastructureReady"), old("InfrastructureReady"))
	m.Provisioned, m.Failure = status.InfrastructureReady, ptr.Deref(status.FailureMessage, "") //nolint:staticcheck // Providers still set it.
	if steps := status.Deletion; steps != nil {
		m.Departure.Advanced = facts.Latest(m.Departure.Advanced,
			ptr.Deref(steps.NodeDrainStartTime, metav1.Time{}).Time, ptr.Deref(steps.WaitForNodeVolumeDetachStartTime, metav1.Time{}).Time)
	}
	return m
}

func machineSetV1beta1(object *clusterv1.MachineSet) machineSet {
	return newMachineSet(&object.ObjectMeta, object.Status.ObservedGeneration, object.Spec.Replicas, int(object.Status.Replicas),
		read.ConditionOf(object.GetV1Beta2Conditions(), "ScalingUp"), oldConditions(object.Status.Conditions)("MachinesCreated"))
}

func healthCheckV1beta1(object *clusterv1.MachineHealthCheck) healthCheck {
	allowed := read.FirstSet(read.ConditionOf(object.GetV1Beta2Conditions(), "RemediationAllowed"), oldConditions(object.Status.Conditions)("RemediationAllowed"))
	check := newHealthCheck(&object.ObjectMeta, object.Spec.ClusterName, &object.Spec.Selector, allowed)
	if timeout := object.Spec.NodeStartupTimeout; timeout != nil {
		check.StartupTimeout = timeout.Duration
	}
	return check
}

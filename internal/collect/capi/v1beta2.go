package capi

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func deprecatedConditions(conditions clusterv1.Conditions) func(conditionType string) facts.Condition { //nolint:staticcheck // v1beta2 keeps its old conditions in this type.
	return func(conditionType string) facts.Condition {
		for _, c := range conditions {
			if string(c.Type) == conditionType {
				return facts.Condition{Type: conditionType, Status: string(c.Status), Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time}
			}
		}
		return facts.Condition{}
	}
}

func reference(from *metav1.ObjectMeta, to clusterv1.ContractVersionedObjectReference) facts.Ref {
	if !to.IsDefined() {
		return facts.Ref{}
	}
	return read.RefIn(facts.Management, source.Kind{Group: to.APIGroup, Name: to.Kind}, from.Namespace, to.Name)
}

func clusterV1beta2(object *clusterv1.Cluster) *Cluster {
	c, conditions := newCluster(&object.ObjectMeta, ptr.Deref(object.Spec.Paused, false)), object.Status.Conditions
	c.Endpoint = hostPort(object.Spec.ControlPlaneEndpoint.Host, object.Spec.ControlPlaneEndpoint.Port)
	c.ControlPlaneRef = reference(&object.ObjectMeta, object.Spec.ControlPlaneRef)
	c.InfraRef = reference(&object.ObjectMeta, object.Spec.InfrastructureRef)
	c.InfraProvisioned = ptr.Deref(object.Status.Initialization.InfrastructureProvisioned, false)
	c.countsWorkers = object.Status.Workers != nil && replicas(object.Status.Workers.DesiredReplicas) > 0
	for _, pool := range object.Spec.Topology.Workers.MachineDeployments {
		c.TopologyWorkers += replicas(pool.Replicas)
	}
	c.readConditions(conditions, deprecatedConditions(object.GetV1Beta1Conditions()))
	if plane := object.Status.ControlPlane; plane != nil {
		c.ControlPlaneShort = isShort(plane.DesiredReplicas, plane.ReadyReplicas)
	}
	return c
}

func machineDeploymentV1beta2(object *clusterv1.MachineDeployment) *MachineDeployment {
	meta, template, conditions := &object.ObjectMeta, &object.Spec.Template, object.Status.Conditions
	d := newMachineDeployment(meta, object.Status.ObservedGeneration, object.Spec.Replicas, ptr.Deref(object.Spec.Paused, false),
		reference(meta, template.Spec.Bootstrap.ConfigRef), reference(meta, template.Spec.InfrastructureRef))
	d.ClusterName, d.templateLabels = object.Spec.ClusterName, template.Labels
	d.Outdated = object.Status.UpToDateReplicas != nil && replicas(object.Status.UpToDateReplicas) < d.Wanted
	d.ReplacesOnDelete = object.Spec.Rollout.Strategy.Type == clusterv1.OnDeleteMachineDeploymentStrategyType
	d.readHealth(conditions, deprecatedConditions(object.GetV1Beta1Conditions()))
	return d
}

func machineV1beta2(object *clusterv1.Machine) *Machine {
	meta, status := &object.ObjectMeta, &object.Status
	m := newMachine(meta, reference(meta, object.Spec.Bootstrap.ConfigRef), reference(meta, object.Spec.InfrastructureRef),
		object.Spec.Bootstrap.DataSecretName)
	m.ClusterName, m.ProviderID, m.Phase = object.Spec.ClusterName, object.Spec.ProviderID, status.Phase
	m.PhaseSince, m.NodeName = status.LastUpdated.Time, status.NodeRef.Name
	for _, address := range status.Addresses {
		m.Addresses = append(m.Addresses, address.Address)
	}
	m.Ready = read.ConditionOf(status.Conditions, "Ready")
	m.Departure = departureOf(meta, status.Conditions, deprecatedConditions(object.GetV1Beta1Conditions()))
	m.NodeHealthy = read.FirstSet(read.ConditionOf(status.Conditions, "NodeReady"), read.ConditionOf(status.Conditions, "NodeHealthy"))
	m.BootstrapReady = read.ConditionOf(status.Conditions, "BootstrapConfigReady")
	m.InfraReady = read.ConditionOf(status.Conditions, "InfrastructureReady")
	m.Provisioned = ptr.Deref(status.Initialization.InfrastructureProvisioned, false)
	if old := status.Deprecated; old != nil && old.V1Beta1 != nil { //nolint:staticcheck // v1beta2 keeps the failure there.
		m.Failure = ptr.Deref(old.V1Beta1.FailureMessage, "") //nolint:staticcheck // Providers still set it.
	}
	if steps := status.Deletion; steps != nil {
		m.Departure.Advanced = facts.Latest(m.Departure.Advanced, steps.NodeDrainStartTime.Time, steps.WaitForNodeVolumeDetachStartTime.Time)
	}
	return m
}

func machineSetV1beta2(object *clusterv1.MachineSet) machineSet {
	return newMachineSet(&object.ObjectMeta, object.Status.ObservedGeneration, object.Spec.Replicas, replicas(object.Status.Replicas),
		read.ConditionOf(object.Status.Conditions, "ScalingUp"), deprecatedConditions(object.GetV1Beta1Conditions())("MachinesCreated"))
}

func healthCheckV1beta2(object *clusterv1.MachineHealthCheck) healthCheck {
	check := newHealthCheck(&object.ObjectMeta, object.Spec.ClusterName, &object.Spec.Selector, read.ConditionOf(object.Status.Conditions, "RemediationAllowed"))
	if seconds := object.Spec.Checks.NodeStartupTimeoutSeconds; seconds != nil {
		check.StartupTimeout = time.Duration(*seconds) * time.Second
	}
	return check
}

package capi

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

const defaultStartupTimeout = 10 * time.Minute

type healthCheck struct {
	facts.HealthCheck
	ClusterName string
	selector    labels.Selector
}

func newHealthCheck(object *metav1.ObjectMeta, cluster string, selector *metav1.LabelSelector, allowed facts.Condition) healthCheck {
	check := healthCheck{ClusterName: cluster, selector: labels.Nothing(), HealthCheck: facts.HealthCheck{
		Ref: read.RefOf(source.MachineHealthCheck, object), StartupTimeout: defaultStartupTimeout, Halted: allowed.IsFalse(),
	}}
	if parsed, err := metav1.LabelSelectorAsSelector(selector); err == nil {
		check.selector = parsed
	}
	return check
}

// ReadHealthCheck returns the MachineHealthCheck that covers the pool's Machines.
func (t *Reader) ReadHealthCheck(pool *facts.Pool) facts.Fact[facts.HealthCheck] {
	checks := read.ListDecoded(t.Management, source.Query{Kind: source.MachineHealthCheck, Namespace: pool.Ref.Namespace}, decodeHealthCheck)
	machineLabels := labels.Merge(t.deployments[pool].templateLabels, labels.Set{
		clusterv1.ClusterNameLabel: t.Facts.ClusterRef.Name, clusterv1.MachineDeploymentNameLabel: pool.Ref.Name,
	})
	return facts.Then(checks, func(all []healthCheck) facts.Fact[facts.HealthCheck] {
		for _, check := range all {
			if check.ClusterName == t.Facts.ClusterRef.Name && check.selector.Matches(machineLabels) {
				return facts.Known(check.HealthCheck)
			}
		}
		return facts.Absent[facts.HealthCheck]()
	})
}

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

func newHealthCheck(o *object) facts.HealthCheck {
	check := facts.HealthCheck{
		Ref: read.RefOf(source.MachineHealthCheck, &o.Metadata), StartupTimeout: defaultStartupTimeout,
		Halted: o.condition("RemediationAllowed").IsFalse(),
	}
	if timeout := o.Spec.NodeStartupTimeout; timeout != nil {
		check.StartupTimeout = timeout.Duration
	} else if seconds := o.Spec.Checks.NodeStartupTimeoutSeconds; seconds != nil {
		check.StartupTimeout = time.Duration(*seconds) * time.Second
	}
	return check
}

func (t *Reader) ReadHealthCheck(pool *facts.Pool) facts.Fact[facts.HealthCheck] {
	_, checks := read.ListWhole[object](t.Management, source.MachineHealthCheck.In(pool.Ref.Namespace))
	machineLabels := labels.Merge(pool.MachineLabels, labels.Set{
		clusterv1.ClusterNameLabel: t.Facts.ClusterRef.Name, clusterv1.MachineDeploymentNameLabel: pool.Ref.Name,
	})
	covers := func(o *object) bool {
		selector, err := metav1.LabelSelectorAsSelector(&o.Spec.Selector)
		return err == nil && o.Spec.ClusterName == t.Facts.ClusterRef.Name && selector.Matches(machineLabels)
	}
	found := facts.Then(checks, func(all []*object) facts.Fact[*object] { return facts.Find(all, covers) })
	return facts.Map(found, newHealthCheck)
}

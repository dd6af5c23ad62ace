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

func newHealthCheck(o *object) healthCheck {
	check := healthCheck{ClusterName: o.Spec.ClusterName, selector: labels.Nothing(), HealthCheck: facts.HealthCheck{
		Ref: read.RefOf(source.MachineHealthCheck, &o.Metadata), StartupTimeout: defaultStartupTimeout,
		Halted: o.condition("RemediationAllowed").IsFalse(),
	}}
	if timeout := o.Spec.NodeStartupTimeout; timeout != nil {
		check.StartupTimeout = timeout.Duration
	} else if seconds := o.Spec.Checks.NodeStartupTimeoutSeconds; seconds != nil {
		check.StartupTimeout = time.Duration(*seconds) * time.Second
	}
	if parsed, err := metav1.LabelSelectorAsSelector(&o.Spec.Selector); err == nil {
		check.selector = parsed
	}
	return check
}

// ReadHealthCheck returns the MachineHealthCheck that covers the pool's Machines.
func (t *Reader) ReadHealthCheck(pool *facts.Pool) facts.Fact[facts.HealthCheck] {
	checks := read.List(t.Management, source.MachineHealthCheck.In(pool.Ref.Namespace), newHealthCheck)
	machineLabels := labels.Merge(pool.MachineLabels, labels.Set{
		clusterv1.ClusterNameLabel: t.Facts.ClusterRef.Name, clusterv1.MachineDeploymentNameLabel: pool.Ref.Name,
	})
	return facts.Then(checks, func(all []healthCheck) facts.Fact[facts.HealthCheck] {
		covers := func(c healthCheck) bool {
			return c.ClusterName == t.Facts.ClusterRef.Name && c.selector.Matches(machineLabels)
		}
		return facts.Map(facts.Find(all, covers), func(c healthCheck) facts.HealthCheck { return c.HealthCheck })
	})
}

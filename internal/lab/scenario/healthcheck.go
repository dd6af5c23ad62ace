package scenario

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	capi "sigs.k8s.io/cluster-api/api/core/v1beta1" //nolint:staticcheck // The only version that Cozystack serves.
	capiv2 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

const nodeStartupTimeout = 10 * time.Minute

func (o *objects) addHealthCheck(p *Pool) {
	existing, joined := count(p.Workers), countJoined(p.Workers)
	limit, tolerated := "50%", existing/2
	if p.Churning {
		limit, tolerated = "100%", existing
	} else if joined > 0 && joined < existing && p.changeAge() > nodeStartupTimeout {
		// Only a check that may not remediate at all leaves a few bad Machines in place this long.
		limit, tolerated = "0%", 0
	}
	var allowed state
	if existing-joined > tolerated {
		allowed = state{"TooManyUnhealthy", fmt.Sprintf(
			"Remediation is not allowed, the number of not started or unhealthy machines exceeds maxUnhealthy (total: %d, unhealthy: %d, maxUnhealthy: %s)",
			existing, existing-joined, limit)}
	}
	healthCheck := &capi.MachineHealthCheck{
		ObjectMeta: o.ownedBy(o.meta(p.Name, p.Age, o.Cluster.labels()), o.clusterAPI("Cluster"), o.Cluster.Name),
		Spec: capi.MachineHealthCheckSpec{
			ClusterName: o.Cluster.Name, Selector: metav1.LabelSelector{MatchLabels: p.labels()},
			MaxUnhealthy: new(intstr.FromString(limit)), NodeStartupTimeout: &metav1.Duration{Duration: nodeStartupTimeout},
			UnhealthyConditions: []capi.UnhealthyCondition{
				{Type: corev1.NodeReady, Status: corev1.ConditionUnknown, Timeout: metav1.Duration{Duration: 30 * time.Second}},
				{Type: corev1.NodeReady, Status: corev1.ConditionFalse, Timeout: metav1.Duration{Duration: 5 * time.Minute}},
			},
		},
		Status: capi.MachineHealthCheckStatus{
			ObservedGeneration: 1, ExpectedMachines: existing, CurrentHealthy: joined, RemediationsAllowed: max(tolerated-existing+joined, 0),
			Conditions: capi.Conditions{o.oldCondition(capi.RemediationAllowedCondition, allowed, p.changeAge())},
			V1Beta2: &capi.MachineHealthCheckV1Beta2Status{
				Conditions: []metav1.Condition{o.newCondition("RemediationAllowed", "RemediationAllowed", allowed, p.changeAge())},
			},
		},
	}
	for _, worker := range p.Workers {
		healthCheck.Status.Targets = append(healthCheck.Status.Targets, worker.Name)
	}
	if o.ClusterAPIVersion == V1Beta1 {
		o.addFor(p.Release, o.clusterAPI("MachineHealthCheck"), healthCheck)
		return
	}
	converted := &capiv2.MachineHealthCheck{}
	check(capi.Convert_v1beta1_MachineHealthCheck_To_v1beta2_MachineHealthCheck(healthCheck, converted, nil))
	converted.Status.Deprecated = nil
	o.addFor(p.Release, o.clusterAPI("MachineHealthCheck"), converted)
}

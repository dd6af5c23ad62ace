package scenario

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

var _ = register(appliedScenarios)

// appliedScenarios are workloads in trouble that no wait of Helm's is watching.
func appliedScenarios() []Scenario {
	return []Scenario{
		flux("statefulset-pod-refused-under-ready", func(w *World, r *Release) Want {
			r.AddStatefulSet("journal").Refused = 1
			w.warn(kind{"apps/v1", "StatefulSet"}, "journal", "FailedCreate", `pods "journal-0" is forbidden: exceeded quota: compute`, 40*time.Minute)
			return degraded("WorkloadDegraded").blaming("exceeded quota")
		}).against("A StatefulSet that lacks Pods is still making them."),
		flux("statefulset-stops-at-first-pod-under-ready", func(_ *World, r *Release) Want {
			r.AddStatefulSet("journal", SetPod{Age: stuck, Fault: Unready()}).Refused = 2
			return degraded("WorkloadDegraded").blaming("journal-0")
		}),
		flux("statefulset-makes-first-pod-under-ready", func(_ *World, r *Release) Want {
			r.AddStatefulSet("journal", SetPod{Age: time.Minute, Fault: Unready()}).Refused = 2
			return progressing()
		}),
		flux("rollout-missed-deadline-under-ready", func(w *World, r *Release) Want {
			server := r.Workload()
			server.Replicas, server.Spared, server.Age, server.Fault = 2, 1, stuck, ImagePullFails()
			w.Patch(ManagementServer, kindDeployment.name, server.Name, SetField(1, "spec", "replicas"))
			w.Patch(ManagementServer, kindDeployment.name, server.Name, SetField(appsv1.DeploymentStatus{
				ObservedGeneration: 1, Replicas: 2, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1, UnavailableReplicas: 1,
				Conditions: []appsv1.DeploymentCondition{
					{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue, LastTransitionTime: w.ago(settled)},
					{Type: appsv1.DeploymentProgressing, Status: corev1.ConditionFalse, Reason: "ProgressDeadlineExceeded", LastTransitionTime: w.ago(stuck - progressDeadline)},
				},
			}, "status"))
			return degraded("WorkloadDegraded").blaming("ImagePullBackOff", "old Pods serve", "is Ready")
		}).against("A Deployment that is available runs what its release says."),
		flux("workload-broke-outside-target-namespace", func(_ *World, r *Release) Want {
			r.Workload().Namespace = "annex"
			r.Workload().Break(stuck, RunsOutOfMemory())
			return degraded("WorkloadDegraded").blaming("OOMKilled")
		}),
		flux("rolled-back-and-down", func(_ *World, r *Release) Want {
			r.Fail(stuck, r.Timeout("Deployment/"+r.Workload().Name)).RollBack().GiveUp().Workload().Break(time.Hour, RunsOutOfMemory())
			return blocked("WorkloadNotReady", "RetriesExhausted", "WorkloadDegraded").blaming("OOMKilled")
		}).against("A rollback restores service."),
		flux("test-fails-and-app-is-down", func(_ *World, r *Release) Want {
			r.Create(stuck).Succeed(stuck).FailTest(stuck, "smoke-check").Workload().Break(stuck, RunsOutOfMemory())
			return blocked("HookFailed", "WorkloadDegraded").blaming("OOMKilled").without("is Ready")
		}),
	}
}

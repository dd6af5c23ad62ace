package scenario

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var _ = register(upgradeScenarios)

// upgradeScenarios are moments of an upgrade with Helm's wait on. Few of them are the deadlock.
func upgradeScenarios() []Scenario {
	return slices.Concat(unobservedSpecScenarios(), preferredVersionScenarios(), justSucceededScenarios())
}

// startTalosUpgrade begins, at age, the upgrade to the chart that has the token hook. The kubeadm workers all serve.
func (w *World) startTalosUpgrade(age time.Duration) *Pool {
	w.Release.SetWait(true).Edited().Run(age)
	return w.switchToTalos(age)
}

// timeOutOnPool is that upgrade just after its first attempt, a short one, has timed out on the pool.
func (w *World) timeOutOnPool() *Pool {
	r := w.Release.SetWait(true).SetTimeout(2 * time.Minute).Edited()
	r.Fail(10*time.Second, r.Timeout("MachineDeployment/"+w.Pool().Name))
	return w.switchToTalos(young)
}

func (w *World) switchToTalos(age time.Duration) *Pool {
	pool := w.Pool()
	pool.Bootstrap = Kubeadm
	pool.Resize(pool.Replicas)
	pool.Bootstrap, pool.RolloutAge = Talos, age
	w.DeleteToken()
	return pool
}

// leaveUnobserved gives an object a spec that its controller has not taken up.
func (w *World) leaveUnobserved(objectKind, name string) *World {
	return w.Patch(ManagementServer, objectKind, name, func(object *unstructured.Unstructured) {
		object.SetGeneration(2)
		SetField(1, "status", "observedGeneration")(object)
	})
}

// awaitTemplate leaves the pool's new spec unobserved, since the Job has yet to make its template.
func (w *World) awaitTemplate(age time.Duration, fault PodFault) {
	pool := w.Pool()
	pool.TemplateJob.Start(age, fault)
	w.Remove(ManagementServer, "TalosConfigTemplate", pool.Name).Remove(ManagementServer, "MachineSet", pool.setName(pool.current()))
	const note = "Scaling up would be blocked because TalosConfigTemplate does not exist"
	w.leaveUnobserved("MachineDeployment", pool.Name).Patch(ManagementServer, "MachineDeployment", pool.Name,
		putCondition(w.condition("ScalingUp", metav1.ConditionFalse, "NotScalingUp", note, age)))
}

// slowWorkload keeps Helm waiting for a Deployment that needs no worker.
func (w *World) slowWorkload(age time.Duration) { w.Release.Workload().Break(age, Starting()) }

func unobservedSpecScenarios() []Scenario {
	return []Scenario{
		tenant("upgrade-awaits-template", settled, func(w *World) Want {
			w.startTalosUpgrade(young)
			w.awaitTemplate(young, PodFault{})
			return progressing()
		}).against("The wait is on, the token is missing and the pool is not ready: it is the deadlock."),
		tenant("upgrade-awaits-template-job", settled, func(w *World) Want {
			const age = 2 * time.Second
			job := w.startTalosUpgrade(age).TemplateJob
			w.awaitTemplate(age, Starting())
			w.Remove(ManagementServer, "Job", job.Name)
			return progressing()
		}).against("A template has been missing for as long as its pool has existed."),
		tenant("upgrade-awaits-template-in-vain", settled, func(w *World) Want {
			const age = 12 * time.Minute
			w.startTalosUpgrade(age)
			w.awaitTemplate(age, ImagePullFails())
			return blocked("BootstrapTemplateMissing", "BootstrapTokenMissing").fixable().blaming("ImagePullBackOff")
		}),
		tenant("upgrade-timed-out-awaiting-template", settled, func(w *World) Want {
			w.timeOutOnPool()
			w.awaitTemplate(young, PodFault{})
			return progressing()
		}),
		tenant("upgrade-timed-out-before-template-came", settled, func(w *World) Want {
			w.timeOutOnPool().Surge(5*time.Second, Booted)
			return progressing()
		}).against("An attempt that timed out while the token is missing will time out again."),
		tenant("upgrade-timed-out-on-grown-pool", settled, func(w *World) Want {
			pool := w.timeOutOnPool()
			pool.Grow(young, Booted)
			pool.Grow(young, Booted)
			return deadlocked(w)
		}),
		tenant("upgrade-pool-backs-off-after-template", settled, func(w *World) Want {
			w.leaveUnobserved("MachineDeployment", w.startTalosUpgrade(young).Name)
			return progressing()
		}),
		tenant("upgrade-surges-while-pool-is-unobserved", settled, func(w *World) Want {
			pool := w.startTalosUpgrade(young)
			pool.Surge(young, Booted)
			w.leaveUnobserved("MachineDeployment", pool.Name)
			return progressing()
		}).against("Helm waits for a pool, so it waits for each of its Machines."),
		tenant("upgrade-surges-while-cluster-is-unobserved", settled, func(w *World) Want {
			w.startTalosUpgrade(young).Surge(young, Booted)
			w.leaveUnobserved("Cluster", w.Cluster.Name)
			return progressing()
		}).against("Helm waits for the Cluster, so it waits for the workers."),
		flux("short-attempt-is-slow-to-apply", func(_ *World, r *Release) Want {
			const age = 45 * time.Second
			r.SetTimeout(30 * time.Second).Edited().Run(age)
			r.Workload().Break(age, Starting())
			return progressing()
		}).against("Helm applies a chart within a third of its timeout."),
		tenant("deadlock-timed-out-and-not-yet-recorded", stuck, func(w *World) Want {
			const timeout = 5 * time.Minute
			r := w.Deadlock().Release.SetTimeout(timeout).Create(w.Cluster.Age).Run(timeout + time.Second)
			r.latest().Status = statusFailed
			return deadlocked(w)
		}).against("Between Helm's record and Flux's status, nothing is waited for."),
		tenant("retry-has-just-reapplied-health-check", stuck, func(w *World) Want {
			w.Deadlock().Release.Create(w.Cluster.Age).KeepTrying(w.Cluster.Age, w.WaitTimeout())
			w.leaveUnobserved("MachineHealthCheck", w.Pool().Name)
			return deadlocked(w)
		}).against("Whatever a retry waits for made the last attempt time out."),
		tenant("retries-time-out-on-unobserved-health-check", settled, func(w *World) Want {
			r := w.Release.SetWait(true).Edited()
			r.KeepTrying(stuck, r.Timeout("MachineHealthCheck/"+w.Pool().Name))
			w.leaveUnobserved("MachineHealthCheck", w.Pool().Name)
			return blocked("WorkloadNotReady").blaming("MachineHealthCheck")
		}),
	}
}

// growInUpgrade asks, in mid-upgrade, for two more workers than the old ones can stand in for.
func (w *World) growInUpgrade() *Pool {
	pool := w.startTalosUpgrade(young)
	pool.Grow(young, Booted)
	pool.Grow(young, Booted)
	w.slowWorkload(young)
	return pool
}

func preferredVersionScenarios() []Scenario {
	return []Scenario{
		tenant("upgrade-grows-pool-that-helm-counts", settled, func(w *World) Want {
			pool := w.growInUpgrade()
			// Only v1beta1 has this condition by itself.
			if w.ClusterAPIVersion == V1Beta2 {
				ready := w.condition("Ready", metav1.ConditionFalse, "NotAvailable", pool.shortfall(), young)
				w.Patch(ManagementServer, "MachineDeployment", pool.Name, putCondition(ready))
			}
			return deadlocked(w)
		}),
		tenant("upgrade-grows-pool-converted-from-v1beta2", settled, func(w *World) Want {
			w.Patch(ManagementServer, "MachineDeployment", w.growInUpgrade().Name,
				SetField(`{"apiVersion":"cluster.x-k8s.io/v1beta2"}`, "metadata", "annotations", "cluster.x-k8s.io/conversion-data"))
			return progressing()
		}).against("Helm judges a pool in the version that we read."),
		tenant("upgrade-grows-pool-owned-in-v1beta2", settled, func(w *World) Want {
			w.Patch(ManagementServer, "MachineDeployment", w.growInUpgrade().Name, func(object *unstructured.Unstructured) {
				owners := object.GetOwnerReferences()
				owners[0].APIVersion = "cluster.x-k8s.io/" + V1Beta2
				object.SetOwnerReferences(owners)
			})
			return progressing()
		}),
	}
}

// succeedUnobserved is the moment after Flux has written Ready, and before status.observedGeneration. The spec is old,
// which only a served cluster shows.
func (w *World) succeedUnobserved(r *Release) *Release {
	r.Create(stuck).Succeed(time.Second).Status.ObservedGeneration = -1
	written := metav1.ManagedFieldsEntry{
		Manager: "kubectl", Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: "helm.toolkit.fluxcd.io/v2",
		Time: new(w.ago(stuck)), FieldsType: "FieldsV1", FieldsV1: &metav1.FieldsV1{Raw: []byte(`{"f:spec":{}}`)},
	}
	w.Patch(ManagementServer, "HelmRelease", r.Name, SetField([]metav1.ManagedFieldsEntry{written}, "metadata", "managedFields"))
	return r
}

func justSucceededScenarios() []Scenario {
	return []Scenario{
		flux("ready-before-observed-generation", func(w *World, r *Release) Want {
			w.succeedUnobserved(r)
			return healthy()
		}).against("A release whose observedGeneration lags has been stuck since its spec was written."),
		flux("ready-while-still-reconciling", func(w *World, r *Release) Want {
			w.succeedUnobserved(r).set(conditionReconciling, metav1.ConditionTrue, "Progressing", "Fulfilling prerequisites", stuck)
			return progressing()
		}),
		flux("ready-for-the-previous-spec", func(_ *World, r *Release) Want {
			r.Edited()
			return progressing()
		}),
	}
}

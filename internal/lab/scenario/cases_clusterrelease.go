package scenario

import "time"

var _ = register(clusterReleaseScenarios)

// clusterReleaseScenarios have working workers, and a fault in one of the cluster's releases.
func clusterReleaseScenarios() []Scenario {
	return []Scenario{
		tenant("upgrade-changes-immutable-job", settled, func(w *World) Want {
			job := w.UseFixedChart().Cluster.TokenJob
			job.Start(young, PodFault{})
			w.Release.KeepFailing(time.Hour, Refused(
				`Job.batch %q is invalid: spec.template: Invalid value: {"spec":{"containers":[{"name":"task"}]}}: field is immutable`, job.Name))
			return blocked("ImmutableField").mentioning(job.Name)
		}),
		tenant("addon-does-not-render", settled, func(w *World) Want {
			addon := w.Cluster.Addons[len(w.Cluster.Addons)-1].FailEarly(time.Minute, renderError())
			return blocked("RenderFailed").mentioning(addon.Name, "nil pointer")
		}),
		tenant("pool-release-does-not-render", settled, func(w *World) Want {
			r := w.AddPoolRelease("batch", 1).Release.FailEarly(time.Minute, renderError())
			return blocked("RenderFailed").mentioning(r.Name)
		}),
		tenant("cluster-left-on-retired-shard", settled, func(w *World) Want {
			w.Release.Labels[shardLabel] = "tenants"
			return degraded("ReleaseNotReconciled").mentioning("tenants")
		}),
		tenant("cluster-suspended-while-ready", settled, func(w *World) Want {
			w.Release.Spec.Suspend = true
			return healthy("ReleaseSuspended")
		}),
		tenant("cluster-deletion-blocked", settled, func(w *World) Want {
			job := w.Cluster.Name + "-teardown"
			w.Release.Delete(stuck, job, ImagePullFails())
			return blocked("DeletionBlocked").mentioning(job)
		}),
		tenant("cluster-deletion-blocked-without-token", settled, func(w *World) Want {
			w.DeleteToken().Release.Delete(stuck, w.Cluster.Name+"-teardown", ImagePullFails())
			return blocked("DeletionBlocked", "BootstrapTokenMissing")
		}),
		tenant("plain-release-beside-cluster", settled, func(w *World) Want {
			w.AddRelease("reports").Create(stuck).lackValues()
			return healthy()
		}).and("reports", blocked("ValuesUnresolved")),
	}
}

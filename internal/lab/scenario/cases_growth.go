package scenario

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var (
	_ = register(autoscalerScenarios)
	_ = register(templateScenarios)
	_ = register(anyClusterScenarios)
)

func autoscalerScenarios() []Scenario {
	const taint = "1 node(s) had untolerated taint {gpu: true}"
	return slices.Concat(
		timedLater("autoscaler-declines", func(w *World, age time.Duration) Want {
			w.Pool().Resize(0).Autoscale(0, 5)
			return blocked("AutoscalerNotScaling").blaming(w.AddPendingPod(age, taint), taint)
		}),
		timedLater("autoscaler-down-at-zero", func(w *World, age time.Duration) Want {
			w.Pool().Resize(0).Autoscale(0, 5)
			w.Autoscaler().Break(age, ImagePullFails())
			return blocked("AutoscalerNotScaling").blaming(w.AddPendingPod(stuck, ""), w.Autoscaler().Name, "ImagePullBackOff").advising("--replicas=1")
		}),
		[]Scenario{
			tenant("autoscaler-idle-at-zero", settled, func(w *World) Want {
				w.Pool().Resize(0).Autoscale(0, 5)
				return healthy("NoWorkersRequested")
			}),
			tenant("autoscaler-at-its-maximum", settled, func(w *World) Want {
				w.Pool().Autoscale(1, 2)
				w.AddPendingPod(stuck, "1 max node group size reached")
				return degraded("AutoscalerNotScaling").blaming("max node group size").notAdvising("--replicas")
			}),
			tenant("autoscaler-not-asked", settled, func(w *World) Want {
				w.Pool().Autoscale(1, 2)
				w.AddPendingPod(stuck, "")
				return healthy()
			}).against("Any Pod that is Pending shows that workers are lacking."),
			tenant("autoscaler-adds-a-worker", settled, func(w *World) Want {
				w.Pool().Resize(0).Autoscale(0, 1).Grow(young, Booted)
				w.AddPendingPod(stuck, "1 max node group size reached")
				return progressing()
			}),
			tenant("pool-paused-while-whole", settled, func(w *World) Want {
				w.Patch(ManagementServer, "MachineDeployment", w.Pool().Name, SetField("", "metadata", "annotations", "cluster.x-k8s.io/paused"))
				return degraded("ClusterPaused")
			}),
			tenant("pool-rollouts-paused-while-whole", settled, func(w *World) Want {
				w.Patch(ManagementServer, "MachineDeployment", w.Pool().Name, SetField(true, "spec", "paused"))
				return healthy()
			}),
			tenant("pool-below-its-minimum", settled, func(w *World) Want {
				w.Pool().Autoscale(3, 5)
				return blocked("AutoscalerNotScaling").blaming("its minimum is 3").advising("--replicas=3")
			}),
		},
	)
}

func templateScenarios() []Scenario {
	return slices.Concat(
		timedLater("template-update-fails", func(w *World, age time.Duration) Want {
			job := w.Pool().TemplateJob
			job.Start(age, Crashes())
			return degraded("BootstrapTemplateStale").blaming(job.Name).advising("immutable")
		}),
		[]Scenario{
			tenant("template-update-cannot-start", settled, func(w *World) Want {
				w.Pool().TemplateJob.Start(stuck, ImagePullFails())
				return degraded("BootstrapTemplateStale").blaming("ImagePullBackOff").notAdvising("delete")
			}).against("The template is immutable, so it must be deleted."),
			tenant("machine-template-deleted", settled, func(w *World) Want {
				pool := w.Pool()
				template := pool.machineTemplateName(pool.current())
				w.Remove(ManagementServer, "KubevirtMachineTemplate", template).AddPool("other", 1)
				return degraded("MachineCreationHeld").blaming(template)
			}),
			tenant("machine-template-back", settled, func(w *World) Want {
				stale := w.condition("ScalingUp", metav1.ConditionFalse, "NotScalingUp", "Scaling up would be blocked because KubevirtMachineTemplate does not exist", stuck)
				w.Patch(ManagementServer, "MachineDeployment", w.Pool().Name, putCondition(stale))
				return healthy()
			}).against("The pool says that its template does not exist, so it does not."),
			tenant("machine-set-backs-off", stuck, func(w *World) Want {
				w.HoldMachines("BootstrapTemplateCloningFailed", `failed to retrieve TalosConfigTemplate: "md0" not found`)
				return blocked("MachineCreationHeld").advising("annotate").without("not found")
			}),
		},
	)
}

func anyClusterScenarios() []Scenario {
	strayPool := func(name string, age time.Duration, want Want) Scenario {
		return tenant(name, age, func(w *World) Want {
			pool := w.AddPoolRelease("batch", 2)
			pool.Template, pool.Workers = nil, nil
			pool.Release.setValues(`"cluster":"stoer"`)
			w.Patch(ManagementServer, "MachineDeployment", pool.Name, SetField("kubernetes-stoer", "spec", "clusterName"))
			return healthy()
		}).and("kubernetes-nodes-store-batch", want)
	}
	return slices.Concat(
		timed("other-machine-pool-silent", func(w *World) Want {
			pool := w.UseOtherProviders().WorkersNeverJoined().Pool().AsMachinePool()
			return blocked("WorkerSilent").blaming(pool.Name).notAdvising("delete")
		}),
		[]Scenario{
			strayPool("pool-names-no-cluster", stuck, blocked("PoolClusterMissing").blaming("kubernetes-stoer")),
			strayPool("pool-names-no-cluster-young", young, progressing()),
			tenant("other-machine-pool-joined", settled, func(w *World) Want {
				w.UseOtherProviders().Pool().AsMachinePool()
				return healthy().mentioning("2 of 2 workers")
			}).against("There is no MachineDeployment, so no workers are requested."),
			tenant("cluster-without-release", settled, func(w *World) Want {
				w.WithoutReleases()
				return healthy()
			}),
			tenant("cluster-without-release-or-token", stuck, func(w *World) Want {
				w.WorkersNeverJoined().DeleteToken().WithoutReleases()
				return blocked("BootstrapTokenMissing").fixable()
			}),
			tenant("other-second-cluster-without-vm", stuck, func(w *World) Want {
				second := w.UseOtherProviders().AddSecondCluster(func(second *World) { second.Pool().Grow(stuck, StartingVM) })
				return blocked("VMNotRunning").blaming(second)
			}).against("The release's first Cluster is healthy, so the release is."),
			tenant("other-second-cluster-unread", settled, func(w *World) Want {
				w.UseOtherProviders().AddSecondCluster(func(*World) {})
				return unknown()
			}),
		},
	)
}

package scenario

import "slices"

var _ = register(controlPlaneScenarios)

func controlPlaneScenarios() []Scenario {
	return slices.Concat(
		timed("control-plane-never-up", func(w *World) Want {
			w.ControlPlaneNeverUp(NoRoom())
			return blocked("ControlPlaneNotReady").mentioning("Insufficient memory")
		}),
		[]Scenario{
			tenant("datastore-missing", stuck, func(w *World) Want {
				w.NoDatastore()
				return blocked("DatastoreMissing").mentioning(w.Cluster.Name + "-awaiting-etcd")
			}),
			tenant("datastore-missing-young", young, func(w *World) Want {
				w.NoDatastore()
				return blocked("DatastoreMissing")
			}),
			tenant("datastore-missing-release-green", stuck, func(w *World) Want {
				w.UseFixedChart().NoDatastore().Release.Create(stuck).Succeed(stuck)
				return blocked("DatastoreMissing")
			}),
			tenant("control-plane-crashes", settled, func(w *World) Want {
				w.ControlPlaneDown(stuck, Crashes())
				return blocked("ControlPlaneNotReady").mentioning(crashLoop)
			}),
			tenant("control-plane-restarting", settled, func(w *World) Want {
				w.ControlPlaneDown(young, Starting())
				return progressing()
			}),
			tenant("control-plane-without-kubeconfig", stuck, func(w *World) Want {
				w.ControlPlaneNeverUp(PodFault{})
				return blocked("ControlPlaneNotReady").mentioning(w.adminKubeconfigName())
			}),
			tenant("other-control-plane-never-up", stuck, func(w *World) Want {
				w.UseOtherProviders().ControlPlaneNeverUp(NoRoom())
				return blocked("ControlPlaneNotReady").mentioning(kindForeignControlPlane.name)
			}),
			tenant("paused-before-nodes-matched", stuck, func(w *World) Want {
				w.WorkersStopAt(Registered, "").Cluster.Paused = true
				return blocked("ClusterPaused")
			}),
			tenant("paused-with-workers-joined", settled, func(w *World) Want {
				w.Cluster.Paused = true
				return degraded("ClusterPaused")
			}),
			tenant("paused-by-annotation", settled, func(w *World) Want {
				w.Cluster.PauseAnnotation = true
				return degraded("ClusterPaused")
			}),
			tenant("paused-and-token-missing", stuck, func(w *World) Want {
				w.WorkersNeverJoined().DeleteToken().Cluster.Paused = true
				return blocked("ClusterPaused", "BootstrapTokenMissing", "TokenJobGone")
			}),
		},
	)
}

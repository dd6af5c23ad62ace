package scenario

import "time"

var _ = register(healthyScenarios)

// healthyScenarios are clusters that look suspect and are fine.
func healthyScenarios() []Scenario {
	return []Scenario{
		tenant("healthy", settled, func(*World) Want { return healthy() }).
			against("The token Job does not exist, so it never ran."),
		tenant("healthy-fixed-chart", settled, func(w *World) Want {
			w.UseFixedChart()
			return healthy()
		}),
		tenant("healthy-with-wait-on", settled, func(w *World) Want {
			w.Release.SetWait(true)
			return healthy()
		}),
		tenant("healthy-serving-requests-pending", 40*time.Minute, func(w *World) Want {
			w.EditWorkers(func(k *Worker) { k.ServingCSR = true })
			return healthy()
		}).against("Any pending certificate request holds up a worker."),
		tenant("healthy-machine-marked-failed", settled, func(w *World) Want {
			w.Workers()[0].MarkedFailed = true
			return healthy()
		}).against("A Machine in phase Failed has no working Node."),
		tenant("healthy-nodes-named-differently", settled, func(w *World) Want {
			w.EditWorkers(func(k *Worker) { k.VMName = w.Cluster.Name + "-vm-" + letters(k.Name, 5) })
			return healthy()
		}).against("A Node is found by its Machine's name."),
		tenant("healthy-kubeadm", settled, func(w *World) Want {
			w.UseKubeadm()
			return healthy()
		}).against("A kubeadm worker still needs its token after it has joined."),
		tenant("healthy-other-providers", settled, func(w *World) Want {
			w.UseOtherProviders()
			return healthy()
		}),
		tenant("healthy-pool-release", settled, func(w *World) Want {
			w.AddPoolRelease("batch", 3)
			return healthy()
		}),
		tenant("no-workers-requested", settled, func(w *World) Want {
			w.Pool().Resize(0)
			w.AddonsWaitForNodes()
			return healthy("NoWorkersRequested")
		}),
		tenant("healthy-tenant-unread", settled, func(w *World) Want {
			w.HideTenant()
			return unknown()
		}),
	}
}

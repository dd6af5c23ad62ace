package scenario

import "time"

var _ = register(unrelatedControllerScenarios)

// unrelatedControllerScenarios have a controller down, which is the cause only if the work left undone is its own.
func unrelatedControllerScenarios() []Scenario {
	const kamajiProvider = "kamaji-provider"
	expire := func(w *World) { w.HideTenant().ProbeFails(young).CertificateEnds(w.adminKubeconfigName(), young) }
	stopVirtController := func(w *World) string {
		w.addOperator("kubevirt", "virt-controller", map[string]string{"kubevirt.io": "virt-controller"}).Break(stuck, ImagePullFails())
		return "virt-controller"
	}
	return []Scenario{
		tenant("cluster-api-restarts-beside-old-drain", settled, func(w *World) Want {
			w.Pool().Shrink(refusedDrain(stuck))
			w.AddProviderController(coreController, "cluster-api").Break(time.Minute, ImagePullFails())
			return blocked("MachineDeletionBlocked").blaming("broker-quorum").without(coreController)
		}).against("A controller that is down explains what was stuck before it stopped."),
		tenant("admin-certificate-expired-and-kamaji-down", settled, func(w *World) Want {
			expire(w)
			labels := map[string]string{"app.kubernetes.io/name": "kamaji", "app.kubernetes.io/component": "controller-manager"}
			w.addOperator("kamaji-system", "kamaji-manager", labels).Break(stuck, ImagePullFails())
			return blocked("AdminCertificateExpired").blaming("kamaji-manager")
		}),
		tenant("admin-certificate-expired-beside-provider-down", settled, func(w *World) Want {
			expire(w)
			w.AddProviderController(kamajiProvider, "control-plane-kamaji").Break(stuck, ImagePullFails())
			return blocked("AdminCertificateExpired", "ControlPlaneDegraded").without("into the tenant. Deployment")
		}).against("Kamaji's provider renews its certificates."),
		tenant("virt-controller-down-after-launcher-started", settled, func(w *World) Want {
			k := w.oneMore(stuck, StartingVM)
			w.holdInstance(k, "Scheduling")
			w.addLauncher(k, PodFault{})
			return blocked("VMNotRunning").blaming(stopVirtController(w))
		}),
		tenant("virt-controller-down-beside-failing-launcher", settled, func(w *World) Want {
			k := w.oneMore(stuck, StartingVM)
			w.holdInstance(k, "Scheduling")
			w.addLauncher(k, ImagePullFails())
			return blocked("VMNotRunning").blaming(k.launcherName(0)).without(stopVirtController(w))
		}),
	}
}

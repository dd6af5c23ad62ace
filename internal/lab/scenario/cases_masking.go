package scenario

var _ = register(maskingScenarios)

// maskingScenarios have a probe print a password with nothing around it that says so.
func maskingScenarios() []Scenario {
	probePrints := func(w *World, r *Release, password string) {
		w.warn(kindPod, r.firstPod(), "Unhealthy", "Readiness probe failed: login with "+password+" was refused", young)
	}
	return []Scenario{
		flux("probe-prints-a-value-under-ready", func(w *World, r *Release) Want {
			r.Workload().Break(stuck, Unready())
			probePrints(w, r, w.Password())
			return degraded("WorkloadDegraded").blaming("login with [redacted] was refused").without(w.Password())
		}).against("A Ready release has nothing to mask."),
		flux("probe-prints-a-plain-word-under-ready", func(w *World, r *Release) Want {
			r.setValues(`"database":{"user":"storekeeper"}`)
			r.Workload().Break(stuck, Unready())
			probePrints(w, r, "storekeeper")
			return degraded("WorkloadDegraded").blaming("login with storekeeper was refused")
		}),
	}
}

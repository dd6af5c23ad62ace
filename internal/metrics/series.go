package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"cozy-diagnose/internal/report"
)

const prefix = "cozy_diagnose_"

// seriesOf returns a registry that never changes, so that a scrape sees one pass whole.
func seriesOf(states map[report.Entry]state) *prometheus.Registry {
	registry := prometheus.NewRegistry()
	gauge := func(name, help string, labels ...string) *prometheus.GaugeVec {
		vector := prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: prefix + name, Help: help}, labels)
		registry.MustRegister(vector)
		return vector
	}
	// A scrape sets "namespace" to the exporter's own. Flux's series go by the same two labels.
	const namespace, name = "exported_namespace", "name"
	statuses := gauge("release_status", "1 for each entry that is not healthy.", namespace,
		name, "kind", "verdict", "root_cause")
	causes := gauge("release_cause", "1 for each blocked or degraded entry, with the object and reason of its root cause.",
		namespace, name, "kind", "cause_kind", "cause_namespace", "cause_name", "reason")
	stuckSince := gauge("release_stuck_since_timestamp_seconds",
		"When a blocked or degraded entry's trouble began.", namespace, name, "kind")
	releases := gauge("releases", "How many entries have each verdict.", "verdict")
	workers := gauge("workers", "A tenant cluster's workers that are wanted, have joined and are ready.", namespace, name, "state")

	for _, verdict := range report.Verdicts {
		releases.WithLabelValues(string(verdict))
	}
	for id, s := range states {
		releases.WithLabelValues(string(s.verdict)).Inc()
		if s.verdict != report.Healthy {
			for _, shown := range append([]status{s.status}, s.earlier...) {
				statuses.WithLabelValues(id.Namespace, id.Name, id.Kind, string(shown.verdict), string(shown.rootCause)).Set(1)
			}
		}
		if object := s.cause.Object; object.Kind != "" {
			causes.WithLabelValues(id.Namespace, id.Name, id.Kind, object.Kind, object.Namespace,
				object.Name, s.cause.Reason).Set(1)
		}
		if s.stuckSince != 0 {
			stuckSince.WithLabelValues(id.Namespace, id.Name, id.Kind).Set(float64(s.stuckSince))
		}
		if w := s.workers; w != nil {
			workers.WithLabelValues(id.Namespace, id.Name, "wanted").Set(float64(w.Wanted))
			workers.WithLabelValues(id.Namespace, id.Name, "joined").Set(float64(w.Joined))
			workers.WithLabelValues(id.Namespace, id.Name, "ready").Set(float64(w.Ready))
		}
	}
	return registry
}

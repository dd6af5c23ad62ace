// Package metrics diagnoses on a timer, and serves the last finished pass as Prometheus series.
package metrics

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

const (
	complete   = "complete"
	incomplete = "incomplete"
	failed     = "failed"
)

// Options say what a pass is, and how often to make one.
type Options struct {
	// Diagnose returns a report that is safe to print, or an error that is.
	Diagnose func(context.Context) (*report.Report, error)
	Interval time.Duration
	// Log is given a line whenever a pass ends otherwise than the one before it.
	Log func(line string)
}

// exporter is written to by one goroutine, which makes the passes. A scrape reads only own and entries.
type exporter struct {
	Options
	own *prometheus.Registry
	// entries is nil until a pass has given a report.
	entries atomic.Pointer[prometheus.Registry]

	lastSuccess, duration, unread prometheus.Gauge
	passes                        *prometheus.CounterVec

	states map[report.Entry]state
	logged string
}

func newExporter(options Options) *exporter {
	e := &exporter{Options: options, own: prometheus.NewRegistry()}
	e.own.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(e.own)
	gauge := func(name, help string) prometheus.Gauge {
		return factory.NewGauge(prometheus.GaugeOpts{Name: prefix + name, Help: help})
	}
	e.lastSuccess = gauge("last_success_timestamp_seconds", "When the last complete pass ended, or 0 if none has.")
	e.duration = gauge("pass_duration_seconds", "How long the last pass took, whatever its result.")
	e.unread = gauge("unread_lists", "Failed reads that concerned the whole of the last report. The log names them.")
	gauge("pass_interval_seconds", "How often a pass starts.").Set(options.Interval.Seconds())
	e.passes = factory.NewCounterVec(prometheus.CounterOpts{Name: prefix + "passes_total", Help: "Passes that have ended."}, []string{"result"})
	for _, result := range []string{complete, incomplete, failed} {
		e.passes.WithLabelValues(result)
	}
	return e
}

// Serve makes passes and answers on the listener until the context ends, which is no error.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	const clientTimeout = 30 * time.Second
	e := newExporter(options)
	server := &http.Server{
		Handler: e.handler(), ReadTimeout: clientTimeout, WriteTimeout: clientTimeout, IdleTimeout: 10 * clientTimeout,
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() { stop(server.Serve(listener)) }()

	ticker := time.NewTicker(e.Interval)
	defer ticker.Stop()
	for running.Err() == nil {
		e.pass(running)
		select {
		case <-running.Done():
		case <-ticker.C:
		}
	}
	if ctx.Err() == nil {
		return fmt.Errorf("cannot serve: %w", context.Cause(running))
	}
	const grace = 2 * time.Second
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(closing) != nil {
		return server.Close()
	}
	return nil
}

func (e *exporter) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		gatherers := prometheus.Gatherers{e.own}
		if entries := e.entries.Load(); entries != nil {
			gatherers = append(gatherers, entries)
		}
		promhttp.HandlerFor(gatherers, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	})
	// A restart cures no outage of the API, so this does not depend on the passes.
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") })
	// A rollout keeps the old Pod until the new one has the series, so that no alert resolves in between.
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if e.entries.Load() == nil {
			http.Error(w, "no pass has finished", http.StatusServiceUnavailable)
			return
		}
		_, _ = fmt.Fprintln(w, "ok")
	})
	return mux
}

func (e *exporter) pass(ctx context.Context) {
	began := time.Now()
	r, err := e.Diagnose(ctx)
	// A pass that was cut short knows less than the one before it.
	if ctx.Err() != nil {
		return
	}
	e.duration.Set(time.Since(began).Seconds())
	if err != nil {
		e.finish(failed, err.Error())
		return
	}
	result := incomplete
	if !r.Incomplete {
		result = complete
		e.lastSuccess.SetToCurrentTime()
	}
	e.unread.Set(float64(len(r.Unread)))
	e.states = statesAfter(e.states, r)
	e.entries.Store(seriesOf(e.states))
	problems := facts.MapSlice(r.Unread, func(u report.Unread) string { return "unread: " + u.What + ": " + u.Reason })
	e.finish(result, problems...)
}

func (e *exporter) finish(result string, problems ...string) {
	e.passes.WithLabelValues(result).Inc()
	if line := strings.Join(append([]string{"pass " + result}, problems...), "; "); line != e.logged {
		e.logged = line
		e.Log(line)
	}
}

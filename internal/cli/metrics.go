package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"

	"cozy-diagnose/internal/metrics"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/scrub"
)

const (
	defaultListen   = ":9090"
	defaultInterval = 2 * time.Minute
)

func (a *app) serveMetricsCommand() *cobra.Command {
	var address string
	var interval time.Duration
	command := &cobra.Command{
		Use:   "serve-metrics",
		Short: "Diagnose on a timer, and serve the result to Prometheus",
		Long: `Diagnose on a timer, and serve the last finished pass at /metrics, with /healthz
and /readyz. A scrape reads no cluster, and nothing is ever written to one.

It runs until it is interrupted or terminated, and then exits 0.`,
		Example:           "  kubectl cozy-diagnose serve-metrics -A --listen 127.0.0.1:9090",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if interval <= 0 {
				return errors.New("--interval must be positive")
			}
			if err := a.validate(command.Flags(), nil); err != nil {
				return err
			}
			return a.serveMetrics(command.Context(), address, interval)
		},
	}
	flags := command.Flags()
	flags.StringVar(&address, "listen", defaultListen, "Serve plain HTTP, with no authentication, at this `[HOST]:PORT`")
	flags.DurationVar(&interval, "interval", defaultInterval, "How often to start a pass. Passes never overlap")
	a.borrowFlags(flags, "all-namespaces", "selector", "stuck-after", "timeout", "concurrency", "tenant-access")
	return command
}

func (a *app) serveMetrics(ctx context.Context, address string, interval time.Duration) error {
	t, selection, err := a.open(ctx)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	log := func(line string) { a.say("%s %s", time.Now().UTC().Format(time.RFC3339), line) }
	log(fmt.Sprintf("serving http://%s/metrics", listener.Addr()))
	return metrics.Serve(ctx, listener, metrics.Options{Interval: interval, Log: log, Diagnose: func(ctx context.Context) (*report.Report, error) {
		// One scrubber for all passes would keep every token that was ever rotated.
		inspector, config := t.Inspector, t.connector.ManagementConfig
		inspector.Scrubber = &scrub.Scrubber{}
		inspector.Scrubber.Add(config.BearerToken, config.Password)
		result, err := inspector.Run(ctx, selection)
		return result.Report, a.explainFailure(t, err)
	}})
}

package cli

import "github.com/spf13/cobra"

func (a *app) serveMetricsCommand() *cobra.Command { return &cobra.Command{Use: "serve-metrics"} }

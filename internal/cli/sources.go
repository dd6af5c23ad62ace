package cli

import (
	"context"
	"fmt"
	"time"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/shell"
	"cozy-diagnose/internal/source/live"
)

// target is what a run reads.
type target struct {
	inspect.Inspector
	// namespace is the scope when no flag gives one.
	namespace string
	// connector is nil for saved input.
	connector *live.Connector
}

func (a *app) openTarget(ctx context.Context) (*target, error) {
	open := a.openLive
	if len(a.from) > 0 {
		open = a.openSaved
	}
	// Reading a pipe, or a credential plugin, cannot be cancelled, but Ctrl-C must still work.
	t, err := read.UntilDone(ctx, open)
	if err == nil {
		t.StuckAfter, t.Scrubber, t.Version = a.stuckAfter, a.scrubber, version()
	}
	return t, err
}

func (a *app) openLive() (*target, error) {
	cluster, err := a.cluster.open(a.timeout, a.Err)
	if err != nil {
		return nil, err
	}
	a.scrubber.Add(cluster.config.BearerToken, cluster.config.Password)
	connector := &live.Connector{
		Management: cluster.client, ManagementConfig: cluster.config, Mode: a.tenantAccess, Timeout: a.timeout,
	}
	commands := shell.Commands{ClusterFlags: a.cluster.repeat(cluster.context)}
	if a.tenantAccess != live.Auto {
		commands.TenantFlags = append(commands.TenantFlags, "--tenant-access", string(a.tenantAccess))
	}
	if a.timeout > defaultTimeout {
		commands.TenantFlags = append(commands.TenantFlags, "--timeout", a.timeout.String())
	}
	if a.stuckAfter != inspect.DefaultStuckAfter {
		commands.PluginFlags = append(commands.PluginFlags, "--stuck-after", a.stuckAfter.String())
	}
	if a.tenantKubeconfig != "" {
		if connector.Override, err = live.LoadTenantKubeconfig(a.tenantKubeconfig); err != nil {
			return nil, fmt.Errorf("--tenant-kubeconfig %s: %w", a.tenantKubeconfig, err)
		}
		commands.TenantFlags = append(commands.TenantFlags, "--tenant-kubeconfig", a.tenantKubeconfig)
	}
	return &target{namespace: cluster.namespace, connector: connector, Inspector: inspect.Inspector{
		Options: collect.Options{
			Management: cluster.client, Connector: connector, Timeout: a.timeout,
			Concurrency: a.concurrency, PinTenantCA: connector.HasOverride(),
		},
		Clock: time.Now, Server: cluster.client, Shell: commands, Source: report.Live, Context: cluster.context,
	}}, nil
}

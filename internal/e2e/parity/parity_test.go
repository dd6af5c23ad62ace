// Package parity_test shows that every scenario gives the same report saved or served by real API servers.
package parity_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source/live"
)

var shared rig.Rig

func TestMain(m *testing.M) { shared.Run(m, lab.Options{}) }

func TestSavedAndServedAgree(t *testing.T) {
	for _, version := range []string{scenario.V1Beta1, scenario.V1Beta2} {
		for _, s := range scenario.All() {
			options := shared.Options(t, "", "", "")
			options.ClusterAPIVersion = version
			if world := s.Build(options); world.Cluster == nil && version != scenario.V1Beta1 {
				continue
			} else if world.Tenant() == nil {
				closed, err := lab.Closed()
				require.NoError(t, err)
				t.Cleanup(func() { _ = closed.Close() })
				options.Kubeconfigs = shared.Options(t, "", "", closed.URL()).Kubeconfigs
			}
			t.Run(version+"/"+s.Name, func(t *testing.T) {
				world := s.Build(options)
				shared.Serve(t, world)
				now := options.Now.Truncate(time.Second)
				assert.Equal(t, withoutSource(t, savedReport(t, world, now)), withoutSource(t, servedReport(t, now)))
			})
		}
	}
}

func savedReport(t *testing.T, world *scenario.World, now time.Time) []report.Release {
	dir := t.TempDir()
	arguments := []string{"-o", "json", "--captured-at", now.Format(time.RFC3339), "--from", filepath.Join(dir, "management")}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "management"), scenario.List(world.Management()), 0o600))
	if tenant := world.Tenant(); tenant != nil {
		arguments = append(arguments, "--tenant-from", filepath.Join(dir, "tenant"))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "tenant"), scenario.List(tenant), 0o600))
	}
	user := shared.User(t, nil, world.Secrets()...)
	return user.Start(user.Command(filepath.Join(shared.BinDir, rig.BinaryName), arguments...))().Report().Releases
}

// servedReport runs in this process, since only here can the clock be held at the scenario's time.
func servedReport(t *testing.T, now time.Time) []report.Release {
	const timeout = time.Minute
	config := shared.Management.RESTConfig()
	client, err := live.New(config, timeout)
	require.NoError(t, err)
	inspector := inspect.Saved(client, nil, now)
	inspector.Connector = &live.Connector{Management: client, ManagementConfig: config, Mode: live.Direct, Timeout: timeout}
	result, err := inspector.Run(t.Context(), collect.Selection{})
	require.NoError(t, err)
	return result.Report.Releases
}

// withoutSource leaves out what is about the source itself: the route, and what it could not read and why.
func withoutSource(t *testing.T, releases []report.Release) string {
	for i := range releases {
		release := &releases[i]
		release.Unread, release.Fix.Reason = nil, ""
		if tenant := release.Tenant; tenant != nil {
			tenant.Access, tenant.Links[1].Detail = nil, ""
		}
	}
	encoded, err := json.MarshalIndent(releases, "", " ")
	require.NoError(t, err)
	return string(encoded)
}

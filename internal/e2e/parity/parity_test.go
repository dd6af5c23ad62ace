// Package parity_test shows that every scenario gives the same report saved or served by real API servers.
package parity_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/snapshot"
	"cozy-diagnose/internal/source/live"
	"cozy-diagnose/internal/source/saved"
)

var shared rig.Rig

func TestMain(m *testing.M) { shared.Run(m, lab.Options{}) }

// The scenarios take turns, since they differ in what a whole cluster holds. They share one time and one set of
// addresses, so that a turn changes only the few objects in which it differs from the last.
func TestSavedAndServedAgree(t *testing.T) {
	t.Cleanup(func() { require.NoError(t, shared.Reset()) })
	closed, err := lab.Closed()
	require.NoError(t, err)
	t.Cleanup(func() { _ = closed.Close() })
	reachable := shared.Options(t, "", "", "")
	unreachable := reachable
	unreachable.Kubeconfigs = shared.Options(t, "", "", closed.URL()).Kubeconfigs
	now := reachable.Now.Truncate(time.Second)

	for _, version := range []string{scenario.V1Beta1, scenario.V1Beta2} {
		reachable.ClusterAPIVersion, unreachable.ClusterAPIVersion = version, version
		for _, s := range scenario.All() {
			world := s.Build(reachable)
			if world.Cluster == nil && version != scenario.V1Beta1 {
				continue
			}
			t.Run(version+"/"+s.Name, func(t *testing.T) {
				tenant := world.Tenant()
				if tenant == nil {
					world = s.Build(unreachable)
				}
				management := world.Management()
				onSaved := startOnSaved(t, management, tenant, now, world.Secrets())
				require.NoError(t, shared.Management.Replace(management, lab.ClusterAPICRDs(version)...))
				require.NoError(t, shared.Tenant.Replace(tenant))
				served := servedReport(t, now, world.Secrets())
				assert.Equal(t, withoutSource(t, onSaved().Report().Releases), withoutSource(t, served))
			})
		}
	}
}

// startOnSaved starts the plugin on the objects as files, and returns the function that waits for it.
func startOnSaved(t *testing.T, management, tenant []*unstructured.Unstructured, now time.Time, secrets []string) func() rig.Result {
	save := func(objects []*unstructured.Unstructured) string {
		path := filepath.Join(t.TempDir(), "objects")
		require.NoError(t, os.WriteFile(path, scenario.List(objects), 0o600))
		return path
	}
	arguments := []string{"-o", "json", "--captured-at", now.Format(time.RFC3339), "--from", save(management)}
	if tenant != nil {
		arguments = append(arguments, "--tenant-from", save(tenant))
	}
	user := shared.User(t, nil, secrets...)
	return user.Start(user.Command(filepath.Join(shared.BinDir, rig.BinaryName), arguments...))
}

// servedReport runs in this process, since only here can the clock be held at the scenario's time.
// It takes a snapshot on the way, which must give the same answers and hold no secret.
func servedReport(t *testing.T, now time.Time, secrets []string) []report.Release {
	const timeout = time.Minute
	config := shared.Management.RESTConfig()
	client, err := live.New(config, timeout)
	require.NoError(t, err)
	inspector := inspect.Saved(client, nil, now)
	inspector.Connector = &live.Connector{Management: client, ManagementConfig: config, Mode: live.Direct, Timeout: timeout}
	result, taken, err := snapshot.Run(t.Context(), inspector, collect.Selection{}, saved.Index{})
	require.NoError(t, err)
	assert.Empty(t, taken.Differing)
	contents := scenario.Unwrapped(taken.Archive)
	for _, secret := range secrets {
		assert.False(t, bytes.Contains(contents, []byte(secret)), "the snapshot holds %s", secret)
	}
	return result.Report.Releases
}

// withoutSource leaves out what is about the source itself: the route, and what it could not read and why.
func withoutSource(t *testing.T, releases []report.Release) string {
	for i := range releases {
		release := &releases[i]
		release.Unread, release.NotChecked, release.Fix.Reason = nil, nil, ""
		if tenant := release.Tenant; tenant != nil {
			tenant.Access = nil
			for i, link := range tenant.Links {
				if link.Name == "Control plane" {
					tenant.Links[i].Detail = ""
				}
			}
		}
	}
	encoded, err := json.MarshalIndent(releases, "", " ")
	require.NoError(t, err)
	return string(encoded)
}

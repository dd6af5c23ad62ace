package snapshot_test

import (
	"bytes"
	"encoding/base64"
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
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/snapshot"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

var now = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)

func store(t *testing.T, role saved.Role, objects []*unstructured.Unstructured) source.Reader {
	if objects == nil {
		return nil
	}
	array, err := json.Marshal(objects)
	require.NoError(t, err)
	parsed, err := saved.Parse(role, "scenario", bytes.NewReader(array))
	require.NoError(t, err)
	return parsed
}

func take(t *testing.T, management, tenant []*unstructured.Unstructured) (*report.Report, snapshot.Snapshot) {
	inspector := inspect.Saved(store(t, saved.Management, management), store(t, saved.Tenant, tenant), now)
	result, made, err := snapshot.Run(t.Context(), inspector, collect.Selection{}, saved.Index{})
	require.NoError(t, err)
	return result.Report, made
}

func replay(t *testing.T, archive []byte) *report.Report {
	input, err := saved.ReadStream("snapshot", bytes.NewReader(archive))
	require.NoError(t, err)
	opened, err := input.Snapshot()
	require.NoError(t, err)
	result, err := inspect.Replay(opened, opened.CapturedAt).Run(t.Context(), collect.Selection{})
	require.NoError(t, err)
	return result.Report
}

func TestEveryScenarioKeepsItsReportAndLosesItsSecrets(t *testing.T) {
	for at, s := range scenario.Sample() {
		// The versions take turns, since one allow-list serves both.
		version := []string{scenario.V1Beta1, scenario.V1Beta2}[at%2]
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			world := s.Build(scenario.Options{Now: now, ClusterAPIVersion: version})
			original, made := take(t, world.Management(), world.Tenant())
			assert.Empty(t, made.Differing)
			replayed := replay(t, made.Archive)
			require.Len(t, replayed.Releases, len(original.Releases))
			for i, entry := range replayed.Releases {
				assert.Equal(t, original.Releases[i].Awaiting, entry.Awaiting)
				assert.Equal(t, original.Releases[i].Findings, entry.Findings)
			}
			contents := scenario.Unwrapped(made.Archive)
			for _, secret := range world.Secrets() {
				assert.False(t, bytes.Contains(contents, []byte(secret)), "it holds %s", secret)
			}
		})
	}
}

func TestWhatTheAllowListDoesNotNameIsLeftOut(t *testing.T) {
	const canary = "plain-canary"
	world := scenario.Installed(scenario.Options{Now: now}, 2*time.Hour).Deadlock()
	management := world.Management()
	container := []any{map[string]any{
		"name": "app", "args": []any{"--password", canary, "--key=" + canary}, "env": []any{map[string]any{"name": "MOTD", "value": canary}},
	}}
	for _, object := range management {
		for _, path := range [][]string{{"metadata", "annotations", "note"}, {"spec", "added"}, {"status", "added"}, {"status", "outputs", "name"}, {"added"}} {
			require.NoError(t, unstructured.SetNestedField(object.Object, canary, path...))
		}
		switch object.GetKind() {
		case "HelmRelease":
			require.NoError(t, unstructured.SetNestedStringMap(object.Object, map[string]string{"name": canary, "cluster": canary}, "spec", "values"))
		case "Secret":
			require.NoError(t, unstructured.SetNestedField(object.Object, base64.StdEncoding.EncodeToString([]byte(canary)), "data", "added.conf"))
		case "Deployment":
			require.NoError(t, unstructured.SetNestedSlice(object.Object, container, "spec", "template", "spec", "initContainers"))
		}
	}
	require.Contains(t, string(scenario.Unwrapped(scenario.List(management))), canary)
	_, made := take(t, management, world.Tenant())
	assert.False(t, bytes.Contains(scenario.Unwrapped(made.Archive), []byte(canary)))
	assert.Equal(t, report.Code("BootstrapTokenMissing"), replay(t, made.Archive).Releases[0].RootCause)
}

// The sample is never made again: it stands for the snapshots that people have kept.
func TestTheFirstFormatStillOpens(t *testing.T) {
	archive, err := os.ReadFile("../../testdata/snapshot-v1.tar.gz")
	require.NoError(t, err)
	entries := replay(t, archive).Releases
	require.Len(t, entries, 1)
	assert.Equal(t, report.Blocked, entries[0].Verdict)
	assert.Equal(t, report.Code("BootstrapTokenMissing"), entries[0].RootCause)
	assert.NotEmpty(t, entries[0].Cycle)
}

func TestWriteFileMakesOnlyNewPrivateFiles(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "case.tar.gz")
	require.NoError(t, snapshot.CheckPath(path))
	require.NoError(t, snapshot.Snapshot{Archive: []byte("first")}.WriteFile(path))
	require.ErrorContains(t, snapshot.CheckPath(path), "never overwritten")
	require.ErrorContains(t, snapshot.Snapshot{Archive: []byte("second")}.WriteFile(path), "never overwritten")
	require.ErrorIs(t, snapshot.CheckPath(filepath.Join(folder, "missing", "case.tar.gz")), os.ErrNotExist)

	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "first", string(content))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

package fleet_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestASnapshotKeepsEachTenantsOwnAnswer(t *testing.T) {
	well, stuck := world(t, "healthy", "well"), world(t, "deadlock", "wedged")
	unreached := build(t, "deadlock", options(t, "closed", closedPort(t).URL()))
	all := []*scenario.World{well, stuck, unreached}
	shared.Serve(t, all...)
	path := filepath.Join(t.TempDir(), "fleet.tar.gz")

	live := shared.Admin(t).Plugin("-A", "-o", "json", "--tenant-access=direct", "--save", path)
	assert.NotContains(t, live.Stderr, "another answer")
	require.NoError(t, shared.Reset())
	replayed := shared.Admin(t).Plugin("--from", path, "-o", "json")

	got := replayed.Report()
	assert.Equal(t, live.Status, replayed.Status)
	assert.Equal(t, diagnoses(live.Report()), diagnoses(got))
	assert.Equal(t, report.Healthy, entryOf(t, got, well).Verdict)
	assert.EqualValues(t, "BootstrapTokenMissing", entryOf(t, got, stuck).RootCause)
	assert.Equal(t, report.Unknown, entryOf(t, got, unreached).Verdict)
	assert.Contains(t, unreadOf(got), "connection refused")

	archive, err := os.ReadFile(path)
	require.NoError(t, err)
	contents := scenario.Unwrapped(archive)
	for _, w := range all {
		for _, secret := range w.Secrets() {
			assert.False(t, bytes.Contains(contents, []byte(secret)), "it holds %s of %s", secret, w.App)
		}
	}
}

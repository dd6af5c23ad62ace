package fix_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source"
)

func TestAClusterIsRepairedAndFollowedWithoutFlux(t *testing.T) {
	w := unjoined(t).DeleteToken().WithoutReleases()
	s := serve(t, w)
	require.NoError(t, shared.Management.RemoveCRDs(lab.CRDOf(source.HelmRelease)))
	s.managementMark = shared.Management.Mark()
	named := func(flags ...string) []string {
		return append([]string{"-n", w.Namespace, "cluster", w.Cluster.Name, "-o", "json"}, flags...)
	}

	whole := s.Plugin("-n", w.Namespace, "-o", "json").Report()
	require.Len(t, whole.Releases, 1)
	assert.Equal(t, "Cluster", whole.Releases[0].Kind)
	assert.EqualValues(t, "BootstrapTokenMissing", whole.Releases[0].RootCause)
	assert.False(t, whole.Incomplete)
	assert.Empty(t, whole.Releases[0].Unread)

	repaired := s.Plugin(named("--fix", "--yes")...).Release()
	assert.Equal(t, report.Created, repaired.Fix.Outcome)
	assert.True(t, repaired.Fix.Verified)
	requireChartsSecret(t, w)

	followed := s.Plugin(named("--wait=2s")...)
	assert.Contains(t, followed.Stderr, "2 of 2 workers have not joined")
	assert.NotContains(t, followed.Stderr, "deleted")

	elsewhere := s.Plugin("-n", "default")
	assert.Equal(t, 2, elsewhere.Status)
	assert.Contains(t, elsewhere.Stderr, "Flux is not installed")
}

//go:build flux

package flux_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/report"
)

func TestHealthyInstallAndUpgradeNeverReadBlocked(t *testing.T) {
	s := newSite(t, "healthy", deployment, statefulSet, service, migrationHook)
	s.create("values: {replicas: 2, startSeconds: 8}")
	assert.Positive(t, s.neverBlocked()[report.Progressing], "the install was never seen under way")
	s.change(`values: {tag: "2"}`)
	assert.Positive(t, s.neverBlocked()[report.Progressing], "the upgrade was never seen under way")
}

// neverBlocked diagnoses the release again and again until it is Ready and healthy, and counts the verdicts.
func (s *site) neverBlocked() map[report.Verdict]int {
	t := s.t
	seen := map[report.Verdict]int{}
	for deadline, done := time.Now().Add(patience), false; !done; time.Sleep(tick) {
		require.True(t, time.Now().Before(deadline), "the release did not become Ready and healthy")
		ready := s.has(t, releaseName, "Ready", metav1.ConditionTrue)
		got := s.diagnose()
		require.Contains(t, []report.Verdict{report.Progressing, report.Healthy}, got.Verdict, "%+v", got)
		seen[got.Verdict]++
		done = ready && got.Verdict == report.Healthy
	}
	t.Log(seen)
	return seen
}

//go:build flux

package flux_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/report"
)

func (s *site) diagnose(flags ...string) report.Release {
	s.t.Helper()
	return s.Plugin(append([]string{releaseName, "-n", s.Namespace, "-o", "json"}, flags...)...).Release()
}

// diagnoseAwaited diagnoses the very state that the test waited for, which Flux leaves for a moment whenever it
// reconciles. It does not wait for --stuck-after to pass.
func (s *site) diagnoseAwaited() (got report.Release) {
	s.t.Helper()
	s.eventually(func(t *assert.CollectT) {
		before := s.Release(t, releaseName).ResourceVersion
		require.True(t, s.awaited(t))
		got = s.diagnose("--stuck-after=0s")
		require.Equal(t, before, s.Release(t, releaseName).ResourceVersion)
	})
	return got
}

// blockedBy checks the diagnosis. Its findings must name each of the words.
func (s *site) blockedBy(rootCause report.Code, words ...string) report.Release {
	s.t.Helper()
	got := s.diagnoseAwaited()
	var said string
	for _, finding := range got.Findings {
		said += fmt.Sprintln(finding.Code, finding.Summary, finding.Subject, finding.Cause, finding.Evidence)
	}
	s.t.Log(got.Verdict, got.Summary, got.Unread, "\n"+said)
	require.Equal(s.t, report.Blocked, got.Verdict)
	require.Equal(s.t, rootCause, got.RootCause)
	for _, word := range words {
		require.Contains(s.t, said, word)
	}
	assert.Empty(s.t, got.Unread)
	return got
}

// byHand is what the operator does on reaching the first step whose description has the words.
type byHand struct {
	words string
	do    func()
}

// follow pastes every printed command, in order, and each must succeed.
func (s *site) follow(diagnosis report.Release, chores ...byHand) {
	s.t.Helper()
	for _, finding := range diagnosis.Findings {
		for _, step := range finding.NextSteps {
			s.Paste(step)
			if i := slices.IndexFunc(chores, func(chore byHand) bool { return strings.Contains(step.Description, chore.words) }); i >= 0 {
				chores[i].do()
				chores = slices.Delete(chores, i, i+1)
			}
		}
	}
	for _, chore := range chores {
		require.Failf(s.t, "a step is missing", "none speaks of %q", chore.words)
	}
}

// cure follows the diagnosis, after which Flux must call the release Ready, and the plugin healthy.
func (s *site) cure(diagnosis report.Release, chores ...byHand) {
	s.t.Helper()
	s.follow(diagnosis, chores...)
	s.awaitHealthy()
}

func (s *site) awaitHealthy() {
	s.t.Helper()
	s.awaitReady(releaseName)
	s.eventually(func(t *assert.CollectT) {
		got := s.diagnose()
		assert.Equal(t, report.Healthy, got.Verdict, got.Summary)
	})
}

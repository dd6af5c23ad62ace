//go:build deadlock

package deadlock_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/report"
)

// shortAttempts leaves time enough for the attempt that follows the cure.
const shortAttempts = "timeout: 25s"

func TestInstallDeadlocks(t *testing.T) {
	s := newStory(t, "tenant-install")
	s.deploy(talosChart, twoWorkers)
	s.sampleUntil(s.deadlocked, progressing, theDeadlock)
	s.cure(s.sampleSteady(theDeadlock))
}

func TestInstallDeadlocksInEveryAttempt(t *testing.T) {
	s := newStory(t, "tenant-retries")
	s.deploy(talosChart, twoWorkers, shortAttempts)
	s.sampleUntil(s.deadlocked, progressing, theDeadlock)
	s.sampleUntil(s.failed(3), theDeadlock)
	s.cure(s.sampleSteady(theDeadlock))
}

func TestUpgradeDeadlocksInEveryAttempt(t *testing.T) {
	s := newStory(t, "tenant-upgrade")
	s.deploy(kubeadmChart, noWorkers)
	s.settles(0)
	s.deploy(talosChart, twoWorkers, shortAttempts)
	s.sampleUntil(s.deadlocked, progressing, theDeadlock)
	s.sampleUntil(s.failed(3), theDeadlock)
	s.cure(s.sampleSteady(theDeadlock))
}

func TestFailingUpgradeNeverReachesTheHook(t *testing.T) {
	s := newStory(t, "tenant-failing", "templates/seed-job.yaml")
	s.deploy(kubeadmChart, twoWorkers, waitOff)
	s.settles(2)

	// Until a worker needs the token, its lack is at most a warning, and so comes second.
	upgradeFails := func(got report.Release) bool {
		warns := blockedBy(got, "ImmutableField", "BootstrapTokenMissing", "HookNeverReached") &&
			got.Findings[1].Severity == report.Warning
		return (warns || blockedBy(got, "ImmutableField")) && len(got.Cycle) == 0
	}
	hookNeverRuns := func(got report.Release) bool {
		return blockedBy(got, "BootstrapTokenMissing", "HookNeverReached", "ImmutableField") && len(got.Cycle) == 0
	}
	s.deploy(talosChart)
	s.sampleUntil(s.failed(2), progressing, upgradeFails, hookNeverRuns)
	s.sampleUntil(s.bothWorkersRefused, upgradeFails, hookNeverRuns)
	s.sampleUntil(s.failed(4), hookNeverRuns)
	s.cure(s.sampleSteady(hookNeverRuns))
}

func TestInstallAndScaleUpNeverReadBlocked(t *testing.T) {
	s := newStory(t, "tenant-healthy")
	s.deploy(talosChart, twoWorkers, waitOff)
	s.settles(2)
	s.Kubectl("scale", "machinedeployment", releaseName+"-md0", "--replicas=4")
	s.settles(4)
}

func TestUpgradeWithALateTemplateNeverReadsBlocked(t *testing.T) {
	s := newStory(t, "tenant-late")
	s.deploy(kubeadmChart, twoWorkers)
	s.settles(2)

	s.templateIsLate.Store(true)
	s.deploy(talosChart)
	s.sampleUntil(s.poolLacksTemplate, progressing)
	// Helm's wait is on, the token is missing and the pool is not ready, and yet nothing waits for the token.
	s.sampleSteady(progressing)
	require.False(t, s.hookRan.Load())
	s.templateIsLate.Store(false)
	s.settles(2)
	assert.Len(t, s.joined, 4, "Talos workers did not replace both kubeadm workers")
}

// cure pastes the printed commands. Then the workers must join, the hook run, and every release become Ready.
func (s *story) cure(diagnosis report.Release) {
	s.t.Helper()
	require.True(s.t, s.bothWorkersRefused())
	require.False(s.t, s.hookRan.Load())
	s.follow(diagnosis)
	s.settles(2)
	assert.True(s.t, s.hookRan.Load())
}

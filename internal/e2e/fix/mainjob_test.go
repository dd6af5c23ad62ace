package fix_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestTokenIsRepairedWithAControlPlaneReplicaDown(t *testing.T) {
	for _, route := range []string{"direct", "port-forward"} {
		t.Run(route, func(t *testing.T) {
			address := ""
			if route == "port-forward" {
				// The forward must then find the one Pod that runs.
				address = closed(t)
			}
			s := serve(t, scenario.Installed(options(t, address), stuck).ControlPlaneReplicaDown(time.Hour, scenario.NoRoom()).Deadlock())
			before, after := s.repairAndJoin("--tenant-access", route)
			assert.Equal(t, route, before.Tenant.Access.Route)
			assert.True(t, before.Has("ControlPlaneDegraded"))
			assert.False(t, before.Has("ControlPlaneNotReady"))
			assert.True(t, after.Has("ControlPlaneDegraded"), "the repair does not bring the replica back")
		})
	}
}

func TestTokenIsRepairedAfterWaitIsDisabledInMidAttempt(t *testing.T) {
	s := serve(t, scenario.Installed(options(t, ""), 4*time.Minute).Deadlock().DisableWaitInMidAttempt())
	before, after := s.repairAndJoin()
	assert.True(t, before.Has("HookBehindWait"))
	assert.Empty(t, before.Cycle)
	assert.Equal(t, report.Progressing, after.Verdict)
}

// repairAndJoin is the main job: the plugin names the token, --fix creates it, and a worker that was refused joins.
func (s *site) repairAndJoin(flags ...string) (before, after report.Release) {
	t := s.t
	t.Helper()
	require.NoError(t, shared.StartControllers())
	require.ErrorIs(t, s.join(), lab.ErrUnauthorized)

	diagnosis := s.diagnose(flags...)
	before = diagnosis.Release()
	require.Equal(t, report.Blocked, before.Verdict)
	require.EqualValues(t, "BootstrapTokenMissing", before.RootCause)
	assert.Equal(t, 1, diagnosis.Status)
	assert.Equal(t, s.world.Cluster.Token.SecretName(), before.Findings[0].Subject.Name)
	require.True(t, before.Fix.Available, before.Fix.Reason)
	require.Empty(t, s.writes())

	repaired := s.fix(flags...)
	assert.True(t, s.requireOutcome(repaired, report.Created, 0).Verified)
	assert.Equal(t, []string{"create secrets 201"}, s.writes())
	requireChartsSecret(t, s.world)
	s.assertVerifiedAsToken()
	after = repaired.Release()
	assert.False(t, after.Has("BootstrapTokenMissing"))

	require.NoError(t, s.join())
	return before, after
}

package demo_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/demo"
	"cozy-diagnose/internal/lab/golden"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestIncidentIsCurrent(t *testing.T) {
	world := scenario.Installed(scenario.Options{Namespace: "tenant-blue", App: "shop"}, 76*time.Hour).Deadlock()
	world.Release.Create(world.Cluster.Age).KeepFailing(world.Cluster.Age, world.WaitTimeout())
	golden.Check(t, "management.yaml", scenario.List(world.Management()))
	golden.Check(t, "tenant.yaml", scenario.List(world.Tenant()))
}

func TestIncidentIsTheDeadlock(t *testing.T) {
	inspector, err := demo.Inspector()
	require.NoError(t, err)
	result, err := inspector.Run(t.Context(), collect.Selection{})
	require.NoError(t, err)
	require.Len(t, result.Report.Releases, 1)
	release := result.Report.Releases[0]
	assert.Equal(t, report.Code("BootstrapTokenMissing"), release.RootCause)
	assert.True(t, release.Has("HookBehindWait"))
	assert.NotEmpty(t, release.Cycle)
}

package inspect_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// Helm stores its record before it applies the chart, so for a moment it waits for objects that do not exist.
func TestInstallThatHasYetToApplyItsClusterIsProgressing(t *testing.T) {
	fresh := scenario.Installed(scenario.Options{Now: now}, 2*time.Second).Deadlock()
	fresh.Remove(scenario.ManagementServer, "Cluster", fresh.Cluster.Name)
	fresh.Remove(scenario.ManagementServer, "MachineDeployment", fresh.Pool().Name)
	for _, addon := range fresh.Cluster.Addons {
		fresh.Remove(scenario.ManagementServer, "HelmRelease", addon.Name)
	}
	// Saved input without any Cluster would not show that this one is absent.
	management, _ := scenario.Merge(fresh, scenario.Healthy(scenario.Options{Now: now, App: "neighbour"}))

	verdicts := map[string]report.Verdict{}
	for _, entry := range saveObjects(t, management, nil).report(t).Releases {
		verdicts[entry.Name] = entry.Verdict
	}
	require.Contains(t, verdicts, fresh.Release.Name)
	assert.Equal(t, report.Progressing, verdicts[fresh.Release.Name])
}

package inspect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func entryWithFaults(t *testing.T, version string, faults ...scenario.Fault) report.Release {
	t.Helper()
	world := scenario.Healthy(scenario.Options{Now: now, ClusterAPIVersion: version})
	for _, fault := range faults {
		fault.Edit(world)
	}
	return entry(t, save(t, world).report(t), world.ReleaseName())
}

// A pair proves nothing if one of its faults gives the other's code too.
func TestAFaultAloneGivesItsCodeAndNoOtherFaults(t *testing.T) {
	faults := scenario.Faults()
	for _, version := range versions {
		for _, fault := range faults {
			t.Run(version+"/"+fault.Name, func(t *testing.T) {
				codes := codesOf(entryWithFaults(t, version, fault))
				assert.Contains(t, codes, fault.Code)
				for _, other := range faults {
					if fault.CombinesWith(other) {
						assert.NotContains(t, codes, other.Code)
					}
				}
			})
		}
	}
}

// The second order also has the other version of Cluster API, which must make no difference either.
func TestTwoIndependentFaultsGiveBothFindingsInEitherOrder(t *testing.T) {
	faults := scenario.Faults()
	for i, first := range faults {
		for _, second := range faults[i+1:] {
			if !first.CombinesWith(second) {
				continue
			}
			t.Run(first.Name+"+"+second.Name, func(t *testing.T) {
				t.Parallel()
				one, other := entryWithFaults(t, scenario.V1Beta1, first, second), entryWithFaults(t, scenario.V1Beta2, second, first)
				assert.Subset(t, codesOf(one), []string{first.Code, second.Code})
				assert.Equal(t, codesOf(one), codesOf(other))
				assert.Equal(t, one.RootCause, other.RootCause)
				checkRootCause(t, one)
				checkRootCause(t, other)
			})
		}
	}
}

// checkRootCause requires that the root cause is the first finding, and an error if the entry is blocked.
func checkRootCause(t *testing.T, got report.Release) {
	t.Helper()
	if got.Verdict != report.Blocked && got.RootCause == "" {
		return
	}
	require.NotEmpty(t, got.Findings)
	assert.Equal(t, got.Findings[0].Code, got.RootCause)
	if got.Verdict == report.Blocked {
		assert.Equal(t, report.Error, got.Findings[0].Severity, "%s is the root cause of blocked", got.RootCause)
	}
}

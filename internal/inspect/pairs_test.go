package inspect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/lab/scenario"
)

func codesWithFaults(t *testing.T, version string, faults ...scenario.Fault) []string {
	t.Helper()
	world := scenario.Healthy(scenario.Options{Now: now, ClusterAPIVersion: version})
	for _, fault := range faults {
		fault.Edit(world)
	}
	return codesOf(entry(t, save(t, world).report(t), world.ReleaseName()))
}

// A pair proves nothing if one of its faults gives the other's code too.
func TestAFaultAloneGivesItsCodeAndNoOtherFaults(t *testing.T) {
	faults := scenario.Faults()
	for _, version := range versions {
		for _, fault := range faults {
			t.Run(version+"/"+fault.Name, func(t *testing.T) {
				codes := codesWithFaults(t, version, fault)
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

func TestTwoIndependentFaultsGiveBothFindings(t *testing.T) {
	faults := scenario.Faults()
	for _, version := range versions {
		for i, first := range faults {
			for _, second := range faults[i+1:] {
				if !first.CombinesWith(second) {
					continue
				}
				t.Run(version+"/"+first.Name+"+"+second.Name, func(t *testing.T) {
					t.Parallel()
					assert.Subset(t, codesWithFaults(t, version, first, second), []string{first.Code, second.Code})
				})
			}
		}
	}
}

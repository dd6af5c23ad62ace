package inspect_test

import (
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab/scenario"
)

// Nothing else in a save need show that these are missing from it. docs/saved-input.md names them.
var (
	unseenInManagement = []string{"HelmRelease", "Deployment", "Service", "Job", "ConfigMap", "Event"}
	unseenInTenant     = []string{"Secret", "CertificateSigningRequest", "Pod"}
)

// dropKinds removes about one kind in three, and returns the rest.
func dropKinds(random *rand.Rand, objects []*unstructured.Unstructured, spared []string) (rest []*unstructured.Unstructured, dropped []string) {
	kinds := map[string]bool{}
	for _, object := range objects {
		kinds[object.GetKind()] = true
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		if !slices.Contains(spared, kind) && random.IntN(3) == 0 {
			dropped = append(dropped, kind)
		}
	}
	return slices.DeleteFunc(slices.Clone(objects), func(o *unstructured.Unstructured) bool { return slices.Contains(dropped, o.GetKind()) }), dropped
}

func namesItsNode(machine *unstructured.Unstructured) bool {
	name, _, _ := unstructured.NestedString(machine.Object, "status", "nodeRef", "name")
	return name != ""
}

func TestDroppingWholeKindsFromASaveInventsNoFault(t *testing.T) {
	const seeds = 8
	t.Parallel()
	lessCertain := 0
	for _, s := range scenario.Sample() {
		world := s.Build(scenario.Options{Now: now, ClusterAPIVersion: scenario.V1Beta1})
		management, tenant := world.Management(), world.Tenant()
		spared := unseenInManagement
		has := func(kind string) bool {
			return slices.ContainsFunc(management, func(o *unstructured.Unstructured) bool { return o.GetKind() == kind })
		}
		if !has("HelmRelease") {
			continue
		}
		if !has("Machine") {
			spared = slices.Concat(spared, []string{"TalosConfigTemplate", "KubeadmConfigTemplate", "KubevirtMachineTemplate"})
		}
		sparedInTenant := unseenInTenant
		if !slices.ContainsFunc(management, namesItsNode) {
			sparedInTenant = slices.Concat(sparedInTenant, []string{"Node"})
		}
		whole := saveScenario(t, s, scenario.V1Beta1).report(t)
		for seed := range uint64(seeds) {
			random := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(s.Name)))))
			restOfManagement, fromManagement := dropKinds(random, management, spared)
			restOfTenant, fromTenant := dropKinds(random, tenant, sparedInTenant)
			partial := saveObjects(t, restOfManagement, restOfTenant).report(t)
			for _, got := range partial.Releases {
				full := entry(t, whole, got.Name)
				for _, finding := range got.Findings {
					assert.True(t, followsFromFullReport(s, full, finding),
						"%s without %v and %v: %s", s.Name, fromManagement, fromTenant, finding.Summary)
				}
				if got.Verdict != full.Verdict {
					lessCertain++
				}
			}
		}
	}
	assert.Greater(t, lessCertain, 50)
}

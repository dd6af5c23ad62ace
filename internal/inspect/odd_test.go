package inspect_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func deadlock() *scenario.World {
	return scenario.Installed(scenario.Options{Now: now}, 2*time.Hour).Deadlock()
}

func TestUnknownFieldsChangeNothing(t *testing.T) {
	world := deadlock()
	management := world.Management()
	for _, object := range management {
		for _, parent := range []string{"metadata", "spec", "status"} {
			require.NoError(t, unstructured.SetNestedStringSlice(object.Object, []string{"later"}, parent, "addedByAnotherVersion"))
		}
	}
	assert.Equal(t, save(t, world).report(t), saveObjects(t, management, world.Tenant()).report(t))
}

func TestAFieldOfTheWrongTypeIsUnreadAndNamed(t *testing.T) {
	world := scenario.Healthy(scenario.Options{Now: now})
	for _, kind := range []string{"HelmRelease", "Machine"} {
		management := world.Management()
		odd := management[slices.IndexFunc(management, func(o *unstructured.Unstructured) bool { return o.GetKind() == kind })]
		require.NoError(t, unstructured.SetNestedField(odd.Object, "many", "metadata", "generation"))
		got := entry(t, saveObjects(t, management, world.Tenant()).report(t), world.ReleaseName())
		assert.Equal(t, report.Unknown, got.Verdict)
		assert.Empty(t, got.Findings)
		assert.Contains(t, asJSON(t, got.Unread), odd.GetName())
		assert.Contains(t, asJSON(t, got.Unread), "/metadata/generation")
	}
}

// One object at a time is removed, or stripped to its name, in every part of a troubled cluster.
func TestNoMissingOrEmptyObjectCrashesARunOrHidesTheFault(t *testing.T) {
	world := deadlock()
	management, tenant := world.Management(), world.Tenant()
	for at, object := range management {
		bare := &unstructured.Unstructured{}
		bare.SetGroupVersionKind(object.GroupVersionKind())
		bare.SetNamespace(object.GetNamespace())
		bare.SetName(object.GetName())
		without := slices.Delete(slices.Clone(management), at, at+1)
		for _, objects := range [][]*unstructured.Unstructured{without, append(slices.Clone(without), bare)} {
			for _, release := range saveObjects(t, objects, tenant).report(t).Releases {
				// Without the release's token, one that is missing cannot be told from one that was replaced.
				tokenUnread := strings.Contains(asJSON(t, release.Unread), "the release's token")
				// Without a pool or its Machines, nothing shows that a worker waits.
				workersUnread := strings.HasPrefix(object.GetKind(), "Machine") && strings.Contains(asJSON(t, release.Unread), object.GetKind()+"s in")
				if excused := release.Verdict == report.Unknown && (tokenUnread || workersUnread); release.Name == world.ReleaseName() && !excused {
					assert.Equal(t, report.Blocked, release.Verdict, "%s %s, unread %v", object.GetKind(), object.GetName(), release.Unread)
				}
			}
		}
	}
}

func TestATemplatesErrorKeepsItsPlaceAndLosesTheValuesItQuotes(t *testing.T) {
	world := scenario.Flux(scenario.Options{Now: now})
	world.Release.FailEarly(time.Hour, scenario.Refused("execution error at (storefront/templates/banner.yaml:2:4): closed for repairs is too long"))
	management := world.Management()
	for _, object := range management {
		if object.GetKind() == "HelmRelease" {
			require.NoError(t, unstructured.SetNestedStringMap(object.Object, map[string]string{"banner": "closed for repairs", "name": "storefront"}, "spec", "values"))
		}
	}
	got := entry(t, saveObjects(t, management, nil).report(t), world.ReleaseName())
	require.Equal(t, report.Code("RenderFailed"), got.RootCause)
	assert.Contains(t, got.Findings[0].Summary, "(storefront/templates/banner.yaml:2:4): [redacted] is too long")
	assert.NotContains(t, asJSON(t, got), "closed for repairs")
}

package inspect_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/source"
)

// These objects are not in the catalogue, since a real API server would act on them or rewrite their status.
func TestARefusalIsJudgedByWhatItNamesAsThatIsNow(t *testing.T) {
	const (
		noKind     = `unable to build kubernetes objects: no matches for kind "Cache" in version "catalog.example.org/v1"`
		overQuota  = `services "door" is forbidden: exceeded quota: counts, requested: services=1, used: services=2, limited: services=2`
		outOfRange = `persistentvolumeclaims "data" is forbidden: maximum storage usage per PersistentVolumeClaim is 4Gi, but request is 8Gi`
		apiService = `{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.catalog.example.org}, spec: {service: {name: %q}},
			status: {conditions: [{type: Available, status: %q, reason: MissingEndpoints, lastTransitionTime: "2026-03-12T09:50:00Z"}]}}`
		definition = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: caches.catalog.example.org},
			spec: {versions: [{name: v1, served: true}]},
			status: {conditions: [{type: NamesAccepted, status: %[1]q, message: ca is in use}, {type: Established, status: %[1]q}]}}`
		quota  = `{apiVersion: v1, kind: ResourceQuota, metadata: {name: counts, namespace: NAMESPACE}, spec: {hard: {services: "%d"}}}`
		limits = `{apiVersion: v1, kind: LimitRange, metadata: {name: sizes, namespace: NAMESPACE},
			spec: {limits: [{type: PersistentVolumeClaim, max: {storage: %s}}]}}`
	)
	for name, test := range map[string]struct{ refusal, object, code, says string }{
		"an aggregated API is down":    {noKind, fmt.Sprintf(apiService, "catalog", "False"), "ApplyRejected", "APIService v1.catalog.example.org does not answer"},
		"an aggregated API is back":    {noKind, fmt.Sprintf(apiService, "catalog", "True"), "RetriesExhausted", "is available now"},
		"the group is served by CRDs":  {noKind, fmt.Sprintf(apiService, "", "True"), "ApplyRejected", "Install its CRD"},
		"a CRD's name is taken":        {noKind, fmt.Sprintf(definition, "False"), "ApplyRejected", "not established: ca is in use"},
		"a CRD is established now":     {noKind, fmt.Sprintf(definition, "True"), "RetriesExhausted", "serves v1 now"},
		"a quota is as it was":         {overQuota, fmt.Sprintf(quota, 2), "ApplyRejected", "Raise the quota"},
		"a quota has been raised":      {overQuota, fmt.Sprintf(quota, 3), "RetriesExhausted", "has been raised"},
		"a limit is raised too little": {outOfRange, fmt.Sprintf(limits, "6Gi"), "ApplyRejected", "refuses an object"},
		"a limit is raised enough":     {outOfRange, fmt.Sprintf(limits, "8Gi"), "RetriesExhausted", "allow 8Gi now"},
	} {
		t.Run(name, func(t *testing.T) {
			world := scenario.Flux(scenario.Options{Now: now})
			world.Release.Fail(2*time.Hour, scenario.Refused("%s", test.refusal)).GiveUp()
			var object unstructured.Unstructured
			require.NoError(t, yaml.Unmarshal([]byte(strings.NewReplacer("NAMESPACE", world.Namespace, "\t", " ").Replace(test.object)), &object))

			got := entry(t, saveObjects(t, append(world.Management(), &object), nil).report(t), world.ReleaseName())
			assert.EqualValues(t, test.code, got.RootCause)
			assert.Contains(t, asJSON(t, got.Findings), test.says)
		})
	}
}

// sourceCounter counts the requests for Flux's sources.
type sourceCounter struct {
	source.Reader
	requests *atomic.Int64
}

func (c sourceCounter) count(kind source.Kind) {
	if kind.Group == source.HelmChart.Group {
		c.requests.Add(1)
	}
}

func (c sourceCounter) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	c.count(kind)
	return c.Reader.Get(ctx, kind, namespace, name)
}

func (c sourceCounter) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	c.count(query.Kind)
	return c.Reader.List(ctx, query, each)
}

func TestReleasesBehindOneFailingSourceShareItsCauseAndItsRequests(t *testing.T) {
	world := scenario.Flux(scenario.Options{Now: now})
	world.Release.UseHelmChart()
	for i := range 9 {
		world.AddRelease(fmt.Sprint("app-", i)).UseHelmChart()
	}
	var repository unstructured.Unstructured
	require.NoError(t, yaml.Unmarshal(fmt.Appendf(nil, `{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository,
    metadata: {name: wholesale, namespace: %s},
    status: {conditions: [{type: Ready, status: "False", reason: Failed, message: gone, lastTransitionTime: "2026-03-12T08:00:00Z"}]}}`,
		world.Namespace), &repository))
	in, requests := saveObjects(t, append(world.Management(), &repository), nil), new(atomic.Int64)
	in.management = sourceCounter{in.management, requests}

	got := in.report(t)
	require.Len(t, got.Releases, 10)
	for _, release := range got.Releases {
		require.Equal(t, []string{"UpdatesBlocked"}, codesOf(release))
		cause := release.Findings[0].Cause
		assert.Equal(t, "HelmRepository wholesale Failed", cause.Object.Kind+" "+cause.Object.Name+" "+cause.Reason)
	}
	assert.EqualValues(t, 2, requests.Load(), "one list of each kind")
}

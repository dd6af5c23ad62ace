package snapshot_test

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/snapshot"
	"cozy-diagnose/internal/source/saved"
)

// password has no shape to be known by.
const password = "marmalade"

type objects []*unstructured.Unstructured

func built(t *testing.T, name string) objects {
	all := scenario.All()
	at := slices.IndexFunc(all, func(s scenario.Scenario) bool { return s.Name == name })
	require.GreaterOrEqual(t, at, 0)
	return all[at].Build(scenario.Options{Now: now}).Management()
}

func (all objects) set(t *testing.T, kind, value string, path ...string) {
	var decoded any
	require.NoError(t, yaml.Unmarshal([]byte(value), &decoded))
	for _, object := range all {
		if object.GetKind() == kind {
			require.NoError(t, unstructured.SetNestedField(object.Object, decoded, path...))
		}
	}
}

func (all objects) with(t *testing.T, manifest string) objects {
	added := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(manifest), added))
	added.SetNamespace("tenant-green")
	return append(all, added)
}

// shared returns the report on the release "store", and the text of its snapshot.
func shared(t *testing.T, all objects) (report, archive string) {
	require.Contains(t, string(scenario.List(all)), password)
	inspector := inspect.Saved(store(t, saved.Management, all), nil, now)
	selection := collect.Selection{Namespace: "tenant-green", Names: []string{"store"}}
	result, made, err := snapshot.Run(t.Context(), inspector, selection, saved.Index{})
	require.NoError(t, err)
	assert.Empty(t, made.Differing)
	encoded, err := json.Marshal(result.Report)
	require.NoError(t, err)
	return string(encoded), string(scenario.Unwrapped(made.Archive))
}

func TestAProbeThatPrintsAValueFromASecretIsMaskedInAnyState(t *testing.T) {
	for _, name := range []string{"flux-readiness-probe-fails", "flux-probe-prints-a-value-under-ready"} {
		all := built(t, name).with(t, "{apiVersion: v1, kind: Secret, metadata: {name: overrides}, data: {values.yaml: "+
			base64.StdEncoding.EncodeToString([]byte("db: {password: "+password+"}"))+"}}")
		all.set(t, "HelmRelease", "[{kind: Secret, name: overrides}]", "spec", "valuesFrom")
		all.set(t, "Event", "'Readiness probe failed: "+password+" was refused'", "message")
		report, archive := shared(t, all)
		for _, text := range []string{report, archive} {
			assert.Contains(t, text, "[redacted] was refused", name)
			assert.NotContains(t, text, password, name)
		}
	}
}

func TestASnapshotHoldsNoMessageThatItsDiagnosisDoesNotRestOn(t *testing.T) {
	const unready = "conditions: [{type: Ready, status: 'False', reason: InstallFailed, message: bad " + password + "}]"
	for _, manifest := range []string{
		"{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: next-door}, status: {" + unready + "}}",
		"{apiVersion: v1, kind: Pod, metadata: {name: next-door}, status: {message: " + password + "}}",
		"{apiVersion: v1, kind: Event, metadata: {name: next-door}, type: Warning, message: " + password +
			", involvedObject: {kind: Pod, namespace: tenant-green, name: next-door}}",
	} {
		_, archive := shared(t, built(t, "flux-readiness-probe-fails").with(t, manifest))
		assert.Contains(t, archive, "next-door")
		assert.Contains(t, archive, "connection refused")
		assert.NotContains(t, archive, password)
	}
}

func TestASnapshotHoldsNoTerminationMessage(t *testing.T) {
	all := built(t, "flux-workload-broke-under-ready")
	all.set(t, "Pod", "[{name: server, state: {waiting: {reason: CrashLoopBackOff}}, "+
		"lastState: {terminated: {exitCode: 7, message: "+password+"}}}]", "status", "containerStatuses")
	_, archive := shared(t, all)
	assert.Contains(t, archive, `"exitCode": 7`)
	assert.NotContains(t, archive, password)
}

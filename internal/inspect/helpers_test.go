package inspect_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

var now = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)

// input is a World as saved files.
type input struct {
	management, tenant source.Reader
	secrets            []string
}

func save(t testing.TB, world *scenario.World) input {
	t.Helper()
	in := saveObjects(t, world.Management(), world.Tenant())
	in.secrets = world.Secrets()
	return in
}

func saveObjects(t testing.TB, management, tenant []*unstructured.Unstructured) input {
	t.Helper()
	read := func(role saved.Role, objects []*unstructured.Unstructured) source.Reader {
		var stream bytes.Buffer
		stream.WriteString(`{"apiVersion":"v1","kind":"List","items":[]}`)
		for _, object := range objects {
			require.NoError(t, json.NewEncoder(&stream).Encode(object))
		}
		store, err := saved.Parse(role, "scenario", &stream)
		require.NoError(t, err)
		return store
	}
	in := input{management: read(saved.Management, management)}
	if tenant != nil {
		in.tenant = read(saved.Tenant, tenant)
	}
	return in
}

var built sync.Map

// saveScenario builds each scenario once for all tests.
func saveScenario(t testing.TB, s scenario.Scenario, version string) input {
	t.Helper()
	key := version + s.Name
	if in, done := built.Load(key); done {
		return in.(input)
	}
	in := save(t, s.Build(scenario.Options{Now: now, ClusterAPIVersion: version}))
	built.Store(key, in)
	return in
}

func (in input) inspector() inspect.Inspector { return inspect.Saved(in.management, in.tenant, now) }

func (in input) report(t testing.TB) *report.Report { return run(t, in.inspector()) }

func run(t testing.TB, inspector inspect.Inspector) *report.Report {
	t.Helper()
	result, err := inspector.Run(t.Context(), collect.Selection{})
	require.NoError(t, err)
	return result.Report
}

func codesOf(release report.Release) []string {
	var codes []string
	for _, finding := range release.Findings {
		codes = append(codes, string(finding.Code))
	}
	return codes
}

func entry(t testing.TB, r *report.Report, name string) report.Release {
	t.Helper()
	at := slices.IndexFunc(r.Releases, func(release report.Release) bool { return release.Name == name })
	require.GreaterOrEqual(t, at, 0, "no entry for %s", name)
	return r.Releases[at]
}

func asJSON[T any](t testing.TB, value T) string {
	t.Helper()
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	require.NoError(t, encoder.Encode(value))
	return encoded.String()
}

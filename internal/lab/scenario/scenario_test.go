package scenario_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab/scenario"
)

var timestamp = regexp.MustCompile(`"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)"`)

func asJSON(t *testing.T, objects ...*unstructured.Unstructured) string {
	t.Helper()
	text, err := json.Marshal(objects)
	require.NoError(t, err)
	return string(text)
}

func identity(object *unstructured.Unstructured) string {
	return object.GetKind() + "/" + object.GetNamespace() + "/" + object.GetName()
}

func newest(text string) string {
	var latest string
	for _, match := range timestamp.FindAllStringSubmatch(text, -1) {
		latest = max(latest, match[1])
	}
	return latest
}

func TestEveryScenarioBuilds(t *testing.T) {
	now := time.Date(2031, time.July, 4, 8, 30, 0, 0, time.UTC)
	for _, s := range scenario.Sample() {
		for _, version := range []string{scenario.V1Beta1, scenario.V1Beta2} {
			t.Run(s.Name+"/"+version, func(t *testing.T) {
				t.Parallel()
				options := scenario.Options{Now: now, ClusterAPIVersion: version}
				w, again := s.Build(options), s.Build(options)
				management, tenant := w.Management(), w.Tenant()
				text := asJSON(t, slices.Concat(management, tenant)...)

				assert.Equal(t, text, asJSON(t, slices.Concat(again.Management(), again.Tenant())...), "not deterministic")
				assert.Equal(t, now.Format(time.RFC3339), newest(text))
				for _, objects := range [][]*unstructured.Unstructured{management, tenant} {
					seen := map[string]bool{}
					for _, object := range objects {
						assert.False(t, seen[identity(object)], "%s appears twice", identity(object))
						seen[identity(object)] = true
						if gvk := object.GroupVersionKind(); gvk.Group == "cluster.x-k8s.io" {
							assert.Equal(t, version, gvk.Version)
						}
					}
				}
				for name := range s.Want {
					assert.True(t, slices.ContainsFunc(management, func(o *unstructured.Unstructured) bool { return o.GetName() == name }), "nothing is called %s", name)
				}
			})
		}
	}
}

func TestVersionsHoldTheSameFacts(t *testing.T) {
	paths := [][]string{
		{"spec", "controlPlaneRef", "name"}, {"spec", "infrastructureRef", "name"}, {"spec", "bootstrap", "configRef", "kind"},
		{"spec", "template", "spec", "bootstrap", "configRef", "name"}, {"spec", "template", "spec", "infrastructureRef", "name"},
		{"spec", "bootstrap", "dataSecretName"}, {"spec", "providerID"}, {"spec", "replicas"},
		{"status", "nodeRef", "name"}, {"status", "lastUpdated"}, {"status", "readyReplicas"}, {"status", "phase"},
	}
	older := scenario.Healthy(scenario.Options{ClusterAPIVersion: scenario.V1Beta1}).Management()
	newer := scenario.Healthy(scenario.Options{ClusterAPIVersion: scenario.V1Beta2}).Management()
	require.Len(t, newer, len(older))
	for i := range older {
		for _, path := range paths {
			want, _, _ := unstructured.NestedFieldNoCopy(older[i].Object, path...)
			got, _, _ := unstructured.NestedFieldNoCopy(newer[i].Object, path...)
			assert.Equal(t, want, got, "%s %v", identity(older[i]), path)
		}
	}
}

func TestNamesAreUnique(t *testing.T) {
	seen := map[string]bool{}
	for _, s := range scenario.All() {
		assert.False(t, seen[s.Name], s.Name)
		seen[s.Name] = true
	}
}

func TestTenantsCanShareAServer(t *testing.T) {
	for _, render := range []func(*scenario.World) []*unstructured.Unstructured{(*scenario.World).Management, (*scenario.World).Tenant} {
		seen := map[string]string{}
		for _, options := range []scenario.Options{{}, {App: "blog"}, {Namespace: "tenant-red"}} {
			for _, object := range render(scenario.Healthy(options)) {
				text := asJSON(t, object)
				if earlier, shared := seen[identity(object)]; shared {
					assert.JSONEq(t, earlier, text)
				}
				seen[identity(object)] = text
			}
		}
	}
}

func TestSizesAreRealistic(t *testing.T) {
	w := scenario.Healthy(scenario.Options{Addons: 26, RecordPadding: scenario.RealRecordPadding})
	sizes := map[string]int{}
	for _, object := range w.Management() {
		sizes[object.GetName()] = len(asJSON(t, object))
	}
	assert.Len(t, w.Releases, 27)
	// JSON adds the Secret's own base64.
	assert.InEpsilon(t, 270_000, sizes[w.Release.RecordName(1)]*3/4, 0.1)
	assert.InEpsilon(t, 3_000, sizes[w.Cluster.Addons[1].Name], 0.25)
}

func TestSecretsAreReallyThere(t *testing.T) {
	w := scenario.Healthy(scenario.Options{})
	saved := string(scenario.List(w.Management()))
	for _, secret := range []string{w.Cluster.Token.Secret, w.Cluster.TrustdToken.Secret, w.Password()} {
		assert.Contains(t, w.Secrets(), secret)
		assert.Contains(t, saved, secret)
	}
}

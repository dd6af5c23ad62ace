package saved_test

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

const collectedAt = `"2026-03-01 11:00:00.000000000 UTC"`

func listOutcome(t *testing.T, store source.Reader, kind source.Kind, namespace string) saved.Outcome {
	return saved.OutcomeOf(store.List(t.Context(), source.Query{Kind: kind, Namespace: namespace}, ignore))
}

func TestADamagedFileInABundleIsAFailedRead(t *testing.T) {
	good := running(source.HelmRelease, "tenant-oak", "well")
	for lost, whole := range map[string]map[string]string{
		"h/namespaces/tenant-elm/helm.toolkit.fluxcd.io-v2/helmrelease/shop.yaml": {
			"h/collected.timestamp": collectedAt, "h/namespaces/tenant-oak/helm.toolkit.fluxcd.io-v2/helmrelease/well.yaml": good,
		},
		"b/cluster-resources/custom-resources/helmreleases.helm.toolkit.fluxcd.io/tenant-elm.json": {
			"b/cluster-resources/custom-resources/helmreleases.helm.toolkit.fluxcd.io/tenant-oak.json": "[" + compactJSON(t, good) + "]",
			"b/cluster-resources/groups.json": `[{"name": "apps"}]`,
		},
	} {
		for _, store := range bothWays(t, saved.Management, whole) {
			require.Equal(t, saved.Succeeded, listOutcome(t, store, source.HelmRelease, ""))
		}
		for _, content := range []string{"", forbidden, good[:30], compactJSON(t, good)[:60]} {
			files := maps.Clone(whole)
			files[lost] = content
			for _, store := range bothWays(t, saved.Management, files) {
				assert.ErrorContains(t, store.List(t.Context(), source.Query{Kind: source.HelmRelease}, ignore), lost)
				assert.Equal(t, saved.Failed, listOutcome(t, store, source.HelmRelease, "tenant-elm"))
				assert.Equal(t, saved.Succeeded, listOutcome(t, store, source.HelmRelease, "tenant-oak"))
			}
		}
	}
}

func TestAFailedLooseFileHeldReleasesUnlessItNamesAnotherKind(t *testing.T) {
	for name, want := range map[string]saved.Outcome{"tenant-elm.yaml": saved.Failed, "pods.yaml": saved.Succeeded} {
		files := map[string]string{"oak.yaml": running(source.HelmRelease, "tenant-oak", "well"), name: forbidden}
		for _, store := range bothWays(t, saved.Management, files) {
			assert.Equal(t, want, listOutcome(t, store, source.HelmRelease, ""), name)
		}
	}
}

func TestTwoClustersAreRefusedByName(t *testing.T) {
	release := func(id string) string {
		return manifest(source.HelmRelease, "apps", "shop", "  uid: "+id, "status: {}")
	}
	for _, files := range []map[string]string{
		{"east/shop.yaml": release("a"), "west/shop.yaml": release("b")},
		{
			"east/collected.timestamp": collectedAt, "east/shop.yaml": release("a"),
			"west/collected.timestamp": collectedAt, "west/other.yaml": running(source.HelmRelease, "apps", "other"),
		},
		{"east/collected.timestamp": collectedAt, "east/shop.yaml": release("a"), "west/cluster-resources/shop.yaml": release("b")},
	} {
		_, err := parse(saved.Management, gzipOf(t, tarOf(t, files)))
		require.Error(t, err)
		assert.Regexp(t, "east.* and .*west.*one at a time", err.Error())
	}
	for _, files := range []map[string]string{
		{"east/shop.yaml": release("a"), "again/shop.yaml": release("a")},
		{"east/collected.timestamp": collectedAt, "east/shop.yaml": release("a"), "also/cluster-resources/shop.yaml": release("a")},
		{"r/kubernetes/helmreleases.txt": table, "r/hr.yaml": release("a"), "r/ci/collected.timestamp": collectedAt},
	} {
		_, err := parse(saved.Management, gzipOf(t, tarOf(t, files)))
		assert.NoError(t, err)
	}
}

func TestAPlainTarIsCalledOne(t *testing.T) {
	_, err := parse(saved.Management, string(tarOf(t, map[string]string{"a.yaml": releaseYAML})))
	assert.ErrorContains(t, err, "tar archive without gzip; unpack it")
}

func TestATenantsTokenIsAbsentOnlyIfItsSecretsWereSaved(t *testing.T) {
	machine := manifest(source.Machine, "ns", "a", "spec: {clusterName: well}",
		`status: {nodeRef: {name: a}, conditions: [{type: NodeHealthy, status: "True"}]}`)
	addOn := func(kubeconfig string) string {
		return manifest(source.HelmRelease, "ns", "dns", "spec: {kubeConfig: {secretRef: {name: "+kubeconfig+"}}}",
			"status: {storageNamespace: kube-system, history: [{status: deployed}]}")
	}
	node := func(name, namespace string) string {
		return manifest(source.Node, "", name, "  annotations: {cluster.x-k8s.io/cluster-namespace: '"+namespace+"'}", "status: {phase: Running}")
	}
	record := manifest(source.Secret, "kube-system", "record", "stringData: {a: b}")
	for name, tc := range map[string]struct {
		management, tenant string
		want               saved.Outcome
	}{
		"no add-on":                {machine, node("a", "ns"), saved.NotFound},
		"an add-on and its record": {addOn("well-kubeconfig"), record, saved.NotFound},
		"an add-on and no Secret":  {addOn("well-kubeconfig"), "", saved.NotSaved},
		"another cluster's add-on": {addOn("well-too-kubeconfig"), "", saved.NotFound},
		"none of its Nodes":        {machine, record, saved.NotSaved},
		"other Nodes":              {machine, record + node("z", ""), saved.NotSaved},
		"a namesake's Nodes":       {"", node("z", "elsewhere"), saved.Failed},
	} {
		clusters := running(source.Cluster, "ns", "well") + running(source.Cluster, "ns", "well-too")
		connector := saved.Connector{
			Management: mustParse(t, saved.Management, clusters+tc.management),
			Tenant:     mustParse(t, saved.Tenant, bindingYAML+tc.tenant),
		}
		tenant, err := connector.Connect(t.Context(), source.Target{IsTenant: true, Name: "ns/well"})
		if err == nil {
			_, err = tenant.Get(t.Context(), source.Secret, "kube-system", "bootstrap-token-abc123")
		}
		assert.Equal(t, tc.want, saved.OutcomeOf(err), name)
	}
}

func TestATenantsNodesAndPodsAccountForEachOther(t *testing.T) {
	node := func(ready string) string {
		return manifest(source.Node, "", "a", "status: {conditions: [{type: Ready, status: '"+ready+"'}]}")
	}
	pod := func(phase string) string { return manifest(source.Pod, "ns", "a", "status: {phase: "+phase+"}") }
	for _, tc := range []struct {
		content string
		kind    source.Kind
		want    saved.Outcome
	}{
		{node("True"), source.Pod, saved.NotSaved},
		{node("False"), source.Pod, saved.Succeeded},
		{pod("Running"), source.Node, saved.NotSaved},
		{pod("Pending"), source.Node, saved.Succeeded},
	} {
		assert.Equal(t, tc.want, listOutcome(t, mustParse(t, saved.Tenant, bindingYAML+tc.content), tc.kind, ""), tc)
	}
}

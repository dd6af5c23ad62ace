package saved_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

func TestAContradictedKindIsUnread(t *testing.T) {
	release := func(status string) string {
		return manifest(source.HelmRelease, "tenant-oak", "shop", uid, "status: "+status)
	}
	const inventory = "inventory: {entries: [{id: tenant-oak_web__Service}, {id: tenant-oak_once_batch_Job}]}"
	installed := release("{history: [{status: deployed}], " + inventory + "}")
	waiting := func(says string) string {
		return release(`{conditions: [{type: Ready, message: "` + says + `"}]}`)
	}
	for name, tc := range map[string]struct {
		content string
		kind    source.Kind
		// why is empty where the kind stays complete.
		why string
	}{
		"installed, with no Secret":      {installed, source.Secret, "not one Secret"},
		"and so no other kind":           {installed, source.Cluster, "not one Secret"},
		"uninstalled, with no Secret":    {release("{history: [{status: uninstalled}]}"), source.Secret, ""},
		"a kind of the inventory":        {installed + secretYAML, source.Service, "has installed a Service"},
		"a Job of the inventory":         {installed + secretYAML, source.Job, ""},
		"never applied":                  {release("{history: [{status: failed}], "+inventory+"}") + secretYAML, source.Service, ""},
		"a Machine with no Cluster":      {running(source.Machine, "tenant-oak", "a"), source.Cluster, "it has Machine a, and no Cluster"},
		"an owner":                       {manifest(source.Secret, "tenant-oak", "a", "  ownerReferences: [{apiVersion: batch/v1, kind: Job}]"), source.Job, "no Job beside it"},
		"a ReplicaSet's Pod":             {manifest(source.Pod, "tenant-oak", "a", uid, "  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet}]", "status: {phase: Running}"), source.Deployment, "no Deployment beside it"},
		"a dependency that is unready":   {waiting("dependency 'tenant-oak/db' is not ready"), source.HelmRelease, "not ready, so it exists"},
		"a dependency that is not found": {waiting("unable to get 'tenant-oak/db' dependency: not found"), source.HelmRelease, ""},
		"manifests":                      {manifest(source.HelmRelease, "tenant-oak", "shop"), source.Secret, "without their status"},
	} {
		t.Run(name, func(t *testing.T) {
			store := mustParse(t, saved.Management, tc.content)
			_, err := store.Get(t.Context(), tc.kind, "tenant-oak", "missing")
			if tc.why == "" {
				require.ErrorIs(t, err, source.ErrNotFound)
				return
			}
			require.ErrorIs(t, err, source.ErrNotSaved)
			require.ErrorIs(t, store.List(t.Context(), source.Query{Kind: tc.kind}, ignore), source.ErrNotSaved)
			require.ErrorContains(t, err, tc.why)
			assert.Regexp(t, tc.why+".* Taken as unread: .*"+tc.kind.Name, strings.Join(store.Notes(), "\n"))
		})
	}
}

func TestATenantIsCheckedAgainstItsOwnMachines(t *testing.T) {
	management := mustParse(t, saved.Management, running(source.Cluster, "ns", "well")+
		manifest(source.Machine, "ns", "a", "spec: {clusterName: well}", `status: {conditions: [{type: NodeHealthy, status: "True"}]}`))
	for _, tc := range []struct {
		tenant, cluster string
		want            saved.Outcome
	}{
		{list() + list(), "ns/stuck", saved.NotSaved},
		{bindingYAML, "ns/stuck", saved.Succeeded},
		{bindingYAML, "ns/well", saved.NotSaved},
	} {
		connector := saved.Connector{Management: management, Tenant: mustParse(t, saved.Tenant, tc.tenant)}
		tenant, err := connector.Connect(t.Context(), source.Target{IsTenant: true, Name: tc.cluster})
		require.NoError(t, err)
		assert.Equal(t, tc.want, saved.OutcomeOf(tenant.List(t.Context(), source.Query{Kind: source.Node}, ignore)), tc)
	}
}

func TestABlankedSecretIsUnknown(t *testing.T) {
	for body, isBlanked := range map[string]bool{
		"type: bootstrap.kubernetes.io/token":                             true,
		"type: helm.sh/release.v1\ndata: {release: ''}":                   true,
		"data: {a: REDACTED, b: '***'}":                                   true,
		"stringData: {token-id: abc123, token-secret: <redacted>}":        true,
		"stringData: {token-id: blank, token-secret: blank}":              true,
		"stringData: {ca.crt: a certificate, ca.key: (omitted)}":          false,
		"stringData: {token-id: abc123, token-secret: not-the-right-one}": false,
		"type: Opaque": false,
	} {
		store := mustParse(t, saved.Management, secretYAML+manifest(source.Secret, "ns", "a", body))
		object, err := store.Get(t.Context(), source.Secret, "ns", "a")
		require.NoError(t, err)
		if err = source.Decode(object, &corev1.Secret{}); isBlanked {
			assert.ErrorIs(t, err, source.ErrNotSaved, body)
		} else {
			assert.NoError(t, err, body)
		}
	}
}

package saved_test

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

func names(t testing.TB, store *saved.Store, query source.Query) []string {
	t.Helper()
	var found []string
	require.NoError(t, store.List(t.Context(), query, func(object []byte) error {
		var parsed metav1.PartialObjectMetadata
		err := json.Unmarshal(object, &parsed)
		found = append(found, parsed.Namespace+"/"+parsed.Name)
		return err
	}))
	return found
}

const uid = "  uid: 0c9d"

func ignore([]byte) error { return nil }

var (
	order         = source.KindOf("shop.example.org", "v1", "Order")
	clusterIssuer = source.KindOf("cert-manager.io", "v1", "ClusterIssuer")
)

func managementStore(t *testing.T) *saved.Store {
	return mustParse(t, saved.Management, list(
		releaseYAML,
		manifest(source.Kind{Group: source.Machine.Group, Version: "v1beta2", Name: "Machine"}, "tenant-oak", "a", uid),
		manifest(source.Cluster, "tenant-oak", "a", uid),
		manifest(source.StatefulSet, "tenant-oak", "a", uid),
		manifest(source.ExternalArtifact, "cozy-system", "a", uid),
		manifest(source.KindOf(source.HelmChart.Group, "v1", "GitRepository"), "cozy-system", "a"),
		manifest(source.Namespace, "", "tenant-elm"),
		manifest(order, "tenant-oak", "a"),
		manifest(clusterIssuer, "", "a"),
	))
}

func TestGetFindsWhatWasSaved(t *testing.T) {
	store := managementStore(t)
	for name, tc := range map[string]struct {
		kind            source.Kind
		namespace, name string
	}{
		"another version":             {source.Machine, "tenant-oak", "a"},
		"kind that is not complete":   {source.StatefulSet, "tenant-oak", "a"},
		"source":                      {source.ExternalArtifact, "cozy-system", "a"},
		"cluster-scoped":              {source.Namespace, "ignored", "tenant-elm"},
		"unknown scope, namespaced":   {order, "tenant-oak", "a"},
		"unknown scope, cluster-wide": {clusterIssuer, "tenant-oak", "a"},
	} {
		t.Run(name, func(t *testing.T) {
			object, err := store.Get(t.Context(), tc.kind, tc.namespace, tc.name)
			require.NoError(t, err)
			assert.Contains(t, string(object), `"kind":"`+tc.kind.Name+`"`)
		})
	}
}

func TestAbsentOnlyWhereTheInputIsComplete(t *testing.T) {
	management := managementStore(t)
	tenant := mustParse(t, saved.Tenant, list(manifest(source.Secret, "default", "a"), bindingYAML))
	for name, tc := range map[string]struct {
		store             *saved.Store
		kind              source.Kind
		namespace, unread string
	}{
		"complete kind":           {management, source.Secret, "tenant-oak", ""},
		"kind without a resource": {management, source.Kind{Name: "Secret"}, "tenant-oak", ""},
		"source among sources":    {management, source.HelmChart, "cozy-system", ""},
		"release among sources":   {management, source.HelmRelease, "cozy-system", "namespace cozy-system is not in the saved input"},
		"other namespace":         {management, source.Secret, "tenant-elm", "namespace tenant-elm is not in the saved input"},
		"source elsewhere":        {management, source.HelmChart, "tenant-elm", "namespace tenant-elm is not in the saved input"},
		"other kind":              {management, source.StatefulSet, "tenant-oak", "statefulsets.apps are not in the saved input"},
		"unknown kind":            {management, order, "tenant-oak", "Order.shop.example.org objects are not in the saved input"},
		"management Nodes":        {management, source.Node, "", "nodes are not in the saved input"},
		"tenant Nodes":            {tenant, source.Node, "", ""},
		"tenant Pods":             {tenant, source.Pod, "cozy-cilium", ""},
		"tenant tokens":           {tenant, source.Secret, "kube-system", ""},
		"other tenant Secrets":    {tenant, source.Secret, "default", "secrets outside kube-system are not in the saved input"},
		"all tenant Secrets":      {tenant, source.Secret, "", "secrets outside kube-system are not in the saved input"},
		"tenant ConfigMaps":       {tenant, source.ConfigMap, "kube-public", "configmaps are not in the saved input"},
	} {
		t.Run(name, func(t *testing.T) {
			_, getErr := tc.store.Get(t.Context(), tc.kind, tc.namespace, "missing")
			listErr := tc.store.List(t.Context(), source.Query{Kind: tc.kind, Namespace: tc.namespace}, ignore)
			if tc.unread == "" {
				require.ErrorIs(t, getErr, source.ErrNotFound)
				require.NoError(t, listErr)
				return
			}
			for _, err := range []error{getErr, listErr} {
				require.EqualError(t, err, tc.unread)
				require.NotErrorIs(t, err, source.ErrNotFound)
				require.NotErrorIs(t, err, source.ErrNotServed)
			}
		})
	}
}

func TestListSelectsAndOrders(t *testing.T) {
	store := mustParse(t, saved.Management, list(
		manifest(source.Pod, "b", "one", "  labels: {app: web, tier: front}"),
		manifest(source.Pod, "a", "two", "  labels: {app: web}"),
		manifest(source.Pod, "a", "three", "  labels: {app: ''}"),
		manifest(source.Pod, "a", "four"),
		manifest(source.Job, "a", "five", "  labels: {app: web}"),
	))
	for _, tc := range []struct {
		namespace, labels string
		want              []string
	}{
		{"", "", []string{"a/four", "a/three", "a/two", "b/one"}},
		{"b", "", []string{"b/one"}},
		{"", "app=web", []string{"a/two", "b/one"}},
		{"a", "app==web", []string{"a/two"}},
		{"a", "app=", []string{"a/three"}},
		{"a", "app!=web", []string{"a/four", "a/three"}},
		{"", "app in (web,db),!tier", []string{"a/two"}},
		{"", "app=db", nil},
	} {
		assert.Equal(t, tc.want, names(t, store, source.Query{Kind: source.Pod, Namespace: tc.namespace, Labels: tc.labels}), tc)
	}
}

func TestListStops(t *testing.T) {
	store, query := managementStore(t), source.Query{Kind: source.HelmRelease}
	enough := errors.New("enough")
	require.ErrorIs(t, store.List(t.Context(), query, func([]byte) error { return enough }), enough)
	require.ErrorContains(t, store.List(t.Context(), source.Query{Kind: source.Pod, Labels: "a in"}, ignore), "label selector")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, store.List(ctx, query, ignore), context.Canceled)
	_, err := store.Get(ctx, source.HelmRelease, "tenant-oak", "kubernetes-mill")
	require.ErrorIs(t, err, context.Canceled)
}

func TestDuplicatesWithoutVersionsIgnoreOrder(t *testing.T) {
	a, b := manifest(source.Pod, "ns", "a", "spec: {x: 1}"), manifest(source.Pod, "ns", "a", "spec: {x: 2}")
	assert.JSONEq(t, contents(t, mustParse(t, saved.Management, a+b)), contents(t, mustParse(t, saved.Management, b+a)))
}

func TestLatest(t *testing.T) {
	const created, after = "2026-03-01T10:00:00Z", "2026-03-01T11:00:00Z"
	type testCase struct {
		kind        source.Kind
		lines, want string
	}
	cases := map[string]testCase{
		"offset":             {source.Pod, "status: {startTime: 2026-03-01T13:00:00+02:00}", after},
		"deletion":           {source.Pod, "  deletionTimestamp: " + after, after},
		"deletion is due":    {source.Pod, "  deletionTimestamp: 2026-03-01T12:00:00Z\n  deletionGracePeriodSeconds: 3600", after},
		"Event":              {source.Event, "eventTime: 2026-03-01T11:00:00.000000Z\nlastTimestamp: null", after},
		"not an Event":       {source.Pod, "lastTimestamp: " + after, created},
		"future":             {source.Pod, "status: {notAfter: " + after + ", renewalTime: " + after + "}", created},
		"spec":               {source.HelmRelease, "spec: {values: {startTime: " + after + "}}", created},
		"values in status":   {source.HelmRelease, "status: {values: {startTime: " + after + "}}", created},
		"data":               {source.ConfigMap, "data: {startTime: " + after + "}", created},
		"annotation":         {source.Pod, "  annotations: {startTime: " + after + "}", created},
		"managedFields":      {source.Pod, "  managedFields: [{time: " + after + ", startTime: " + after + "}]", created},
		"a value, not a key": {source.Pod, "status: {fields: [startTime, " + after + "], startedAt: soon}", created},
	}
	for _, field := range []string{
		"lastTransitionTime", "lastHeartbeatTime", "lastProbeTime", "lastUpdateTime", "lastUpdated",
		"startTime", "completionTime", "startedAt", "finishedAt", "firstDeployed", "lastDeployed",
	} {
		cases[field] = testCase{source.Pod, "status: {spec: {}, history: [{a: b}, {" + field + ": " + after + "}]}", after}
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			store := mustParse(t, saved.Management, manifest(tc.kind, "ns", "a", "  creationTimestamp: "+created, tc.lines))
			assert.Equal(t, tc.want, store.Latest.Format(time.RFC3339))
		})
	}
	assert.Zero(t, mustParse(t, saved.Management, secretYAML).Latest)
}

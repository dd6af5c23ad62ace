package lab

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/source"
)

const (
	helmReleases = "/apis/helm.toolkit.fluxcd.io/v2/helmreleases"
	oldMetadata  = `metadata: {name: shop, namespace: tenant-blue, uid: 5b1c, generation: 7, resourceVersion: "12",
  creationTimestamp: "2021-02-03T04:05:06Z", deletionTimestamp: "2022-02-03T04:05:06Z", finalizers: [example.org/hold]}`
	release = `{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, ` + oldMetadata + `,
  status: {upgradeFailures: 5726, conditions: [{type: Ready, status: "False", message: timed out}]}}`
	service = `{apiVersion: v1, kind: Service, ` + oldMetadata + `, spec: {clusterIP: 10.1.2.3, ports: [{port: 6443}]}}`
	job     = `{apiVersion: batch/v1, kind: Job, ` + oldMetadata + `, status: {failed: 3}}`
	event   = `{apiVersion: v1, kind: Event, ` + oldMetadata + `, reason: BackOff}`
)

// cached lists from the watch cache as it stands, without waiting for it to catch up.
func cached(t *testing.T, c *Cluster, path string) []unstructured.Unstructured {
	t.Helper()
	body, err := c.request(path).Param("resourceVersion", "0").SetHeader("Accept", "application/json").DoRaw(t.Context())
	require.NoError(t, err)
	var list unstructured.UnstructuredList
	require.NoError(t, list.UnmarshalJSON(body))
	return list.Items
}

func TestLoadKeepsWhatTheAPIWouldOverwrite(t *testing.T) {
	management := fresh(t).Management
	loaded := objects(t, release, service, job, event)
	require.NoError(t, management.Load(loaded))
	assert.Equal(t, objects(t, release, service, job, event), loaded, "the caller's objects are left alone")

	for i, path := range []string{helmReleases, "/api/v1/namespaces/tenant-blue/services", "/apis/batch/v1/jobs", "/api/v1/events"} {
		served := cached(t, management, path)
		require.Len(t, served, 1, path)
		served[0].SetResourceVersion("12")
		assert.Equal(t, loaded[i].Object["metadata"], served[0].Object["metadata"], path)
		if status, has := loaded[i].Object["status"]; has {
			assert.Equal(t, status, served[0].Object["status"], path)
		}
	}
	namespace, err := management.Client.CoreV1().Namespaces().Get(t.Context(), "tenant-blue", metav1.GetOptions{})
	require.NoError(t, err)
	assert.Equal(t, corev1.NamespaceActive, namespace.Status.Phase)

	require.NoError(t, management.Delete(loaded[0], loaded[0]))
	assert.Empty(t, cached(t, management, helmReleases))
}

func TestLoadRejectsWhatTheServerCouldNotServe(t *testing.T) {
	l := fresh(t)
	assert.ErrorContains(t, l.Tenant.Load(objects(t, release)), "does not serve HelmRelease")
	assert.ErrorContains(t, l.Tenant.Load(objects(t, `{apiVersion: v1, kind: Pod, metadata: {name: a}}`)), "namespace")
	assert.ErrorContains(t, l.Tenant.Load(objects(t, `{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: b}, data: {c: "!"}}`)), "base64")
}

func TestResetRestoresTheStart(t *testing.T) {
	management, ctx := fresh(t).Management, t.Context()
	require.NoError(t, management.Load(objects(t, release, service)))
	_, err := management.Client.CoreV1().ConfigMaps("default").Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "made"}}, metav1.CreateOptions{})
	require.NoError(t, err)
	require.NoError(t, management.Client.CoreV1().Nodes().Delete(ctx, KubeletNode, metav1.DeleteOptions{}))
	require.NoError(t, management.Load(objects(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: cluster-admin}}`)))

	require.NoError(t, management.Reset())

	assert.Empty(t, cached(t, management, helmReleases))
	assert.Empty(t, cached(t, management, "/api/v1/namespaces/tenant-blue/services"))
	assert.Empty(t, cached(t, management, "/api/v1/namespaces/default/configmaps"))
	assert.Len(t, cached(t, management, "/api/v1/namespaces"), 4)
	assert.Len(t, cached(t, management, "/api/v1/nodes"), 1)
	role, err := management.Client.RbacV1().ClusterRoles().Get(ctx, "cluster-admin", metav1.GetOptions{})
	require.NoError(t, err)
	assert.NotEmpty(t, role.Rules)
}

func TestCRDsChangeUntilReset(t *testing.T) {
	l := fresh(t)
	const (
		v1beta1 = "/apis/cluster.x-k8s.io/v1beta1/machines"
		v1beta2 = "/apis/cluster.x-k8s.io/v1beta2/machines"
		docker  = "/apis/infrastructure.cluster.x-k8s.io/v1beta2/dockermachines"
	)
	absent := func(c *Cluster, path string) {
		t.Helper()
		assert.True(t, apierrors.IsNotFound(c.request(path).Do(t.Context()).Error()), path)
	}
	absent(l.Tenant, helmReleases)
	require.NoError(t, l.Management.Load(objects(t, `{apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, metadata: {name: old, namespace: a}}`)))

	newer := objects(t,
		`{apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: new, namespace: a}}`,
		`{apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DockerMachine, metadata: {name: new, namespace: a}}`)
	require.NoError(t, l.Management.InstallCRDs(append(ClusterAPICRDs("v1beta2"), CRDsFor(newer)...)...))
	require.NoError(t, l.Management.Load(newer))
	require.NoError(t, l.Management.RemoveCRDs(CRDOf(source.HelmRelease)))
	assert.Len(t, cached(t, l.Management, v1beta2), 1)
	assert.Len(t, cached(t, l.Management, docker), 1)
	absent(l.Management, v1beta1)
	absent(l.Management, helmReleases)

	require.NoError(t, l.Reset())
	assert.Empty(t, cached(t, l.Management, v1beta1))
	assert.Empty(t, cached(t, l.Management, helmReleases))
	absent(l.Management, v1beta2)
	absent(l.Management, docker)
}

func TestKubectlPrintsHelmReleasesAsFluxDoes(t *testing.T) {
	l, dir := fresh(t), t.TempDir()
	require.NoError(t, l.Management.Load(objects(t, release)))
	kubeconfig := filepath.Join(dir, "kubeconfig")
	require.NoError(t, os.WriteFile(kubeconfig, l.Management.Kubeconfig(""), 0o600))

	output, err := exec.Command(l.Kubectl(), "--kubeconfig", kubeconfig, "--cache-dir", dir, "get", "hr", "-n", "tenant-blue").CombinedOutput()
	require.NoError(t, err, string(output))
	assert.Regexp(t, `^NAME +AGE +READY +STATUS\nshop +\w+ +False +timed out\n$`, string(output))
}

func BenchmarkLoadAndResetFleet(b *testing.B) {
	l := fresh(b)
	record := make([]byte, 270<<10)
	_, _ = rand.Read(record)
	template := objects(b, release)[0]
	template.Object["spec"] = map[string]any{"values": strings.Repeat("x", 2000)}
	var fleet []*unstructured.Unstructured
	for tenant := range 500 {
		namespace := fmt.Sprint("tenant-", tenant)
		fleet = append(fleet, Unstructured(&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "record"},
			Data:       map[string][]byte{"release": record},
		}))
		for i := range 59 {
			object := template.DeepCopy()
			object.SetNamespace(namespace)
			object.SetName(fmt.Sprint("release-", i))
			fleet = append(fleet, object)
		}
	}
	for b.Loop() {
		start := time.Now()
		require.NoError(b, l.Management.Load(fleet))
		b.ReportMetric(time.Since(start).Seconds(), "s/load")
		require.NoError(b, l.Reset())
	}
}

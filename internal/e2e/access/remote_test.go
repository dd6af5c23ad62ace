package access_test

import (
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// serveRemote serves a release whose record and failing Pod are in the lab's tenant, behind this kubeconfig.
func serveRemote(t *testing.T, key string, kubeconfig []byte) *rig.User {
	world := scenario.Flux(options(t, ""))
	release := world.Release.Create(stuck)
	release.Workload().Fault = scenario.ImagePullFails()
	release.KeepFailing(stuck, scenario.UnnamedTimeout())
	user := serve(t, world)
	var remote []*unstructured.Unstructured
	local := []*unstructured.Unstructured{lab.Unstructured(&corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "branch"}, Data: map[string][]byte{key: kubeconfig},
	})}
	for _, object := range world.Management() {
		switch kind := object.GetKind(); {
		case kind == "HelmRelease":
			require.NoError(t, unstructured.SetNestedField(object.Object, "branch", "spec", "kubeConfig", "secretRef", "name"))
			local = append(local, object)
		case object.GetNamespace() == namespace && (kind == "Deployment" || kind == "Pod" || strings.HasPrefix(object.GetName(), "sh.helm.release")):
			remote = append(remote, object)
		}
	}
	require.NoError(t, shared.Management.Delete(remote...))
	require.NoError(t, shared.Management.Load(local))
	require.NoError(t, shared.Tenant.Load(remote))
	return user
}

func TestReleaseIsFollowedIntoItsRemoteCluster(t *testing.T) {
	// Flux looks for both keys.
	for _, key := range []string{"value", "value.yaml"} {
		t.Run(key, func(t *testing.T) {
			user := serveRemote(t, key, shared.Tenant.Kubeconfig(""))
			result := diagnose(user)
			release := result.Release()
			require.EqualValues(t, "WorkloadNotReady", release.RootCause, result.String())
			assert.Empty(t, release.Unread)
			finding := release.Findings[0]
			assert.Equal(t, "remote", finding.Subject.Cluster)
			assert.Contains(t, result.Stdout, "ImagePullBackOff")

			at := slices.IndexFunc(finding.NextSteps, func(step report.Step) bool { return strings.Contains(step.Command, " describe ") })
			require.GreaterOrEqual(t, at, 0, finding.NextSteps)
			described := user.Shell(finding.NextSteps[at].Command)
			require.Zero(t, described.Status, described.String())
			assert.Contains(t, described.Stdout, "ImagePullBackOff")
		})
	}
}

func TestASnapshotHoldsWhatWasReadInARemoteCluster(t *testing.T) {
	user := serveRemote(t, "value", shared.Tenant.Kubeconfig(""))
	path := filepath.Join(t.TempDir(), "remote.tar.gz")
	live := diagnose(user, "--save", path).Release()
	require.EqualValues(t, "WorkloadNotReady", live.RootCause)
	require.NoError(t, shared.Reset())

	replayed := user.Plugin("--from", path, "-o", "json").Release()
	require.Equal(t, live.RootCause, replayed.RootCause)
	assert.Equal(t, live.Findings[0].Cause, replayed.Findings[0].Cause)
	assert.Equal(t, "remote", replayed.Findings[0].Subject.Cluster)
	assert.Empty(t, replayed.Unread)
}

func TestRemoteClusterThatCannotBeUsedIsUnread(t *testing.T) {
	ran := filepath.Join(t.TempDir(), "ran")
	for reason, kubeconfig := range map[string][]byte{
		"connection refused": shared.Tenant.Kubeconfig(open(t, lab.Closed).URL()),
		"refusing exec": edited(t, shared.Tenant.Kubeconfig(""), func(_ *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) {
			*user = clientcmdapi.AuthInfo{Exec: execPlugin("touch", ran)}
		}),
	} {
		t.Run(reason, func(t *testing.T) {
			user := serveRemote(t, "value", kubeconfig)
			result := diagnose(user)
			release := result.Release()
			assert.Contains(t, unread(release), reason)
			assert.False(t, release.Has("WorkloadNotReady"))
			assert.NoFileExists(t, ran)
		})
	}
}

func TestACommandForARemoteClusterStopsWithoutItsKubeconfig(t *testing.T) {
	user := serveRemote(t, "value", shared.Tenant.Kubeconfig(""))
	steps := diagnose(user).Release().Findings[0].NextSteps
	command := steps[slices.IndexFunc(steps, func(step report.Step) bool { return strings.Contains(step.Command, " describe ") })].Command
	var fallenBack atomic.Int64
	user.Env = append(user.Env, "KUBERNETES_MASTER="+proxy(t, shared.Management, counting(&fallenBack)).URL())
	for reason, broken := range map[string]string{
		"NotFound":             strings.Replace(command, "secret branch", "secret gone", 1),
		"is not in the Secret": strings.Replace(command, ".data.value", ".data.gone", 1),
	} {
		result := user.Start(user.Command("sh", "-c", broken))()
		assert.NotZero(t, result.Status)
		assert.Contains(t, result.Stderr, reason)
		assert.Equal(t, 1, strings.Count(result.Stderr, "\n"), "the second kubectl ran: %s", result.Stderr)
	}
	assert.Zero(t, fallenBack.Load())
}

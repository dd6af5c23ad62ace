package fix_test

import (
	"encoding/base64"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func file(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func (s *site) setKey(secretSuffix, key, value string) {
	s.edit("Secret", s.world.ReleaseName()+secretSuffix, func(secret *unstructured.Unstructured) {
		assert.NoError(s.t, unstructured.SetNestedField(secret.Object, base64.StdEncoding.EncodeToString([]byte(value)), "data", key))
	})
}

func TestRefusesAClusterThatIsToBeLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		edit   func(*scenario.World)
		reason string
	}{
		"stale token":      {func(w *scenario.World) { w.RotateToken(time.Hour).DeleteToken() }, "BootstrapTokenStale"},
		"stale, new valid": {func(w *scenario.World) { w.RotateToken(time.Hour) }, "BootstrapTokenStale"},
		"kubeadm":          {func(w *scenario.World) { w.UseKubeadm().WorkersNeverJoined() }, "no Talos workers"},
		"paused":           {func(w *scenario.World) { w.DeleteToken().Cluster.Paused = true }, "paused"},
		"pause annotation": {func(w *scenario.World) { w.DeleteToken().Cluster.PauseAnnotation = true }, "paused"},
		"release deleted": {func(w *scenario.World) {
			w.DeleteToken().Release.Delete(time.Minute, "teardown", scenario.PodFault{})
		}, "the release is being deleted"},
		"Job running": {func(w *scenario.World) {
			w.UseFixedChart().DeleteToken().Cluster.TokenJob.Start(time.Minute, scenario.PodFault{})
		}, "still running"},
		"control plane down": {func(w *scenario.World) { w.DeleteToken().ControlPlaneDown(time.Hour, scenario.Crashes()) }, "control plane is not ready"},
		"corrupt bootstrap data": {func(w *scenario.World) {
			w.DeleteToken().EditWorkers(func(k *scenario.Worker) { k.CorruptData = true })
		}, "is unread"},
		"finalizer": {func(w *scenario.World) { wrongType(w).TokenSecret().Finalizers = []string{"example.org/audit"} }, "finalizer"},
	} {
		t.Run(name, func(t *testing.T) {
			world := unjoined(t)
			c.edit(world)
			s := serve(t, world)
			s.requireRefused(s.fix("--replace"), c.reason)
		})
	}
}

func TestRefusesAClusterThatIsBeingDeleted(t *testing.T) {
	s := serve(t, deadlocked(t))
	s.edit("Cluster", s.world.Cluster.Name, func(cluster *unstructured.Unstructured) {
		cluster.SetDeletionTimestamp(new(metav1.Now()))
		cluster.SetFinalizers([]string{"cluster.cluster.x-k8s.io"})
	})
	s.requireRefused(s.fix(), "the Cluster is being deleted")
}

func TestStuckJobIsNoReasonToRefuse(t *testing.T) {
	world := unjoined(t).UseFixedChart().DeleteToken()
	world.Cluster.TokenJob.Start(time.Minute, scenario.PodFault{})
	s := serve(t, world)
	s.requireOutcome(s.fix("--stuck-after=0s"), report.Created, 0)
}

func TestRefusesADoubtfulReleaseToken(t *testing.T) {
	s := serve(t, deadlocked(t))
	for _, c := range []struct{ key, value, reason string }{
		{"bootstrapToken", s.world.Token() + "\n", "malformed"},
		{"bootstrapTokenId", "zzzzzz", "inconsistent"},
		{"bootstrapTokenSecret", strings.Repeat("z", 16), "inconsistent"},
	} {
		s.setKey("-talos-secrets", c.key, c.value)
		s.requireRefused(s.fix(), c.reason)
	}
	s.edit("Secret", s.world.ReleaseName()+"-talos-secrets", func(*unstructured.Unstructured) {})
	s.logIn(shared.Management.Kubeconfig(proxy(t, shared.Management, lab.On(http.MethodGet, "-talos-secrets", lab.Fail(http.StatusForbidden)))))
	s.requireRefused(s.fix(), "is unread")
}

func TestRefusesUnlessTheSecretIsNotFound(t *testing.T) {
	for name, answer := range map[string]lab.Hook{
		"forbidden": lab.Fail(http.StatusForbidden),
		"an ingress's 404": func(w http.ResponseWriter, r *http.Request) bool {
			http.NotFound(w, r)
			return true
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, deadlocked(t, lab.On(http.MethodGet, secretsPath+"/bootstrap-token-", answer)))
			s.requireRefused(s.fix("--tenant-access=direct"), "the token's Secret in the tenant is unread")
		})
	}
}

func TestRefusesAnotherClusterAndSendsItNothing(t *testing.T) {
	var requests atomic.Int64
	other := shared.Management.Kubeconfig(proxy(t, shared.Management, lab.Before(func(*http.Request) { requests.Add(1) })))
	s := serve(t, deadlocked(t))
	s.requireRefused(s.fix("--tenant-kubeconfig", file(t, other)), "does not chain to the release's own CA")
	assert.Zero(t, requests.Load())
}

func TestRefusesAnAdminKubeconfigThatLeadsElsewhere(t *testing.T) {
	var tokenSent atomic.Bool
	address := proxy(t, shared.Management, lab.Before(func(r *http.Request) {
		if r.Method != http.MethodGet || r.Header.Get("Authorization") != "" {
			tokenSent.Store(true)
		}
	}))
	for name, c := range map[string]struct {
		ca     []byte
		reason string
	}{
		"the tenant's CA":   {shared.Tenant.CAPEM(), "does not chain to the release's own CA"},
		"the management CA": {shared.Management.CAPEM(), "the management cluster's own"},
	} {
		t.Run(name, func(t *testing.T) {
			o := options(t, "")
			o.CAPEM, o.Kubeconfigs = c.ca, map[string][]byte{"super-admin.conf": shared.Management.Kubeconfig(address)}
			s := serve(t, scenario.Installed(o, stuck).Deadlock())
			s.requireRefused(s.fix(), c.reason)
			s.requireRefused(s.fix("--dry-run=server"), c.reason)
			s.requireRefused(s.fix("--tenant-kubeconfig", file(t, o.Kubeconfigs["super-admin.conf"])), c.reason)
			assert.False(t, tokenSent.Load())
		})
	}
}

func TestRefusesWithoutTheReleasesCA(t *testing.T) {
	s := serve(t, deadlocked(t))
	s.edit("Secret", s.world.ReleaseName()+"-ca", func(secret *unstructured.Unstructured) { delete(secret.Object, "data") })
	s.requireRefused(s.fix(), "holds no CA certificate")
}

func TestRefusesSavedInput(t *testing.T) {
	s := serve(t, deadlocked(t))
	s.requireRefused(s.fix("--from", file(t, scenario.List(s.world.Management())), "--tenant-from", file(t, scenario.List(s.world.Tenant()))), "--from")
}

func TestRefusesAPlainRelease(t *testing.T) {
	s := serve(t, scenario.Flux(options(t, "")))
	s.requireRefused(s.fix(), "not a tenant cluster")
}

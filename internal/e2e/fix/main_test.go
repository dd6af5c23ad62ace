// Package fix_test runs --fix, and the manual unblock, through real kubectl against real API servers.
package fix_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

const (
	stuck       = 3 * time.Hour
	secretsPath = "/namespaces/kube-system/secrets"
)

var (
	shared rig.Rig
	// clusters numbers the namespaces. A token derives from its namespace, and the API server remembers it for 10 s.
	clusters atomic.Int64
)

func TestMain(m *testing.M) { shared.Run(m, lab.Options{Audit: true}) }

// options describe a new cluster whose admin kubeconfig has this address, or the tenant's own.
func options(t *testing.T, address string) scenario.Options {
	return shared.Options(t, fmt.Sprintf("tenant-%03d", clusters.Add(1)), "shop", address)
}

// deadlocked returns a cluster whose tenant is behind the hooks.
func deadlocked(t *testing.T, hooks ...lab.Hook) *scenario.World {
	return scenario.Installed(options(t, proxy(t, shared.Tenant, hooks...)), stuck).Deadlock()
}

// unjoined returns a cluster with waiting workers and a good token Secret, for the test to spoil.
func unjoined(t *testing.T, hooks ...lab.Hook) *scenario.World {
	return scenario.Installed(options(t, proxy(t, shared.Tenant, hooks...)), stuck).WorkersNeverJoined()
}

func wrongType(w *scenario.World) *scenario.World {
	w.TokenSecret().Type = corev1.SecretTypeOpaque
	return w
}

// proxy returns the cluster's own address when there are no hooks.
func proxy(t *testing.T, cluster *lab.Cluster, hooks ...lab.Hook) string {
	if len(hooks) == 0 {
		return cluster.URL()
	}
	endpoint, err := cluster.Proxy(hooks...)
	require.NoError(t, err)
	t.Cleanup(func() { _ = endpoint.Close() })
	return endpoint.URL()
}

func closed(t *testing.T) string {
	endpoint, err := lab.Closed()
	require.NoError(t, err)
	t.Cleanup(func() { _ = endpoint.Close() })
	return endpoint.URL()
}

// onCreate applies a hook to the requests that really create a token Secret.
func onCreate(hook lab.Hook) lab.Hook {
	return lab.On(http.MethodPost, secretsPath, lab.When(func(r *http.Request) bool { return !r.URL.Query().Has("dryRun") }, hook))
}

// once calls act before the first request that reaches it.
func once(act func()) lab.Hook { return lab.First(1, lab.Before(func(*http.Request) { act() })) }

// site is the lab serving some clusters, and an operator. The first cluster is the one under repair.
type site struct {
	*rig.User
	t                          *testing.T
	world                      *scenario.World
	managementMark, tenantMark lab.Mark
}

// serve also checks, when the test ends, that nothing was written to the management cluster.
func serve(t *testing.T, worlds ...*scenario.World) *site {
	shared.Serve(t, worlds...)
	s := &site{t: t, world: worlds[0], managementMark: shared.Management.Mark(), tenantMark: shared.Tenant.Mark()}
	s.User = shared.Admin(t)
	s.logIn(shared.Management.Kubeconfig(""))
	for _, world := range worlds {
		s.Secrets = append(s.Secrets, world.Secrets()...)
	}
	t.Cleanup(func() {
		writes, err := shared.Management.Writes(s.managementMark)
		require.NoError(t, err)
		assert.Empty(t, writes, "writes to the management cluster")
	})
	return s
}

func (s *site) logIn(kubeconfig []byte) {
	s.User = shared.User(s.t, kubeconfig, s.Secrets...)
	// kubectl's last resort, when a kubeconfig turns out empty, must stay inside the lab.
	s.Env = append(s.Env, "KUBERNETES_MASTER="+closed(s.t))
}

func (s *site) arguments(flags ...string) []string {
	return append([]string{"-n", s.world.Namespace, s.world.App, "-o", "json"}, flags...)
}

func (s *site) diagnose(flags ...string) rig.Result { return s.Plugin(s.arguments(flags...)...) }

func (s *site) fix(flags ...string) rig.Result {
	return s.diagnose(append([]string{"--fix", "--yes"}, flags...)...)
}

// writes lists what the tenant was asked to change, each as "verb resource status".
func (s *site) writes() []string {
	requests, err := shared.Tenant.Writes(s.tenantMark)
	require.NoError(s.t, err)
	var writes []string
	for _, request := range requests {
		writes = append(writes, fmt.Sprintf("%s %s %d", request.Verb, request.Resource, request.Status))
	}
	return writes
}

func (s *site) requireOutcome(result rig.Result, outcome report.Outcome, status int) report.Fix {
	s.t.Helper()
	fix := result.Release().Fix
	require.Equal(s.t, outcome, fix.Outcome, result.Stderr)
	require.Equal(s.t, status, result.Status, result.Stderr)
	return fix
}

func (s *site) requireRefused(result rig.Result, reason string) {
	s.t.Helper()
	assert.Contains(s.t, s.requireOutcome(result, report.Refused, 2).Reason, reason)
	assert.Contains(s.t, result.Stderr, reason)
	assert.Empty(s.t, s.writes())
}

// edit changes a management object behind the plugin's back.
func (s *site) edit(kind, name string, change func(*unstructured.Unstructured)) {
	objects := s.world.Management()
	at := slices.IndexFunc(objects, func(o *unstructured.Unstructured) bool { return o.GetKind() == kind && o.GetName() == name })
	require.GreaterOrEqual(s.t, at, 0, "no %s %s", kind, name)
	change(objects[at])
	require.NoError(s.t, shared.Management.Load(objects[at:at+1]))
}

func (s *site) join() error {
	worker := s.world.Workers()[0].VMName
	ctx, cancel := context.WithTimeout(s.t.Context(), 2*time.Minute)
	defer cancel()
	return shared.Join(ctx, lab.Worker{Token: s.world.Token(), Name: worker, ProviderID: "kubevirt://" + worker})
}

// stored returns the tenant's Secret for a cluster's token, or nil.
func stored(t *testing.T, w *scenario.World) *corev1.Secret {
	secret, err := shared.Tenant.Client.CoreV1().Secrets(metav1.NamespaceSystem).Get(t.Context(), w.Cluster.Token.SecretName(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	require.NoError(t, err)
	return secret
}

// plant gives the tenant a valid Secret for a token, as the chart's Job would. Hooks may call it.
func plant(t *testing.T, token string) {
	assert.NoError(t, shared.Tenant.Load([]*unstructured.Unstructured{lab.TokenSecret(token)}))
}

// otherHalf is a cluster's token with another secret half.
func otherHalf(w *scenario.World) string { return w.Cluster.Token.ID + "." + strings.Repeat("x", 16) }

func requireChartsSecret(t *testing.T, w *scenario.World) *corev1.Secret {
	t.Helper()
	secret := stored(t, w)
	require.NotNil(t, secret)
	require.Equal(t, corev1.SecretTypeBootstrapToken, secret.Type)
	require.Equal(t, map[string][]byte{
		"token-id":                       []byte(w.Cluster.Token.ID),
		"token-secret":                   []byte(w.Cluster.Token.Secret),
		"usage-bootstrap-authentication": []byte("true"),
		"usage-bootstrap-signing":        []byte("true"),
		"auth-extra-groups":              []byte("system:bootstrappers:kubeadm:default-node-token"),
		"description":                    []byte("Talos worker bootstrap token, managed by cozystack kubernetes chart"),
	}, secret.Data)
	return secret
}

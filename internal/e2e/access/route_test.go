package access_test

import (
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
)

// Waiting for the silent address would use up the one deadline that the reads share.
func TestAutoDoesNotWaitOutASilentAddress(t *testing.T) {
	user := serve(t, deadlocked(options(t, open(t, lab.Silent).URL())))
	assert.Equal(t, "port-forward", requireReached(t, diagnose(user)))
}

func TestAutoGoesDirectWhenPortForwardIsDenied(t *testing.T) {
	user := serve(t, deadlocked(options(t, "")))
	denied := proxy(t, shared.Management, lab.On(http.MethodGet, "/portforward", lab.Fail(http.StatusForbidden)), lab.On(http.MethodPost, "/portforward", lab.Fail(http.StatusForbidden)))
	assert.Equal(t, "direct", requireReached(t, diagnose(user, "--kubeconfig", file(t, shared.Management.Kubeconfig(denied.URL())))))
}

func TestEachModeKeepsToItsRoute(t *testing.T) {
	var direct atomic.Int64
	ingress := proxy(t, shared.Tenant, counting(&direct))
	user := serve(t, deadlocked(options(t, ingress.URL())))

	assert.Equal(t, "port-forward", requireReached(t, diagnose(user, "--tenant-access=port-forward")))
	assert.Zero(t, direct.Load())

	shared.Kubelet.Reset()
	assert.Equal(t, "direct", requireReached(t, diagnose(user, "--tenant-access=direct")))
	require.NoError(t, ingress.Close())
	requireUnknown(t, diagnose(user, "--tenant-access=direct"), "direct to "+ingress.URL(), "refused")
	assert.Zero(t, shared.Kubelet.Forwards())
}

func TestOtherProvidersHaveOnlyTheDirectRoute(t *testing.T) {
	world := scenario.Healthy(options(t, "")).UseOtherProviders()
	user := serve(t, world)
	arguments := []string{"-n", namespace, world.ReleaseName(), "-o", "json"}
	assert.Equal(t, "direct", user.Plugin(arguments...).Release().Tenant.Access.Route)
	requireUnknown(t, user.Plugin(append(arguments, "--tenant-access=port-forward")...), "needs a Kamaji control plane")
}

func TestBothFailuresAreReported(t *testing.T) {
	user := serve(t, deadlocked(options(t, open(t, lab.Closed).URL())))
	shared.Kubelet.SetRoute(func(string, string, int32) string { return "" })
	requireUnknown(t, diagnose(user), "direct to", "port-forward: ", ":6443: connect: connection refused")
}

func TestCertificateIsVerifiedOnBothRoutes(t *testing.T) {
	o := options(t, "")
	o.Kubeconfigs = map[string][]byte{"super-admin.conf": edited(t, shared.Tenant.Kubeconfig(""), func(c *clientcmdapi.Cluster, _ *clientcmdapi.AuthInfo) {
		c.CertificateAuthorityData = shared.Management.CAPEM()
	})}
	user := serve(t, deadlocked(o))
	mark := shared.Tenant.Mark()
	for _, mode := range []string{"direct", "port-forward"} {
		requireUnknown(t, diagnose(user, "--tenant-access", mode), mode, "x509")
		requireUnknown(t, diagnose(user, "--tenant-access", mode, "--insecure-skip-tls-verify", "--kubeconfig", file(t,
			edited(t, shared.Management.Kubeconfig(""), func(c *clientcmdapi.Cluster, _ *clientcmdapi.AuthInfo) { c.CertificateAuthorityData = nil }))), "x509")
	}
	assert.Empty(t, usersOf(t, shared.Tenant, mark))
}

func TestDroppedPortForwardIsRetried(t *testing.T) {
	for name, hooks := range map[string][]lab.Hook{"WebSocket": nil, "SPDY": {lab.RefuseWebSocket()}} {
		t.Run(name, func(t *testing.T) {
			user := serve(t, deadlocked(options(t, "")))
			// The deadline is shorter than the 10 s after which client-go's own ping would reveal the drop.
			flags := []string{"--tenant-access=port-forward", "--timeout=8s", "--kubeconfig", file(t, shared.Management.Kubeconfig(proxy(t, shared.Management, hooks...).URL()))}

			shared.Kubelet.DropNext(1)
			requireReached(t, diagnose(user, flags...))
			assert.Equal(t, 2, shared.Kubelet.Forwards(), "dropped in the handshake")

			shared.Kubelet.Reset()
			dropping := proxy(t, shared.Tenant, lab.On(http.MethodGet, "/secrets/bootstrap-token-", lab.First(1, dropOnceIdle)))
			shared.Kubelet.SetRoute(func(string, string, int32) string { return dropping.Address() })
			requireReached(t, diagnose(user, flags...))
			assert.Equal(t, 2, shared.Kubelet.Forwards(), "dropped under a request")

			shared.Kubelet.DropNext(100)
			requireUnknown(t, diagnose(user, flags...), "port-forward")
		})
	}
}

func TestSilentPodIsPassedOver(t *testing.T) {
	user := serve(t, deadlocked(options(t, "")))
	silent := open(t, lab.Silent)
	var first sync.Once
	var hung string
	shared.Kubelet.SetRoute(func(_, pod string, _ int32) string {
		if first.Do(func() { hung = pod }); pod == hung {
			return silent.Address()
		}
		return shared.Tenant.Address()
	})
	requireReached(t, diagnose(user, "--tenant-access=port-forward", "--timeout=6s"))
}

// dropOnceIdle cuts the port-forward after the client's other requests have ended, so that it has no cause to write.
func dropOnceIdle(w http.ResponseWriter, r *http.Request) bool {
	lab.Hold(300*time.Millisecond)(w, r)
	shared.Kubelet.DropOpen()
	return lab.Hold(time.Minute)(w, r)
}

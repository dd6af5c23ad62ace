package lab

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestClosedAndSilent(t *testing.T) {
	_, err := dialLoopback(opened(t)(Closed()).Address())
	assert.ErrorIs(t, err, syscall.ECONNREFUSED)

	conn, err := dialLoopback(opened(t)(Silent()).Address())
	require.NoError(t, err)
	defer func() { _ = conn.Close() }()
	require.NoError(t, conn.SetReadDeadline(time.Now().Add(50*time.Millisecond)))
	_, err = conn.Read(make([]byte, 1))
	assert.ErrorIs(t, err, os.ErrDeadlineExceeded)
}

func TestDelayIsPerRoundTripAndNotPerChunk(t *testing.T) {
	const roundTrip = 100 * time.Millisecond
	echo := opened(t)(serveTCP(func(_ context.Context, conn *net.TCPConn) { _, _ = io.Copy(conn, conn) }))
	delayed := opened(t)(Delayed(echo.Address(), roundTrip))

	start := time.Now()
	conn, err := dialLoopback(delayed.Address())
	require.NoError(t, err)
	defer func() { _ = conn.Close() }()
	// At least 128 chunks each way, which would take 64 round trips if each waited for the last.
	const size = 8 << 20
	go func() {
		_, _ = conn.Write(make([]byte, size))
		_ = conn.CloseWrite()
	}()
	echoed, err := io.Copy(io.Discard, conn)
	require.NoError(t, err)
	assert.EqualValues(t, size, echoed)
	assert.GreaterOrEqual(t, time.Since(start), 2*roundTrip)
	assert.Less(t, time.Since(start), 32*roundTrip)
}

func TestProxyInjectsFaults(t *testing.T) {
	ctx := t.Context()
	var protocol atomic.Int64
	proxy := opened(t)(shared.Management.Proxy(
		Before(func(r *http.Request) { protocol.Store(int64(r.ProtoMajor)) }),
		On(http.MethodGet, "/nodes", First(1, Fail(http.StatusServiceUnavailable))),
		On(http.MethodGet, "/pods", Fail(http.StatusTooManyRequests)),
		On(http.MethodGet, "/secrets", Hold(time.Hour)),
		ExpireContinuation(false),
	))
	core := clientFrom(t, shared.Management.Kubeconfig(proxy.URL())).CoreV1()
	list := func(ctx context.Context, resource string) error {
		return core.RESTClient().Get().Resource(resource).MaxRetries(0).Do(ctx).Error()
	}

	assert.True(t, apierrors.IsServiceUnavailable(list(ctx, "nodes")))
	assert.NoError(t, list(ctx, "nodes"))
	assert.EqualValues(t, 2, protocol.Load())
	assert.True(t, apierrors.IsTooManyRequests(list(ctx, "pods")))

	brief, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
	defer cancel()
	assert.ErrorIs(t, list(brief, "secrets"), context.DeadlineExceeded)

	page, err := core.Namespaces().List(ctx, metav1.ListOptions{Limit: 1})
	require.NoError(t, err)
	_, err = core.Namespaces().List(ctx, metav1.ListOptions{Continue: page.Continue})
	assert.True(t, apierrors.IsResourceExpired(err))
	_, err = core.Namespaces().List(ctx, metav1.ListOptions{Continue: page.Continue})
	assert.NoError(t, err)
}

func TestProxyKeepsTheCallersIdentity(t *testing.T) {
	tenant := shared.Tenant
	server := opened(t)(tenant.Proxy()).URL()
	whoAmI := func(kubeconfig []byte) (*authenticationv1.SelfSubjectReview, error) {
		return clientFrom(t, kubeconfig).AuthenticationV1().SelfSubjectReviews().Create(t.Context(), &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	}
	for user, kubeconfig := range map[string][]byte{AdminUser: tenant.Kubeconfig(server), "ada": tenant.UserKubeconfig(server, "ada")} {
		review, err := whoAmI(kubeconfig)
		require.NoError(t, err)
		assert.Equal(t, user, review.Status.UserInfo.Username)
	}
	_, err := whoAmI(tenant.TokenKubeconfig(server, NewToken()))
	assert.True(t, apierrors.IsUnauthorized(err))
}

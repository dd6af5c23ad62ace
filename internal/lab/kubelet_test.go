package lab

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
)

const controlPlanePod = `{apiVersion: v1, kind: Pod, metadata: {name: shop, namespace: tenant-blue},
  spec: {nodeName: ` + KubeletNode + `, containers: [{name: kube-apiserver, image: none}]}, status: {phase: Running}}`

// forwardTo opens a port-forward through server, and returns a function that reads from the tenant by it.
func forwardTo(t *testing.T, l *Lab, server, protocol string) (read func() error, ended <-chan error, err error) {
	t.Helper()
	config := configFrom(t, l.Management.Kubeconfig(server))
	target := must(url.Parse(config.Host + "/api/v1/namespaces/tenant-blue/pods/shop/portforward"))
	dialer, err := portforward.NewSPDYOverWebsocketDialer(target, config)
	require.NoError(t, err)
	if protocol == "SPDY" {
		transport, upgrader, err := spdy.RoundTripperFor(config)
		require.NoError(t, err)
		dialer = spdy.NewDialer(upgrader, &http.Client{Transport: transport}, http.MethodPost, target)
	}
	ready, done := make(chan struct{}), make(chan error, 1)
	forwarder, err := portforward.NewOnAddresses(dialer, []string{loopback}, []string{fmt.Sprint(":", APIServerPort)}, t.Context().Done(), ready, io.Discard, io.Discard)
	require.NoError(t, err)
	go func() { done <- forwarder.ForwardPorts() }()
	select {
	case err := <-done:
		return nil, nil, err
	case <-ready:
	}
	tenant := configFrom(t, l.Tenant.Kubeconfig(fmt.Sprintf("https://%s:%d", loopback, must(forwarder.GetPorts())[0].Local)))
	tenant.ServerName = "shop.tenant-blue.svc"
	client := kubernetes.NewForConfigOrDie(tenant).CoreV1().RESTClient()
	return func() error { return client.Get().Resource("nodes").MaxRetries(0).Do(t.Context()).Error() }, done, nil
}

func TestPortForwardReachesTheTenant(t *testing.T) {
	for _, protocol := range []string{"WebSocket", "SPDY"} {
		t.Run(protocol, func(t *testing.T) {
			l := fresh(t)
			require.NoError(t, l.Management.Load(objects(t, controlPlanePod)))
			mark := l.Management.Mark()

			l.Kubelet.DropNext(1)
			read, _, err := forwardTo(t, l, "", protocol)
			require.NoError(t, err)
			require.Error(t, read())

			for _, server := range []string{"", opened(t)(l.Management.Proxy()).URL()} {
				read, ended, err := forwardTo(t, l, server, protocol)
				require.NoError(t, err)
				require.NoError(t, read())
				assert.Positive(t, l.Kubelet.OpenForwards())

				l.Kubelet.DropOpen()
				require.Error(t, read())
				select {
				case err := <-ended:
					assert.ErrorIs(t, err, portforward.ErrLostConnectionToPod)
				case <-time.After(patience):
					t.Fatal("the port-forward outlived DropOpen")
				}
			}
			assert.Equal(t, 3, l.Kubelet.Forwards())
			writes, err := l.Management.Writes(mark)
			require.NoError(t, err)
			assert.Empty(t, writes)
		})
	}
}

func TestRefusingWebSocketLeavesSPDY(t *testing.T) {
	l := fresh(t)
	require.NoError(t, l.Management.Load(objects(t, controlPlanePod)))
	proxy := opened(t)(l.Management.Proxy(RefuseWebSocket()))

	_, _, err := forwardTo(t, l, proxy.URL(), "WebSocket")
	require.Error(t, err)
	read, _, err := forwardTo(t, l, proxy.URL(), "SPDY")
	require.NoError(t, err)
	assert.NoError(t, read())
}

func TestRouteCanCloseAPod(t *testing.T) {
	l := fresh(t)
	require.NoError(t, l.Management.Load(objects(t, controlPlanePod)))
	l.Kubelet.SetRoute(func(string, string, int32) string { return "" })

	read, _, err := forwardTo(t, l, "", "SPDY")
	require.NoError(t, err)
	assert.Error(t, read())
}

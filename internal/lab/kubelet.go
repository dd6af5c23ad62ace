package lab

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cri-streaming/pkg/streaming/portforward"
)

const (
	// KubeletNode is the spec.nodeName that a management Pod needs for port-forward to work.
	KubeletNode = "lab-node"
	// APIServerPort is the port of every such Pod that leads to the tenant.
	APIServerPort = 6443
)

// A Route returns the loopback address behind a Pod's port, or "" if nothing listens there.
type Route func(namespace, pod string, port int32) string

// Kubelet serves port-forward and empty logs, and nothing else, for the Pods on KubeletNode.
type Kubelet struct {
	server *tlsServer
	tenant string

	mu       sync.Mutex
	route    Route
	forwards int
	dropNext int
	open     map[net.Conn]struct{}
}

func startKubelet(ca *authority, tenant string) (*Kubelet, error) {
	k := &Kubelet{tenant: tenant, open: map[net.Conn]struct{}{}}
	k.Reset()
	mux := http.NewServeMux()
	mux.HandleFunc("/portForward/{namespace}/{pod}", k.serveForward)
	mux.HandleFunc("/containerLogs/", func(http.ResponseWriter, *http.Request) {})
	var err error
	k.server, err = serveTLS(mux, ca.server(), ca, tls.RequireAndVerifyClientCert)
	return k, err
}

// Forwards counts the port-forwards opened since Reset. One can carry many connections.
func (k *Kubelet) Forwards() int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.forwards
}

// OpenForwards counts the port-forwards that have not ended.
func (k *Kubelet) OpenForwards() int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return len(k.open)
}

// DropOpen cuts every open port-forward. Over WebSocket, the API server tells the client only when the
// client next sends something, which for an idle one is its ping.
func (k *Kubelet) DropOpen() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for conn := range k.open {
		_ = conn.Close()
	}
	clear(k.open)
}

// DropNext lets the next n port-forwards open, and cuts each at its first connection.
func (k *Kubelet) DropNext(n int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.dropNext = n
}

// SetRoute decides where new port-forwards lead, so that some Pods can be slow, silent or closed.
func (k *Kubelet) SetRoute(route Route) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.route = route
}

// Reset cuts open port-forwards, zeroes the counts, and leads APIServerPort of every Pod to the tenant.
func (k *Kubelet) Reset() {
	k.DropOpen()
	k.mu.Lock()
	defer k.mu.Unlock()
	k.forwards, k.dropNext = 0, 0
	k.route = func(_, _ string, port int32) string {
		if port != APIServerPort {
			return ""
		}
		return k.tenant
	}
}

func (k *Kubelet) close() error {
	if k.server == nil {
		return nil
	}
	return k.server.close()
}

func (k *Kubelet) node() *unstructured.Unstructured {
	node := readyNode(KubeletNode, "")
	node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: loopback}}
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = int32(k.server.address.Port)
	return Unstructured(node)
}

func (k *Kubelet) serveForward(w http.ResponseWriter, r *http.Request) {
	options, err := portforward.NewV4Options(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	conn := connOf(r)

	k.mu.Lock()
	session := forward{conn: conn, namespace: r.PathValue("namespace"), route: k.route, drop: k.dropNext > 0}
	k.dropNext = max(0, k.dropNext-1)
	k.forwards++
	k.open[conn] = struct{}{}
	k.mu.Unlock()

	portforward.ServePortForward(w, r, session, r.PathValue("pod"), "", options, time.Hour, 30*time.Second, portforward.SupportedProtocols)

	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.open, conn)
}

// forward is one port-forward session.
type forward struct {
	conn      net.Conn
	namespace string
	route     Route
	drop      bool
}

// PortForward relays one connection of the session.
func (f forward) PortForward(_ context.Context, pod, _ string, port int32, stream io.ReadWriteCloser) error {
	if f.drop {
		// Wait for data, so that the client has finished opening its streams and believes all is well.
		_, _ = stream.Read(make([]byte, 1))
		// Ending the stream first makes even a WebSocket client notice at once; see DropOpen.
		_ = stream.Close()
		_ = f.conn.Close()
		return nil
	}
	address := f.route(f.namespace, pod, port)
	if address == "" {
		return fmt.Errorf("dial tcp %s:%d: connect: connection refused", loopback, port)
	}
	target, err := dialLoopback(address)
	if err != nil {
		return err
	}
	defer func() { _ = target.Close() }()
	go func() {
		_, _ = io.Copy(target, stream)
		_ = target.CloseWrite()
	}()
	// A client that hangs up is not a fault of the Pod's.
	_, _ = io.Copy(stream, target)
	return nil
}

package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"

	"cozy-diagnose/internal/source"
)

const defaultAPIPort = 6443

// forwarder dials a Kamaji control plane's API server through the management cluster. It opens no local port.
type forwarder struct {
	management *Client
	config     *rest.Config
	target     source.Target
	// dials rotates through the Pods, so that a retry does not meet the same bad one.
	dials atomic.Uint32
}

type podPort struct {
	pod  string
	port int
}

func (f *forwarder) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	targets, err := f.readyPods(ctx)
	if err != nil {
		return nil, permanent{err}
	}
	target := targets[int(f.dials.Add(1)-1)%len(targets)]
	type dialed struct {
		conn net.Conn
		err  error
	}
	// client-go's dialers take no context.
	result := make(chan dialed)
	go func() {
		conn, err := f.forward(target)
		select {
		case result <- dialed{conn, err}:
		case <-ctx.Done():
			if err == nil {
				_ = conn.Close()
			}
		}
	}()
	select {
	case done := <-result:
		return done.conn, done.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (f *forwarder) readyPods(ctx context.Context) ([]podPort, error) {
	var targets []podPort
	query := source.Query{Kind: source.Pod, Namespace: f.target.Namespace, Labels: source.KamajiPods(f.target.ControlPlane)}
	err := f.management.List(ctx, query, func(object []byte) error {
		var pod corev1.Pod
		if err := source.Decode(object, &pod); err != nil {
			return err
		}
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue && pod.DeletionTimestamp == nil {
				targets = append(targets, podPort{pod.Name, apiPort(&pod)})
			}
		}
		return nil
	})
	if err == nil && len(targets) == 0 {
		err = errors.New("no control-plane Pod is ready")
	}
	return targets, err
}

func apiPort(pod *corev1.Pod) int {
	for _, container := range pod.Spec.Containers {
		for _, argument := range container.Args {
			if value, ok := strings.CutPrefix(argument, "--secure-port="); ok && container.Name == "kube-apiserver" {
				if port, err := strconv.Atoi(value); err == nil {
					return port
				}
			}
		}
	}
	return defaultAPIPort
}

func (f *forwarder) forward(target podPort) (net.Conn, error) {
	dialer, err := f.dialer(target.pod)
	if err != nil {
		return nil, err
	}
	tunnel, _, err := dialer.Dial(portforward.PortForwardProtocolV1Name)
	if err != nil {
		// The upgrade's error keeps the server's message and loses its status code.
		if strings.Contains(err.Error(), "is forbidden") {
			return nil, permanent{forbidden("create", source.Kind{Resource: "pods/portforward"}, f.target.Namespace)}
		}
		return nil, fmt.Errorf("pod %s: %w", target.pod, err)
	}
	conn, err := openStreams(tunnel, target.port)
	if err != nil {
		_ = tunnel.Close()
		return nil, fmt.Errorf("pod %s: %w", target.pod, err)
	}
	return conn, nil
}

// dialer tries WebSocket, then SPDY.
func (f *forwarder) dialer(pod string) (httpstream.Dialer, error) {
	address := f.management.base.JoinPath("/api/v1/namespaces", f.target.Namespace, "pods", pod, "portforward")
	websocket, err := portforward.NewSPDYOverWebsocketDialerForStreaming(address, f.config)
	if err != nil {
		return nil, err
	}
	transport, upgrader, err := spdy.RoundTripperFor(f.config)
	if err != nil {
		return nil, err
	}
	legacy := spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, address)
	return portforward.NewFallbackDialerForStreaming(websocket, legacy, func(error) bool { return true }), nil
}

func openStreams(tunnel httpstream.Connection, port int) (*forwardedConn, error) {
	open := func(streamType string) (httpstream.Stream, error) {
		headers := http.Header{}
		headers.Set(corev1.StreamType, streamType)
		headers.Set(corev1.PortHeader, strconv.Itoa(port))
		headers.Set(corev1.PortForwardRequestIDHeader, "0")
		return tunnel.CreateStream(headers)
	}
	failures, err := open(corev1.StreamTypeError)
	if err != nil {
		return nil, err
	}
	data, err := open(corev1.StreamTypeData)
	if err != nil {
		return nil, err
	}
	conn := &forwardedConn{Stream: data, tunnel: tunnel, explained: make(chan struct{})}
	go conn.awaitFailure(failures)
	return conn, nil
}

// forwardedConn is a forwarded stream as a net.Conn. Contexts bound its use, so it ignores deadlines.
type forwardedConn struct {
	httpstream.Stream
	tunnel httpstream.Connection
	// failure is the kubelet's reason, if it gave one. It is set before explained is closed.
	failure   error
	explained chan struct{}
}

// awaitFailure reads the stream on which the kubelet says that it cannot reach the port.
func (c *forwardedConn) awaitFailure(failures io.Reader) {
	const longest = 1024
	message := make([]byte, longest)
	n, _ := failures.Read(message)
	if n > 0 {
		c.failure = errors.New(string(message[:n]))
	}
	close(c.explained)
	if n > 0 {
		// This ends any read that is still waiting.
		_ = c.tunnel.Close()
	}
}

// explain puts the kubelet's reason in place of a bare EOF. The reason may arrive just after the data stream ends.
func (c *forwardedConn) explain(err error) error {
	const grace = 100 * time.Millisecond
	if err == nil {
		return nil
	}
	select {
	case <-c.explained:
		return cmp.Or(c.failure, err)
	case <-time.After(grace):
		return err
	}
}

func (c *forwardedConn) Read(data []byte) (int, error) {
	n, err := c.Stream.Read(data)
	return n, c.explain(err)
}

func (c *forwardedConn) Write(data []byte) (int, error) {
	n, err := c.Stream.Write(data)
	return n, c.explain(err)
}

func (c *forwardedConn) Close() error                   { return c.tunnel.Close() }
func (*forwardedConn) LocalAddr() net.Addr              { return &net.TCPAddr{} }
func (*forwardedConn) RemoteAddr() net.Addr             { return &net.TCPAddr{} }
func (*forwardedConn) SetDeadline(time.Time) error      { return nil }
func (*forwardedConn) SetReadDeadline(time.Time) error  { return nil }
func (*forwardedConn) SetWriteDeadline(time.Time) error { return nil }

package live

import (
	"context"
	"errors"
	"fmt"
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
	management              *Client
	config                  *rest.Config
	namespace, controlPlane string
	// dials rotates through the Pods, so that a retry does not meet the same bad one.
	dials atomic.Uint32
}

type forwardTarget struct {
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

func (f *forwarder) readyPods(ctx context.Context) ([]forwardTarget, error) {
	var targets []forwardTarget
	query := source.Query{Kind: source.Pod, Namespace: f.namespace, Labels: source.KamajiPods(f.controlPlane)}
	err := f.management.List(ctx, query, func(object []byte) error {
		var pod corev1.Pod
		if err := source.Decode(object, &pod); err != nil {
			return err
		}
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue && pod.DeletionTimestamp == nil {
				targets = append(targets, forwardTarget{pod.Name, apiPort(&pod)})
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

func (f *forwarder) forward(target forwardTarget) (net.Conn, error) {
	dialer, err := f.dialer(target.pod)
	if err != nil {
		return nil, err
	}
	tunnel, _, err := dialer.Dial(portforward.PortForwardProtocolV1Name)
	if err != nil {
		// The upgrade's error keeps the server's words and loses its status.
		if strings.Contains(err.Error(), "is forbidden") {
			return nil, permanent{forbidden("create", source.Kind{Resource: "pods/portforward"}, f.namespace)}
		}
		return nil, fmt.Errorf("pod %s: %w", target.pod, err)
	}
	stream, err := openStreams(tunnel, target.port)
	if err != nil {
		_ = tunnel.Close()
		return nil, fmt.Errorf("pod %s: %w", target.pod, err)
	}
	return &forwardedConn{Stream: stream, tunnel: tunnel}, nil
}

// dialer tries WebSocket, then SPDY.
func (f *forwarder) dialer(pod string) (httpstream.Dialer, error) {
	address := f.management.base.JoinPath("/api/v1/namespaces", f.namespace, "pods", pod, "portforward")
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

func openStreams(tunnel httpstream.Connection, port int) (httpstream.Stream, error) {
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
	go func() {
		// The kubelet writes here when it cannot reach the port. Closing turns that into a read error.
		if n, _ := failures.Read(make([]byte, 1)); n > 0 {
			_ = tunnel.Close()
		}
	}()
	return open(corev1.StreamTypeData)
}

// forwardedConn is a forwarded stream as a net.Conn. Contexts bound its use, so it ignores deadlines.
type forwardedConn struct {
	httpstream.Stream
	tunnel httpstream.Connection
}

func (c *forwardedConn) Close() error                   { return c.tunnel.Close() }
func (*forwardedConn) LocalAddr() net.Addr              { return &net.TCPAddr{} }
func (*forwardedConn) RemoteAddr() net.Addr             { return &net.TCPAddr{} }
func (*forwardedConn) SetDeadline(time.Time) error      { return nil }
func (*forwardedConn) SetReadDeadline(time.Time) error  { return nil }
func (*forwardedConn) SetWriteDeadline(time.Time) error { return nil }

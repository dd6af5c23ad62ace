package lab

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"sync"
)

const loopback = "127.0.0.1"

func listen() (*net.TCPListener, error) {
	return net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(loopback)})
}

// freeAddress is for servers that cannot be handed a listener.
func freeAddress() (string, error) {
	listener, err := listen()
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// dialLoopback keeps a mistyped test from sending traffic off the machine.
func dialLoopback(address string) (*net.TCPConn, error) {
	target, err := loopbackAddress(address)
	if err != nil {
		return nil, err
	}
	return net.DialTCP("tcp", nil, target)
}

func loopbackAddress(address string) (*net.TCPAddr, error) {
	parsed, err := netip.ParseAddrPort(address)
	if err != nil || !parsed.Addr().IsLoopback() {
		return nil, fmt.Errorf("%q is not a loopback IP address and port", address)
	}
	return net.TCPAddrFromAddrPort(parsed), nil
}

// tlsServer serves HTTP/1.1 and HTTP/2. Unlike a bare http.Server, it closes upgraded connections too.
type tlsServer struct {
	address *net.TCPAddr
	close   func() error
}

type connKey struct{}

// connOf returns the connection beneath a request to a tlsServer.
func connOf(r *http.Request) net.Conn { return r.Context().Value(connKey{}).(net.Conn) }

func serveTLS(handler http.Handler, serving KeyPair, clients *authority, clientAuth tls.ClientAuthType) (*tlsServer, error) {
	listener, err := listen()
	if err != nil {
		return nil, err
	}
	running, cancel := context.WithCancel(context.Background())
	server := &http.Server{
		Handler:   handler,
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{serving.forTLS()}, ClientCAs: clients.pool(), ClientAuth: clientAuth},
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			context.AfterFunc(running, func() { _ = conn.Close() })
			return context.WithValue(ctx, connKey{}, conn)
		},
		// Clients that hang up mid-handshake are what these servers are for.
		ErrorLog: log.New(io.Discard, "", 0),
	}
	go func() { _ = server.ServeTLS(listener, "", "") }()
	return &tlsServer{
		address: listener.Addr().(*net.TCPAddr),
		close: sync.OnceValue(func() error {
			defer cancel()
			return server.Close()
		}),
	}, nil
}

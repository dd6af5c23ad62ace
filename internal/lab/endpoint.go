package lab

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"sync"
	"time"
)

// Endpoint is a TCP address on loopback that misbehaves in one way.
type Endpoint struct {
	address string
	close   func() error
}

// Address returns the host and port.
func (e *Endpoint) Address() string { return e.address }

// URL returns the address as a kubeconfig has it.
func (e *Endpoint) URL() string { return "https://" + e.address }

// Close frees the address and cuts its connections.
func (e *Endpoint) Close() error { return e.close() }

// Closed returns an address that refuses connections.
func Closed() (*Endpoint, error) {
	listener, err := listen()
	if err != nil {
		return nil, err
	}
	defer func() { _ = listener.Close() }()
	// A connection that outlives its listener keeps the port from being given to another server.
	client, err := dialLoopback(listener.Addr().String())
	if err != nil {
		return nil, err
	}
	server, err := listener.Accept()
	if err != nil {
		return nil, errors.Join(err, client.Close())
	}
	return &Endpoint{
		address: listener.Addr().String(),
		close:   sync.OnceValue(func() error { return errors.Join(client.Close(), server.Close()) }),
	}, nil
}

// Silent returns an address that accepts connections and never answers.
func Silent() (*Endpoint, error) {
	return serveTCP(func(_ context.Context, conn *net.TCPConn) { _, _ = io.Copy(io.Discard, conn) })
}

// Delayed returns an address that behaves as the target would if it were one roundTrip away, with no
// limit on bandwidth. Connecting costs one round trip, which a client pays before its first reply.
func Delayed(target string, roundTrip time.Duration) (*Endpoint, error) {
	if _, err := loopbackAddress(target); err != nil {
		return nil, err
	}
	return serveTCP(func(ctx context.Context, client *net.TCPConn) {
		// The kernel has already completed the handshake, so charge for it here.
		time.Sleep(roundTrip)
		server, err := dialLoopback(target)
		if err != nil {
			return
		}
		context.AfterFunc(ctx, func() { _ = server.Close() })
		var both sync.WaitGroup
		both.Go(func() { copyLate(server, client, roundTrip/2) })
		both.Go(func() { copyLate(client, server, roundTrip/2) })
		both.Wait()
	})
}

// copyLate goes on reading while earlier data waits, so that delays overlap as they do on a wire.
func copyLate(to, from *net.TCPConn, delay time.Duration) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan chunk, 4096)
	go func() {
		defer close(inFlight)
		buffer := make([]byte, 64<<10)
		for {
			n, err := from.Read(buffer)
			inFlight <- chunk{slices.Clone(buffer[:n]), time.Now().Add(delay)}
			if err != nil {
				return
			}
		}
	}()
	for next := range inFlight {
		time.Sleep(time.Until(next.due))
		if _, err := to.Write(next.data); err != nil {
			_ = from.Close()
		}
	}
	_ = to.CloseWrite()
}

// serveTCP closes each connection, and ends its context, when handle returns or the Endpoint closes.
func serveTCP(handle func(context.Context, *net.TCPConn)) (*Endpoint, error) {
	listener, err := listen()
	if err != nil {
		return nil, err
	}
	running, stop := context.WithCancel(context.Background())
	go func() {
		for {
			conn, err := listener.AcceptTCP()
			if err != nil {
				return
			}
			go func() {
				ctx, cancel := context.WithCancel(running)
				defer cancel()
				context.AfterFunc(ctx, func() { _ = conn.Close() })
				handle(ctx, conn)
			}()
		}
	}()
	return &Endpoint{
		address: listener.Addr().String(),
		close: sync.OnceValue(func() error {
			defer stop()
			return listener.Close()
		}),
	}, nil
}

package live

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"k8s.io/client-go/rest"
)

// idleConnTimeout is short because net/http keeps a closed connection's buffers that long, by default for five
// seconds. A fleet closes hundreds in that time.
const idleConnTimeout = time.Second

// route is one way to a cluster's API server.
type route struct {
	mode      Mode
	config    *rest.Config
	pinnedCA  []byte
	timeout   time.Duration
	forwarder *forwarder
}

func (r *route) String() string {
	if r.mode == PortForward {
		return string(PortForward)
	}
	return fmt.Sprintf("%s to %s", r.mode, r.config.Host)
}

// Connection is a Client on the route that worked. If it drops, the next request redials the same route.
type Connection struct {
	*Client
	route     *route
	transport *http.Transport

	mu   sync.Mutex
	conn *http.ClientConn
}

func (r *route) open(ctx context.Context) (*Connection, error) {
	tlsConfig, err := rest.TLSConfigFor(r.config)
	if err != nil {
		return nil, err
	}
	tlsConfig = cmp.Or(tlsConfig, &tls.Config{MinVersion: tls.VersionTLS12})
	if r.pinnedCA != nil {
		tlsConfig.VerifyConnection = func(state tls.ConnectionState) error {
			if !ChainsTo(state.PeerCertificates, r.pinnedCA) {
				return permanent{errors.New("its certificate does not chain to the release's own CA, so it is another cluster")}
			}
			return nil
		}
	}
	transport := &http.Transport{
		TLSClientConfig: tlsConfig, ForceAttemptHTTP2: true, Proxy: http.ProxyFromEnvironment,
		IdleConnTimeout: idleConnTimeout,
	}
	if r.forwarder != nil {
		transport.Proxy, transport.DialContext = nil, r.forwarder.dial
		// A dropped WebSocket forward is silent until the client writes, and a hung Pod stays silent.
		// Either is noticed with time left to dial the next Pod.
		transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: min(time.Second, r.timeout/8), PingTimeout: r.timeout / 2}
		transport.TLSHandshakeTimeout = r.timeout / 2
	} else if r.config.Proxy != nil {
		transport.Proxy = r.config.Proxy
	}
	connection := &Connection{route: r, transport: transport}
	authenticated, err := rest.HTTPWrappersForConfig(r.config, roundTripper(connection.roundTrip))
	if err != nil {
		return nil, err
	}
	if connection.Client, err = newClient(authenticated, r.config); err != nil {
		return nil, err
	}
	if _, err := connection.currentConn(ctx); err != nil {
		return nil, transportError(ctx, err)
	}
	return connection, nil
}

// ChainsTo reports whether a server's chain leads to one of the CA certificates.
func ChainsTo(chain []*x509.Certificate, caPEM []byte) bool {
	options := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool()}
	if len(chain) == 0 || !options.Roots.AppendCertsFromPEM(caPEM) {
		return false
	}
	for _, intermediate := range chain[1:] {
		options.Intermediates.AddCert(intermediate)
	}
	_, err := chain[0].Verify(options)
	return err == nil
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func (c *Connection) roundTrip(request *http.Request) (*http.Response, error) {
	conn, err := c.currentConn(request.Context())
	if err != nil {
		return nil, err
	}
	response, err := conn.RoundTrip(request)
	if err != nil && request.Context().Err() == nil {
		c.drop(conn)
	}
	return response, err
}

func (c *Connection) currentConn(ctx context.Context) (*http.ClientConn, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.conn != nil && c.conn.Err() == nil {
		return c.conn, nil
	}
	address := net.JoinHostPort(c.base.Hostname(), cmp.Or(c.base.Port(), "443"))
	conn, err := c.transport.NewClientConn(ctx, "https", address)
	// A Pod that is being replaced drops a forward in mid-handshake, and the next one works.
	if err != nil && c.route.forwarder != nil && transient(transportError(ctx, err)) {
		conn, err = c.transport.NewClientConn(ctx, "https", address)
	}
	if err != nil {
		return nil, err
	}
	c.conn = conn
	return conn, nil
}

func (c *Connection) drop(conn *http.ClientConn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.conn == conn {
		c.conn = nil
	}
	// Closing waits on the peer, which may be the very thing that is hanging.
	go func() { _ = conn.Close() }()
}

func (c *Connection) Route() (name, address string) { return string(c.route.mode), c.route.config.Host }

func (c *Connection) Close() {
	c.mu.Lock()
	conn := c.conn
	c.mu.Unlock()
	if conn != nil {
		c.drop(conn)
	}
}

// WithOnlyToken opens the same route with no credential but the token. A client certificate would authenticate first.
func (c *Connection) WithOnlyToken(ctx context.Context, bearer string) (*Connection, error) {
	anonymous := *c.route
	anonymous.config = rest.AnonymousClientConfig(c.route.config)
	anonymous.config.BearerToken, anonymous.config.WrapTransport = bearer, c.route.config.WrapTransport
	return anonymous.open(ctx)
}

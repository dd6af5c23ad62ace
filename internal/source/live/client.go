// Package live reads objects from an API server, and finds a way to a tenant's.
package live

import (
	"context"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"

	"cozy-diagnose/internal/source"
)

const (
	// maxResponse bounds what a tenant, which is not trusted, can make the plugin hold.
	maxResponse = 512 << 20
	// maxInFlight keeps one release with a huge manifest from flooding a struggling server.
	maxInFlight = 64

	acceptJSON = "application/json"
)

// Client is a source.Reader for one API server. It has no rate limit of its own, and backs off when the server asks.
type Client struct {
	http           *http.Client
	base           *url.URL
	requestTimeout time.Duration
	inFlight       chan struct{}
	served         atomic.Pointer[[]*x509.Certificate]

	discovery sync.Map // API path → *discovered
	versions  sync.Map // kind → the version that the server turned out to have
}

// New returns a client for a kubeconfig that the user chose. Each request gets requestTimeout.
func New(config *rest.Config, requestTimeout time.Duration) (*Client, error) {
	if err := logIn(config); err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, err
	}
	base, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		// client-go's error would repeat a password in the address.
		return nil, fmt.Errorf("the server %s is not a URL or a host and port", WithoutUser(config.Host))
	}
	return newClient(shareFirstConnection(transport), base, requestTimeout), nil
}

// logIn runs a credential plugin before any deadline starts, since it may wait for a person and a browser.
func logIn(config *rest.Config) error {
	if config.ExecProvider == nil {
		return nil
	}
	transport, err := config.TransportConfig()
	if err == nil && transport.TLS.GetCertHolder != nil {
		_, err = transport.TLS.GetCertHolder.GetCert()
	}
	return err
}

func newClient(transport http.RoundTripper, base *url.URL, requestTimeout time.Duration) *Client {
	// A redirect would carry the credentials to a server that nobody chose.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		http:           &http.Client{Transport: transport, CheckRedirect: stay},
		base:           base,
		requestTimeout: requestTimeout,
		inFlight:       make(chan struct{}, maxInFlight),
	}
}

// HTTP returns the authenticated client and the server's URL, for a caller that has to write.
func (c *Client) HTTP() (*http.Client, *url.URL) { return c.http, c.base }

// ServedCertificates returns the chain that the server presented, once it has answered.
func (c *Client) ServedCertificates() []*x509.Certificate {
	if chain := c.served.Load(); chain != nil {
		return *chain
	}
	return nil
}

// fetch GETs a path, and retries what may pass.
func (c *Client) fetch(ctx context.Context, path string, query url.Values, accept string) ([]byte, error) {
	target := c.base.JoinPath(path)
	target.RawQuery = query.Encode()
	return Retry(ctx, func() ([]byte, error) { return c.fetchOnce(ctx, target.String(), accept) })
}

func (c *Client) fetchOnce(ctx context.Context, target, accept string) ([]byte, error) {
	select {
	case c.inFlight <- struct{}{}:
		defer func() { <-c.inFlight }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if c.requestTimeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, c.requestTimeout, source.TimeoutError(c.requestTimeout))
		defer cancel()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", accept)
	// Compression pays for lists. The one large single object, a Helm record, is compressed already.
	if request.URL.RawQuery == "" {
		request.Header.Set("Accept-Encoding", "identity")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, transportError(ctx, err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.TLS != nil {
		c.served.CompareAndSwap(nil, &response.TLS.PeerCertificates)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxResponse+1))
	if err != nil {
		return nil, transportError(ctx, err)
	}
	if len(body) > maxResponse {
		return nil, permanent{fmt.Errorf("the reply is larger than %d MiB", maxResponse>>20)}
	}
	if response.StatusCode != http.StatusOK {
		status := NewStatusError(response.StatusCode, body)
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		status.retryAfter = time.Duration(seconds) * time.Second
		return nil, status
	}
	return body, nil
}

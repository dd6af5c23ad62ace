// Package live reads objects from an API server, and finds a way to a tenant's.
package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
)

// maxInFlight keeps one release with a huge manifest from flooding a struggling server.
const maxInFlight = 64

// Client is a source.Reader for one API server. It has no rate limit of its own, and backs off when the server asks.
type Client struct {
	*observer
	rest *rest.RESTClient
	base *url.URL
	// idle is nil where the caller's deadline is the only one.
	idle *idleTimeout
	// renewsCredentials is set if client-go may get new credentials after a 401.
	renewsCredentials bool
	inFlight          chan struct{}

	discovery sync.Map // API path → *cachedDocument
	versions  sync.Map // kind → the version that the server turned out to have
}

// New returns a client for a kubeconfig that the user chose. The server may keep a request waiting for requestTimeout.
func New(config *rest.Config, requestTimeout time.Duration) (*Client, error) {
	if err := logIn(config); err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, err
	}
	client, err := newClient(shareFirstConnection(transport), config)
	if err == nil && requestTimeout > 0 {
		client.idle = &idleTimeout{timeout: requestTimeout}
	}
	return client, err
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

func newClient(transport http.RoundTripper, config *rest.Config) (*Client, error) {
	base, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		// client-go's error would repeat a password in the address.
		return nil, fmt.Errorf("the server %s is not a URL or a host and port", WithoutUser(config.Host))
	}
	client := &Client{
		observer: &observer{next: transport}, base: base, inFlight: make(chan struct{}, maxInFlight),
		renewsCredentials: config.ExecProvider != nil || config.AuthProvider != nil || config.BearerTokenFile != "",
	}
	// A redirect would carry the credentials to a server that nobody chose.
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	content := rest.ClientContentConfig{ContentType: runtime.ContentTypeJSON, AcceptContentTypes: runtime.ContentTypeJSON}
	client.rest, err = rest.NewRESTClient(base, "", content, nil, &http.Client{
		Transport: client.observer, CheckRedirect: noRedirect,
	})
	return client, err
}

// request turns off client-go's retries. Client.do retries more kinds of failure, with shorter pauses.
func (c *Client) request(method, path string) *rest.Request {
	return c.rest.Verb(method).AbsPath(path).MaxRetries(0)
}

// Send makes a request with a JSON body, for the one caller that writes. The request must be safe to repeat.
func (c *Client) Send(ctx context.Context, method, path string, query url.Values, object runtime.Object) ([]byte, error) {
	body, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	return c.do(ctx, path, func() *rest.Request {
		request := c.request(method, path).SetHeader("Content-Type", runtime.ContentTypeJSON).Body(body)
		for name := range query {
			request.Param(name, query.Get(name))
		}
		return request
	})
}

func (c *Client) fetch(ctx context.Context, subject, path string) ([]byte, error) {
	// Compression pays for lists. The one large single object, a Helm record, is compressed already.
	return c.do(ctx, subject, func() *rest.Request {
		return c.request(http.MethodGet, path).SetHeader("Accept-Encoding", "identity")
	})
}

// try makes a request once. Timeouts are counted by subject, such as a kind, since a server may hang on only one.
func (c *Client) try(ctx context.Context, subject string, request *rest.Request) ([]byte, error) {
	select {
	case c.inFlight <- struct{}{}:
		defer func() { <-c.inFlight }()
	case <-ctx.Done():
		return nil, permanent{context.Cause(ctx)}
	}
	ctx, timer := c.idle.start(ctx, subject)
	defer timer.stop()
	if ctx.Err() != nil {
		return nil, permanent{context.Cause(ctx)}
	}
	body, err := request.DoRaw(ctx)
	if refusal, answered := errors.AsType[*apierrors.StatusError](err); answered {
		return nil, newStatusError(refusal, body)
	}
	if err != nil {
		return nil, timer.explain(transportError(ctx, err))
	}
	return body, nil
}

var backoff = wait.Backoff{Steps: 5, Duration: 100 * time.Millisecond, Factor: 2}

// do retries a request while its error is transient.
func (c *Client) do(ctx context.Context, subject string, request func() *rest.Request) (body []byte, err error) {
	var last error
	err = retry.OnError(backoff, transient, func() error {
		if last != nil && !awaitRetryAfter(ctx, last) {
			return permanent{fmt.Errorf("%w; before that: %w", context.Cause(ctx), last)}
		}
		body, last = c.try(ctx, subject, request())
		// client-go renews a credential when it is refused, and leaves it to the caller to ask again.
		if c.renewsCredentials && HasStatus(last, http.StatusUnauthorized) {
			body, last = c.try(ctx, subject, request())
		}
		return last
	})
	return body, err
}

// awaitRetryAfter honours Retry-After, and reports whether there is still time for a request.
func awaitRetryAfter(ctx context.Context, failure error) bool {
	const longest = 5 * time.Second
	select {
	case <-ctx.Done():
	case <-time.After(min(replyOf(failure).retryAfter, longest)):
	}
	return ctx.Err() == nil
}

package lab

import (
	"crypto/tls"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync"
)

// A Hook sees each request before the API server does, from many goroutines at once. It returns true
// if it has answered the request itself. Otherwise the request passes as soon as the hook returns.
type Hook func(w http.ResponseWriter, r *http.Request) (answered bool)

// Proxy returns an HTTPS address in front of the API server that any of the cluster's kubeconfigs can
// use. It speaks HTTP/2, passes upgrades through, and runs the hooks in order until one answers.
//
// Upstream, each caller is who they were to the proxy: the admin stays the admin, and a token is judged
// with no certificate beside it.
func (c *Cluster) Proxy(hooks ...Hook) (*Endpoint, error) {
	upstream := &upstream{ca: c.ca, transports: map[caller]*http.Transport{}}
	relay := &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "https", Host: c.address}) },
		Transport: upstream,
		ErrorLog:  log.New(io.Discard, "", 0),
	}
	server, err := serveTLS(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, hook := range hooks {
			if hook(w, r) {
				return
			}
		}
		relay.ServeHTTP(w, r)
	}), c.serving, c.ca, tls.VerifyClientCertIfGiven)
	if err != nil {
		return nil, err
	}
	return &Endpoint{address: server.address.String(), close: func() error {
		defer upstream.close()
		return server.close()
	}}, nil
}

// upstream keeps a transport for each caller, since a client certificate belongs to a connection.
type upstream struct {
	ca *authority

	mu         sync.Mutex
	transports map[caller]*http.Transport
}

type caller struct {
	subject string
	// upgrades exist only in HTTP/1.1.
	upgrades bool
}

func (u *upstream) RoundTrip(r *http.Request) (*http.Response, error) {
	return u.transportFor(r).RoundTrip(r)
}

func (u *upstream) transportFor(r *http.Request) *http.Transport {
	who := caller{upgrades: r.Header.Get("Upgrade") != ""}
	certificates := r.TLS.PeerCertificates
	if len(certificates) > 0 {
		who.subject = string(certificates[0].RawSubject)
	}

	u.mu.Lock()
	defer u.mu.Unlock()
	if u.transports[who] == nil {
		config := &tls.Config{RootCAs: u.ca.pool()}
		if len(certificates) > 0 {
			subject := certificates[0].Subject
			config.Certificates = []tls.Certificate{u.ca.client(subject.CommonName, subject.Organization...).forTLS()}
		}
		u.transports[who] = &http.Transport{TLSClientConfig: config, ForceAttemptHTTP2: !who.upgrades, DisableCompression: true}
	}
	return u.transports[who]
}

func (u *upstream) close() {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, transport := range u.transports {
		transport.CloseIdleConnections()
	}
}

package live

import (
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

// maxResponse bounds what a tenant, which is not trusted, can make the plugin hold.
const maxResponse = 512 << 20

// replies is the transport that notes what every reply tells of its server, and limits its size.
type replies struct {
	next   http.RoundTripper
	served atomic.Pointer[[]*x509.Certificate]
	skew   atomic.Int64
}

func (r *replies) RoundTrip(request *http.Request) (*http.Response, error) {
	sent := time.Now()
	response, err := r.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.TLS != nil && r.served.Load() == nil {
		r.served.Store(new(response.TLS.PeerCertificates))
	}
	// An error may be a proxy's, with a clock of its own.
	if date, err := http.ParseTime(response.Header.Get("Date")); err == nil && response.StatusCode == http.StatusOK {
		r.skew.Store(int64(skewOf(date, sent, time.Now())))
	}
	wait := waitOf(request.Context())
	wait.hear()
	response.Body = &body{ReadCloser: response.Body, wait: wait}
	return response, nil
}

// skewOf is zero if the server's clock read a time that ours passed through during the request.
func skewOf(date, sent, received time.Time) time.Duration {
	// The header has whole seconds.
	const slack = 2 * time.Second
	if date.After(sent.Add(-slack)) && date.Before(received.Add(slack)) {
		return 0
	}
	return date.Add(time.Second / 2).Sub(received)
}

// Skew implements source.Clocked.
func (r *replies) Skew() time.Duration { return time.Duration(r.skew.Load()) }

// ServedCertificates returns the chain that the server presented, once it has answered.
func (r *replies) ServedCertificates() []*x509.Certificate {
	if chain := r.served.Load(); chain != nil {
		return *chain
	}
	return nil
}

type body struct {
	io.ReadCloser
	wait *waiting
	size int
}

func (b *body) Read(data []byte) (int, error) {
	n, err := b.ReadCloser.Read(data)
	if n > 0 {
		b.wait.hear()
	}
	if b.size += n; b.size > maxResponse {
		return n, permanent{fmt.Errorf("the reply is larger than %d MiB", maxResponse>>20)}
	}
	return n, err
}

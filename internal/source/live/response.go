package live

import (
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"k8s.io/utils/ptr"
)

// maxResponse bounds what a tenant, which is not trusted, can make the plugin hold.
const maxResponse = 512 << 20

// observer is the transport that notes the server's certificates and clock, and limits the size of a reply.
type observer struct {
	next   http.RoundTripper
	served atomic.Pointer[[]*x509.Certificate]
	skew   atomic.Int64
}

func (r *observer) RoundTrip(request *http.Request) (*http.Response, error) {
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
	timer := timerOf(request.Context())
	timer.touch()
	response.Body = &limitedBody{ReadCloser: response.Body, timer: timer}
	return response, nil
}

// skewOf returns how far the server's clock is ahead, or zero if its Date falls within the request.
func skewOf(date, sent, received time.Time) time.Duration {
	// The header has whole seconds.
	const slack = 2 * time.Second
	if date.After(sent.Add(-slack)) && date.Before(received.Add(slack)) {
		return 0
	}
	return date.Add(time.Second / 2).Sub(received)
}

func (r *observer) Skew() time.Duration { return time.Duration(r.skew.Load()) }

// ServedCertificates returns the chain that the server presented, once it has answered.
func (r *observer) ServedCertificates() []*x509.Certificate {
	return ptr.Deref(r.served.Load(), nil)
}

type limitedBody struct {
	io.ReadCloser
	timer *requestTimer
	size  int
}

func (b *limitedBody) Read(data []byte) (int, error) {
	n, err := b.ReadCloser.Read(data)
	if n > 0 {
		b.timer.touch()
	}
	if b.size += n; b.size > maxResponse {
		return n, permanent{fmt.Errorf("the reply is larger than %d MiB", maxResponse>>20)}
	}
	return n, err
}

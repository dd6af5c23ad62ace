package live

import (
	"net/http"
	"net/http/httptrace"
	"sync"
	"sync/atomic"
)

// shareFirstConnection holds requests back until the first has a connection, which over HTTP/2 they all share.
// Left alone, each request of the opening burst would pay for a TLS handshake of its own.
func shareFirstConnection(next http.RoundTripper) http.RoundTripper {
	var started atomic.Bool
	connected := make(chan struct{})
	release := sync.OnceFunc(func() { close(connected) })
	return roundTripper(func(request *http.Request) (*http.Response, error) {
		if started.CompareAndSwap(false, true) {
			defer release()
			trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { release() }}
			return next.RoundTrip(request.WithContext(httptrace.WithClientTrace(request.Context(), trace)))
		}
		select {
		case <-connected:
			return next.RoundTrip(request)
		case <-request.Context().Done():
			return nil, request.Context().Err()
		}
	})
}

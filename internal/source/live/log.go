package live

import (
	"fmt"
	"net/http"
	"time"

	"k8s.io/client-go/transport"
)

// Logging logs each request's method, address, status and duration, and never a header or a body.
func Logging(log func(line string)) transport.WrapperFunc {
	return func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(request *http.Request) (*http.Response, error) {
			address, began, status := *request.URL, time.Now(), "no reply"
			address.User = nil
			response, err := next.RoundTrip(request)
			if err == nil {
				status = fmt.Sprint(response.StatusCode, " ", http.StatusText(response.StatusCode))
			}
			log(fmt.Sprintf("%s %s %s in %dms", request.Method, &address, status, time.Since(began).Milliseconds()))
			return response, err
		})
	}
}

package lab

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// When applies a hook only to the requests that match.
func When(match func(*http.Request) bool, hook Hook) Hook {
	return func(w http.ResponseWriter, r *http.Request) bool { return match(r) && hook(w, r) }
}

// On applies a hook only to one HTTP method, and to paths that contain the text.
func On(method, pathPart string, hook Hook) Hook {
	return When(func(r *http.Request) bool { return r.Method == method && strings.Contains(r.URL.Path, pathPart) }, hook)
}

// First applies a hook only to the first n requests that get this far.
func First(n int, hook Hook) Hook {
	var seen atomic.Int64
	return When(func(*http.Request) bool { return seen.Add(1) <= int64(n) }, hook)
}

// Before calls act, and then lets the request pass.
func Before(act func(*http.Request)) Hook {
	return func(_ http.ResponseWriter, r *http.Request) bool {
		act(r)
		return false
	}
}

// Hold keeps a request waiting, unless its client gives up first.
func Hold(delay time.Duration) Hook {
	return func(_ http.ResponseWriter, r *http.Request) bool {
		select {
		case <-time.After(delay):
			return false
		case <-r.Context().Done():
			return true
		}
	}
}

// Fail answers with an HTTP status as the API server would. A 429 asks for a retry in one second.
func Fail(code int) Hook {
	return func(w http.ResponseWriter, r *http.Request) bool {
		if code == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "1")
		}
		writeStatus(w, apierrors.NewGenericServerResponse(code, r.Method, schema.GroupResource{}, "", "injected fault", 0, false))
		return true
	}
}

// ExpireContinuation answers the first request for a list's next page with 410. Its reply may offer a token that goes on
// from the same place, as one from etcd does.
func ExpireContinuation(offersAnother bool) Hook {
	return When(func(r *http.Request) bool { return r.URL.Query().Get("continue") != "" },
		First(1, func(w http.ResponseWriter, r *http.Request) bool {
			expired := apierrors.NewResourceExpired("The provided continue parameter is too old to display a consistent list result.")
			if offersAnother {
				expired.ErrStatus.Continue = r.URL.Query().Get("continue")
			}
			writeStatus(w, expired)
			return true
		}))
}

// RefuseWebSocket plays an API server from before port-forward over WebSocket.
func RefuseWebSocket() Hook {
	return When(func(r *http.Request) bool { return strings.EqualFold(r.Header.Get("Upgrade"), "websocket") }, Fail(http.StatusBadRequest))
}

func writeStatus(w http.ResponseWriter, err *apierrors.StatusError) {
	status := err.Status()
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(int(status.Code))
	_ = json.NewEncoder(w).Encode(status)
}

// ShiftClock plays an API server whose clock is ahead of this machine's.
func ShiftClock(ahead time.Duration) Hook {
	return func(w http.ResponseWriter, _ *http.Request) bool {
		// It comes before the real server's, and a client reads the first.
		w.Header().Set("Date", time.Now().Add(ahead).UTC().Format(http.TimeFormat))
		return false
	}
}

package live

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
)

// StatusError is a reply other than success.
type StatusError struct {
	Code       int
	status     metav1.Status
	retryAfter time.Duration
}

// newStatusError reads a reply's Status. Any other body, such as a proxy's page, is dropped.
func newStatusError(refusal *apierrors.StatusError, body []byte) *StatusError {
	seconds, _ := apierrors.SuggestsClientDelay(refusal)
	failure := &StatusError{Code: int(refusal.ErrStatus.Code), retryAfter: time.Duration(seconds) * time.Second}
	if source.Decode(body, &failure.status) != nil || failure.status.Kind != "Status" {
		failure.status = metav1.Status{}
	}
	return failure
}

func (e *StatusError) Error() string {
	if e.Code == http.StatusUnauthorized {
		return "unauthorized: the server does not accept the credentials"
	}
	text := fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code))
	if e.status.Message != "" {
		text += ": " + e.status.Message
	}
	return text
}

// replyOf returns the reply that an error is, or else one whose code is 0.
func replyOf(err error) *StatusError {
	reply, _ := errors.AsType[*StatusError](err)
	return cmp.Or(reply, &StatusError{})
}

func HasStatus(err error, code int) bool { return replyOf(err).Code == code }

// isObjectNotFound reports whether the API server itself said that the object does not exist. A 404 may also be for an
// unknown path, or from an ingress that has lost its backend.
func isObjectNotFound(err error, name string) bool {
	details := replyOf(err).status.Details
	return HasStatus(err, http.StatusNotFound) && details != nil && details.Name == name
}

// lacksPermission reports whether RBAC refused the read itself. A 403 may also be a firewall's, or be for --as.
func lacksPermission(err error) bool {
	status := replyOf(err).status
	return HasStatus(err, http.StatusForbidden) && status.Kind != "" && !strings.Contains(status.Message, "cannot impersonate")
}

func forbidden(verb string, kind source.Kind, namespace string) error {
	where := "at cluster scope"
	if namespace != "" && !kind.ClusterScoped {
		where = "in namespace " + namespace
	}
	return fmt.Errorf("%w: needs permission to %s %s %s", source.ErrForbidden, verb, kind, where)
}

// permanent marks an error that another try would only repeat.
type permanent struct{ error }

func (p permanent) Unwrap() error { return p.error }

func transportError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return permanent{context.Cause(ctx)}
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	operation, isOperation := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	// client-go gives a failed credential plugin no type of its own.
	if isOperation && operation.Op == "dial" || untrusted || strings.HasPrefix(err.Error(), "getting credentials") {
		return permanent{err}
	}
	return err
}

// transient reports whether another try might succeed.
func transient(err error) bool {
	_, final := errors.AsType[permanent](err)
	code := replyOf(err).Code
	return !final && (code == 0 || code == http.StatusTooManyRequests || code >= http.StatusInternalServerError)
}

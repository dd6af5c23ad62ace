// Package source is read-only access to the objects of one cluster, live or saved.
package source

import (
	"context"
	"errors"
	"time"
)

// ErrNotFound means that the source has established that an object does not exist.
// Every other error means that it could not tell.
var ErrNotFound = errors.New("not found")

// ErrNotServed means that the cluster does not have the kind at all, as when its CRD is not installed.
var ErrNotServed = errors.New("the cluster does not serve this kind")

// Two reasons for not being able to tell, which trying again does not change.
var (
	// ErrForbidden means that the user may not make the read.
	ErrForbidden = errors.New("forbidden")
	// ErrNotSaved means that saved input does not cover what was asked for.
	ErrNotSaved = errors.New("not in the saved input")
)

// Failed reports whether a read failed for another reason than that the source lacks the whole kind.
func Failed(err error) bool {
	return err != nil && !errors.Is(err, ErrNotServed) && !errors.Is(err, ErrNotSaved)
}

// Because returns an error that reads as text alone, and that errors.Is matches with kind.
func Because(kind error, text string) error { return reason{kind, text} }

type reason struct {
	kind error
	text string
}

func (r reason) Error() string { return r.text }
func (r reason) Unwrap() error { return r.kind }

// TimeoutError is the cause given to a deadline.
type TimeoutError time.Duration

func (e TimeoutError) Error() string {
	return "timed out: no answer within " + time.Duration(e).String()
}

// WithTimeout is context.WithTimeout with a TimeoutError as the cause.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, timeout, TimeoutError(timeout))
}

type Query struct {
	Kind Kind
	// Namespace is empty for all namespaces and for cluster-scoped kinds.
	Namespace string
	// Labels is a label selector in kubectl's syntax.
	Labels string
	// MetadataOnly allows the source to leave out everything but metadata.
	MetadataOnly bool
	// Sparse says that a cluster-wide query is for controllers, which are seldom added and usually share a namespace.
	// The source may then ask the server's cache which namespace that is.
	Sparse bool
}

// Reader returns objects as JSON. It is safe for concurrent use.
type Reader interface {
	// Get returns one object. The namespace is ignored for cluster-scoped kinds.
	Get(ctx context.Context, kind Kind, namespace, name string) ([]byte, error)
	// List calls each once for every match, ordered by namespace and name. The bytes are valid only
	// during the call, and items of built-in kinds may lack apiVersion and kind. After an error, what
	// was delivered is incomplete.
	List(ctx context.Context, query Query, each func(object []byte) error) error
}

// Clocked is a Reader whose server has a clock of its own. The times in its objects are by that clock.
type Clocked interface {
	// Skew is how far the server's clock is ahead of this machine's. It is zero until the server has answered.
	Skew() time.Duration
}

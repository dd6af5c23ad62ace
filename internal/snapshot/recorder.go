// Package snapshot records what a run reads, and writes a copy of it that is safe to share.
// Package saved reads that copy back.
package snapshot

import (
	"bytes"
	"context"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

// recording is every read of one run. It holds secrets, and never leaves memory.
type recording struct {
	mu         sync.Mutex
	management *tape
	others     map[clusterName]*tape
	// stopped keeps out the reads that a run had started in case it needed them, and that end after it.
	stopped bool
}

type clusterName struct {
	name     string
	isTenant bool
}

// tape is the reads of one cluster.
type tape struct {
	// unreached is why the cluster could not be opened.
	unreached error
	// reads has the error of each request, whose own outcome is left empty.
	reads   map[saved.Request]error
	kinds   map[string][]metav1.GroupKind
	objects map[objectKey]recorded
}

type objectKey struct{ group, kind, namespace, name string }

// recorded is an object as a source gave it.
type recorded struct {
	kind         source.Kind
	json         []byte
	metadataOnly bool
	// release is the one that applied it, going by its labels.
	release objectKey
}

func newTape() *tape {
	return &tape{reads: map[saved.Request]error{}, kinds: map[string][]metav1.GroupKind{}, objects: map[objectKey]recorded{}}
}

func (r *recording) change(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.stopped {
		do()
	}
}

func (r *recording) stop() { r.change(func() { r.stopped = true }) }

// recorder is a source.Reader that keeps what passes through it.
type recorder struct {
	source.Reader
	recording *recording
	tape      *tape
}

func (r recorder) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	object, err := r.Reader.Get(ctx, kind, namespace, name)
	if err == nil {
		r.keep(recorded{kind: kind, json: object})
	}
	r.note(kind, saved.Request{Namespace: namespace, Name: name}, err)
	return object, err
}

func (r recorder) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	err := r.Reader.List(ctx, query, func(object []byte) error {
		r.keep(recorded{kind: query.Kind, json: object, metadataOnly: query.MetadataOnly})
		return each(object)
	})
	r.note(query.Kind, saved.Request{Namespace: query.Namespace, Labels: query.Labels, MetadataOnly: query.MetadataOnly}, err)
	return err
}

// Discover implements source.Discoverer.
func (r recorder) Discover(ctx context.Context, word string) ([]metav1.GroupKind, error) {
	kinds, err := source.Discover(ctx, r.Reader, word)
	r.recording.change(func() { r.tape.kinds[strings.ToLower(word)] = kinds })
	return kinds, err
}

// Skew implements source.Clocked.
func (r recorder) Skew() time.Duration {
	if clocked, hasClock := r.Reader.(source.Clocked); hasClock {
		return clocked.Skew()
	}
	return 0
}

func (r recorder) keep(object recorded) {
	var head read.Head
	if source.Decode(object.json, &head) != nil {
		return
	}
	key := objectKey{object.kind.Group, object.kind.Name, head.Metadata.Namespace, head.Metadata.Name}
	object.json = bytes.Clone(object.json)
	flux, labels := source.HelmRelease, head.Metadata.Labels
	object.release = objectKey{flux.Group, flux.Name, labels[flux.Group+"/namespace"], labels[flux.Group+"/name"]}
	r.recording.change(func() {
		if _, known := r.tape.objects[key]; !known || !object.metadataOnly {
			r.tape.objects[key] = object
		}
	})
}

func (r recorder) note(kind source.Kind, request saved.Request, err error) {
	request.Group, request.Kind = kind.Group, kind.Name
	if kind.ClusterScoped {
		request.Namespace = ""
	}
	r.recording.change(func() {
		// An answer is not lost to a later failure of the same read.
		if _, known := r.tape.reads[request]; !known || saved.OutcomeOf(err) != saved.Failed {
			r.tape.reads[request] = err
		}
	})
}

// connector gives each cluster that a run opens a tape of its own.
type connector struct {
	source.Connector
	recording *recording
}

func (c connector) Connect(ctx context.Context, target source.Target) (source.Connection, error) {
	opened, err := c.Connector.Connect(ctx, target)
	name, own := clusterName{target.Name, target.IsTenant}, newTape()
	own.unreached = err
	c.recording.change(func() {
		if known := c.recording.others[name]; known != nil && known.unreached == nil {
			own = known
		}
		c.recording.others[name] = own
	})
	if err != nil {
		return nil, err
	}
	return connection{opened, recorder{opened, c.recording, own}}, nil
}

type connection struct {
	source.Connection
	recorder recorder
}

func (c connection) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	return c.recorder.Get(ctx, kind, namespace, name)
}

func (c connection) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	return c.recorder.List(ctx, query, each)
}

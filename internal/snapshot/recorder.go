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

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

// recording is every read of one run. It holds secrets, and never leaves memory.
type recording struct {
	mu         sync.Mutex
	management *clusterRecord
	others     map[saved.ClusterKey]*clusterRecord
	// stopped keeps out the prefetches that end after the run.
	stopped bool
}

type clusterRecord struct {
	// unreached is why the cluster could not be opened.
	unreached error
	// reads has the error of each request. The keys have no outcome.
	reads   map[saved.Request]error
	kinds   map[string][]metav1.GroupKind
	objects map[objectKey]recorded
}

type objectKey struct{ group, kind, namespace, name string }

func keyOf(ref facts.Ref) objectKey { return objectKey{ref.Group, ref.Kind, ref.Namespace, ref.Name} }

// recorded is an object as a source gave it.
type recorded struct {
	kind         source.Kind
	json         []byte
	metadataOnly bool
	// release is the one that applied it, going by its labels.
	release objectKey
}

func newClusterRecord() *clusterRecord {
	return &clusterRecord{
		reads: map[saved.Request]error{}, kinds: map[string][]metav1.GroupKind{}, objects: map[objectKey]recorded{},
	}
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
	cluster   *clusterRecord
}

func (r recorder) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	object, err := r.Reader.Get(ctx, kind, namespace, name)
	if err == nil {
		r.keep(recorded{kind: kind, json: object})
	}
	r.note(kind, saved.Request{Group: kind.Group, Kind: kind.Name, Namespace: namespace, Name: name}, err)
	return object, err
}

func (r recorder) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	err := r.Reader.List(ctx, query, func(object []byte) error {
		r.keep(recorded{kind: query.Kind, json: object, metadataOnly: query.MetadataOnly})
		return each(object)
	})
	r.note(query.Kind, saved.ListRequest(query), err)
	return err
}

func (r recorder) Discover(ctx context.Context, word string) ([]metav1.GroupKind, error) {
	kinds, err := source.Discover(ctx, r.Reader, word)
	r.recording.change(func() { r.cluster.kinds[strings.ToLower(word)] = kinds })
	return kinds, err
}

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
	object.release = keyOf(kube.ReleaseOf(head.Metadata.Labels))
	r.recording.change(func() {
		if _, known := r.cluster.objects[key]; !known || !object.metadataOnly {
			r.cluster.objects[key] = object
		}
	})
}

func (r recorder) note(kind source.Kind, request saved.Request, err error) {
	if kind.ClusterScoped {
		request.Namespace = ""
	}
	r.recording.change(func() {
		// An answer is not lost to a later failure of the same read.
		if _, known := r.cluster.reads[request]; !known || saved.OutcomeOf(err) != saved.Failed {
			r.cluster.reads[request] = err
		}
	})
}

// connector gives each cluster that a run opens a record of its own.
type connector struct {
	source.Connector
	recording *recording
}

func (c connector) Connect(ctx context.Context, target source.Target) (source.Connection, error) {
	opened, err := c.Connector.Connect(ctx, target)
	name, own := saved.ClusterKey{Name: target.Name, IsTenant: target.IsTenant}, newClusterRecord()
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
	return connection{recorder{opened, c.recording, own}, opened}, nil
}

type connection struct {
	recorder
	opened source.Connection
}

func (c connection) Route() (name, address string) { return c.opened.Route() }
func (c connection) Close()                        { c.opened.Close() }

package saved

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"cozy-diagnose/internal/source"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The type of a snapshot's index. A release reads every earlier version, and refuses a later one.
const (
	IndexVersion = ownGroup + "/v1"
	IndexKind    = "Snapshot"

	ownGroup = "cozy-diagnose"
)

// Index is the table of contents of a snapshot. docs/saved-input.md describes it.
type Index struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Version is that of the plugin that wrote it.
	Version    string    `json:"version"`
	CapturedAt time.Time `json:"capturedAt"`
	// LastSeen is the newest time in the saved input that the snapshot was made from. It is not set for a live cluster.
	LastSeen time.Time `json:"lastSeen,omitzero"`
	// TimeIsGuessed says that CapturedAt is only the newest time in that input.
	TimeIsGuessed bool     `json:"timeIsGuessed,omitzero"`
	Question      Question `json:"question"`
	Notes         []string `json:"notes,omitempty"`

	Management Cluster   `json:"management"`
	Clusters   []Cluster `json:"clusters,omitempty"`
}

// Question is what the run was asked. It is the default selection when the snapshot is opened.
type Question struct {
	Namespace     string          `json:"namespace,omitempty"`
	AllNamespaces bool            `json:"allNamespaces,omitzero"`
	Names         []string        `json:"names,omitempty"`
	Selector      string          `json:"selector,omitempty"`
	Only          []string        `json:"only,omitempty"`
	StuckAfter    metav1.Duration `json:"stuckAfter"`
	// TenantGiven says that the user supplied the tenant, and TenantPinned that it had to prove whose it is.
	TenantGiven  bool `json:"tenantGiven,omitzero"`
	TenantPinned bool `json:"tenantPinned,omitzero"`
}

// Cluster is what was read from one API server.
type Cluster struct {
	// Name is source.Target's. The management cluster has none.
	Name     string `json:"name,omitempty"`
	IsTenant bool   `json:"isTenant,omitzero"`
	// Error is why the cluster could not be reached.
	Error string `json:"error,omitempty"`
	// Outcome classes the Error.
	Outcome Outcome `json:"outcome,omitempty"`
	// File holds its objects, and lies beside the index.
	File  string    `json:"file,omitempty"`
	Reads []Request `json:"reads,omitempty"`
	// Kinds has what discovery answered for each word in the question.
	Kinds map[string][]metav1.GroupKind `json:"kinds,omitempty"`
}

// Request is one read and its outcome. With a Name it is of one object, and without one a list.
type Request struct {
	Group        string `json:"group,omitempty"`
	Kind         string `json:"kind"`
	Namespace    string `json:"namespace,omitempty"`
	Name         string `json:"name,omitempty"`
	Labels       string `json:"labels,omitempty"`
	MetadataOnly bool   `json:"metadataOnly,omitzero"`

	Outcome Outcome `json:"outcome"`
	Error   string  `json:"error,omitempty"`
}

// ListRequest returns the Request for a list, with no outcome.
func ListRequest(q source.Query) Request {
	return Request{
		Group: q.Kind.Group, Kind: q.Kind.Name, Namespace: q.Namespace, Labels: q.Labels, MetadataOnly: q.MetadataOnly,
	}
}

type Outcome string

// The outcomes. Only the first two show what exists.
const (
	Succeeded Outcome = "succeeded"
	NotFound  Outcome = "notFound"
	NotServed Outcome = "notServed"
	Forbidden Outcome = "forbidden"
	NotSaved  Outcome = "notSaved"
	Failed    Outcome = "failed"
)

var outcomeErrors = map[Outcome]error{
	NotFound: source.ErrNotFound, NotServed: source.ErrNotServed, Forbidden: source.ErrForbidden, NotSaved: source.ErrNotSaved,
}

func OutcomeOf(err error) Outcome {
	if err == nil {
		return Succeeded
	}
	for _, outcome := range []Outcome{NotFound, NotServed, Forbidden, NotSaved} {
		if errors.Is(err, outcomeErrors[outcome]) {
			return outcome
		}
	}
	return Failed
}

func (r Request) err() error {
	if r.Outcome == Succeeded {
		return nil
	}
	kind := outcomeErrors[r.Outcome]
	return source.Because(kind, cmp.Or(r.Error, fmt.Sprint(cmp.Or(kind, errors.New("the read failed")))))
}

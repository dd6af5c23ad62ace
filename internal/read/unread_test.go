package read_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
)

// failing is a cluster that answers every read with one error.
type failing struct{ err error }

func (f failing) Get(context.Context, source.Kind, string, string) ([]byte, error) { return nil, f.err }
func (f failing) List(context.Context, source.Query, func([]byte) error) error     { return f.err }

type item struct{}

func (item) Namespace() string { return "" }

func newRun(t *testing.T, err error) *read.Run {
	return &read.Run{Context: t.Context(), Source: failing{err}, Scrubber: &scrub.Scrubber{}, Timeout: time.Minute}
}

func TestEveryWayToReadClassesItsFailure(t *testing.T) {
	custom, errBusy := source.Kind{Group: "example.org", Name: "Widget"}, errors.New("429")
	ways := map[string]func(read.API, source.Kind){
		"get": func(api read.API, kind source.Kind) { read.Exists(api, api.Ref(kind, "shop", "web")) },
		"list": func(api read.API, kind source.Kind) {
			read.List(api, source.Query{Kind: kind}, func(i *item) item { return *i })
		},
		"index": func(api read.API, kind source.Kind) {
			read.StartIndex(api.Session.Run, kind.In(""), func([]byte) (item, error) { return item{}, nil }, nil).NoteFailure(api, "shop")
		},
	}
	for _, c := range []struct {
		kind       source.Kind
		err        error
		notChecked bool
	}{
		{source.Deployment, errBusy, false},
		{source.Deployment, source.ErrForbidden, false},
		{source.Deployment, source.ErrNotSaved, true},
		{source.Cluster, source.ErrForbidden, false},
		{custom, errBusy, false},
		{custom, source.TimeoutError(time.Second), false},
		{custom, source.ErrForbidden, true},
		{custom, source.ErrNotSaved, true},
	} {
		for name, way := range ways {
			session := newRun(t, c.err).NewSession(func() {})
			way(session.Management, c.kind)
			unread := session.Close()
			require.Len(t, unread, 1, "%s of %s: %v", name, c.kind, c.err)
			assert.Equal(t, c.notChecked, unread[0].NotChecked, "%s of %s: %v", name, c.kind, c.err)
			assert.Equal(t, c.err.Error(), unread[0].Reason)
		}
	}
}

func TestAFailureOutranksAGapOfTheSameName(t *testing.T) {
	session := newRun(t, nil).NewSession(func() {})
	for _, err := range []error{source.ErrNotSaved, errors.New("429"), source.ErrNotSaved} {
		session.Management.Note("Jobs", err)
	}
	assert.Equal(t, []facts.Unread{{What: "Jobs", Reason: "429"}}, session.Close())
}

func TestASharedReadsFailureReachesEverySession(t *testing.T) {
	run, reads := newRun(t, errors.New("429")), 0
	for range 2 {
		session := run.NewSession(func() {})
		_, unread := read.Once(session.Management, "controller", func(api read.API) facts.Existence {
			reads++
			return read.Exists(api, api.Ref(source.Deployment, "flux-system", "helm-controller"))
		})
		assert.Len(t, unread, 1)
	}
	assert.Equal(t, 1, reads)
}

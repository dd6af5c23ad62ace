package provider

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

var (
	now = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)
	ago = regexp.MustCompile(`\w+ ago`)
)

// wholeCluster is saved input in which whatever is missing does not exist.
type wholeCluster struct{ *saved.Store }

func (w wholeCluster) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	raw, err := w.Store.Get(ctx, kind, namespace, name)
	if errors.Is(err, source.ErrNotSaved) {
		return nil, source.ErrNotFound
	}
	return raw, err
}

func (w wholeCluster) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	if err := w.Store.List(ctx, query, each); !errors.Is(err, source.ErrNotSaved) {
		return err
	}
	return nil
}

// object is a YAML document in namespace a. Times in it are written like "5m ago".
func object(apiVersion, kind, name, metadata, rest string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: a, %s}, %s}", apiVersion, kind, name, metadata, rest)
}

func readerOf(t *testing.T, objects ...string) *Reader {
	t.Helper()
	objects = append(objects, object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "shop", "", ""))
	text := ago.ReplaceAllStringFunc("---\n"+strings.Join(objects, "\n---\n"), func(age string) string {
		duration, err := time.ParseDuration(strings.TrimSuffix(age, " ago"))
		require.NoError(t, err)
		return `"` + now.Add(-duration).Format(time.RFC3339) + `"`
	})
	store, err := saved.Parse(saved.Management, "case", strings.NewReader(text))
	require.NoError(t, err)
	run := read.Run{Context: t.Context(), Source: wholeCluster{store}, Scrubber: &scrub.Scrubber{}, Now: now, Timeout: time.Minute}
	session := run.NewSession(func() {})
	session.MaskWith(func() bool { return true })
	t.Cleanup(func() { session.Close() })
	cluster := read.RefIn(facts.Management, source.Cluster, "a", "shop")
	return &Reader{Reader: &capi.Reader{Session: session, Facts: &facts.Tenant{ClusterRef: cluster}}}
}

// wordsOf has the kinds from the problem down to its first deepest cause, and then that one's summary and steps.
func wordsOf(p *facts.Problem) string {
	if p == nil {
		return "fine"
	}
	if len(p.Causes) > 0 {
		return p.Object.Kind + " > " + wordsOf(p.Causes[0])
	}
	return fmt.Sprint(p.Object.Kind, ". ", p.Summary, " ", p.Steps)
}

const (
	readyPod    = "status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}"
	unpulledPod = "status: {phase: Pending, containerStatuses: [{name: main, state: {waiting: {reason: ImagePullBackOff}}}]}"
)

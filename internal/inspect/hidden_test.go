package inspect_test

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source"
)

// failingReader hides some reads of a source. Which ones depends on the seed alone, and not on their order.
type failingReader struct {
	source.Reader
	seed   int
	hidden *atomic.Int64
}

var errHidden = errors.New("hidden by the test")

func (r failingReader) hides(kind source.Kind, name string) bool {
	// Odd seeds deny whole kinds, as RBAC does. Even ones lose single reads, as a network does.
	if r.seed%2 == 1 {
		name = ""
	}
	hash := fnv.New64()
	_, _ = fmt.Fprint(hash, r.seed, kind.Name, name, r.seed, "salt")
	if kind.Is(source.HelmRelease) || hash.Sum64()>>20%uint64(3+r.seed%7) != 0 {
		return false
	}
	r.hidden.Add(1)
	return true
}

func (r failingReader) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	if r.hides(kind, name) {
		return nil, errHidden
	}
	return r.Reader.Get(ctx, kind, namespace, name)
}

func (r failingReader) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	if r.hides(query.Kind, "list") {
		return errHidden
	}
	return r.Reader.List(ctx, query, each)
}

func TestHidingFactsLowersCertaintyAndInventsNoFault(t *testing.T) {
	var hidden atomic.Int64
	ran, lessCertain := 0, 0
	for _, s := range scenario.Sample() {
		t.Run(s.Name, func(t *testing.T) {
			ran++
			lessCertain += hideFacts(t, s, &hidden)
		})
	}
	// Reads must have failed, on average, however few scenarios are run.
	assert.Greater(t, hidden.Load(), int64(5*ran))
	assert.Greater(t, lessCertain, ran)
}

// hideFacts returns how many answers became less certain.
func hideFacts(t *testing.T, s scenario.Scenario, hidden *atomic.Int64) (lessCertain int) {
	const seeds = 24
	in := saveScenario(t, s, scenario.V1Beta1)
	whole := in.report(t)
	for seed := range seeds {
		failing := input{management: failingReader{in.management, seed, hidden}}
		if in.tenant != nil {
			failing.tenant = failingReader{in.tenant, seed + seeds, hidden}
		}
		partial := failing.report(t)
		for _, full := range whole.Releases {
			// A Package, a Kustomization or a lone Cluster has no entry when its list is hidden.
			isListed := slices.ContainsFunc(partial.Releases, func(r report.Release) bool { return r.Name == full.Name && r.Kind == full.Kind })
			if full.Kind != "HelmRelease" && !isListed {
				assert.True(t, partial.Incomplete || len(partial.Unread) > 0, "seed %d: %s went without a word", seed, full.Name)
				continue
			}
			got := entry(t, partial, full.Name)
			where := fmt.Sprintf("seed %d, %s: %s %v became %s %v, unread %v", seed, full.Name, full.Verdict, codesOf(full), got.Verdict, codesOf(got), got.Unread)
			checkNoInvention(t, s, full, got, where)
			if got.Verdict != full.Verdict || len(got.Findings) < len(full.Findings) {
				lessCertain++
				assert.NotEmpty(t, slices.Concat(got.Unread, partial.Unread), "what was lost is listed: %s", where)
			}
		}
	}
	return lessCertain
}

func checkNoInvention(t *testing.T, s scenario.Scenario, full, got report.Release, where string) {
	t.Helper()
	for _, finding := range got.Findings {
		// A note blames nothing, and beside "unknown" it promises nothing.
		if finding.Severity == report.Info && got.Verdict == report.Unknown {
			continue
		}
		assert.True(t, followsFromFullReport(s, full, finding), "invented %s: %s", finding.Code, where)
	}
	if full.Verdict != report.Healthy {
		assert.NotEqual(t, report.Healthy, got.Verdict, where)
	}
	assert.True(t, len(got.Cycle) == 0 || len(full.Cycle) > 0, "invented a cycle: %s", where)
	assert.True(t, !got.Fix.Available || full.Fix.Available, "offered a fix: %s", where)
}

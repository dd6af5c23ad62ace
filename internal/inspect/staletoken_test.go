package inspect_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source"
)

// withoutReleaseToken denies the Secret that holds a release's own token.
type withoutReleaseToken struct{ source.Reader }

func (r withoutReleaseToken) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	if strings.HasSuffix(name, "-talos-secrets") {
		return nil, errors.New("denied by the test")
	}
	return r.Reader.Get(ctx, kind, namespace, name)
}

func TestAStaleTokenIsNotMissingWhileTheReleasesIsUnread(t *testing.T) {
	tried := 0
	for _, s := range scenario.All() {
		if !strings.HasPrefix(s.Name, "token-stale-") {
			continue
		}
		tried++
		world := s.Build(scenario.Options{Now: now})
		in := save(t, world)
		require.Contains(t, codesOf(entry(t, in.report(t), world.ReleaseName())), "BootstrapTokenStale", s.Name)

		in.management = withoutReleaseToken{in.management}
		release := entry(t, in.report(t), world.ReleaseName())
		assert.Equal(t, report.Unknown, release.Verdict, s.Name)
		assert.Empty(t, codesOf(release), s.Name)
		assert.False(t, release.Fix.Available, s.Name)
	}
	assert.NotZero(t, tried)
}

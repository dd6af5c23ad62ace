package fix_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestChangesAfterThePlanAreRespected(t *testing.T) {
	t.Run("paused", func(t *testing.T) {
		s := serve(t, deadlocked(t))
		s.requireRefused(s.fixAfter(func() {
			s.world.Cluster.Paused = true
			assert.NoError(t, shared.Management.Load(s.world.Management()))
		}), "paused")
	})
	t.Run("token replaced everywhere", func(t *testing.T) {
		s := serve(t, deadlocked(t))
		s.requireRefused(s.fixAfter(func() {
			assert.NoError(t, shared.Management.Load(s.world.UseToken(s.world.NewToken("next")).Management()))
		}), "token changed after the plan")
	})
	t.Run("release gone", func(t *testing.T) {
		s := serve(t, deadlocked(t))
		s.requireRefused(s.fixAfter(func() { assert.NoError(t, shared.Management.Delete(s.world.Management()...)) }), "was deleted")
	})
	t.Run("another Secret, which the plan did not show", func(t *testing.T) {
		s := serve(t, deadlocked(t))
		s.requireRefused(s.fixAfter(func() { plant(t, otherHalf(s.world)) }, "--replace"), "changed after the plan")
	})
	t.Run("the right Secret", func(t *testing.T) {
		s := serve(t, deadlocked(t))
		assert.True(t, s.requireOutcome(s.fixAfter(func() { plant(t, s.world.Token()) }), report.Unchanged, 0).Verified)
		assert.Empty(t, s.writes())
	})
}

// afterReads calls act before the read of the token's Secret that follows the first n, counted once armed.
func afterReads(n int64, armed *atomic.Bool, act func()) lab.Hook {
	var reads atomic.Int64
	return lab.On(http.MethodGet, secretsPath+"/bootstrap-token-", lab.Before(func(*http.Request) {
		if armed.Load() && reads.Add(1) == n+1 {
			act()
		}
	}))
}

func TestTokenRevokedJustBeforeTheWriteStaysRevoked(t *testing.T) {
	var world *scenario.World
	var confirmed atomic.Bool
	world = deadlocked(t, afterReads(1, &confirmed, func() {
		assert.NoError(t, shared.Tenant.Delete(lab.TokenSecret(world.Token())))
	}))
	s := serve(t, world)
	s.requireRefused(s.fixAfter(func() {
		plant(t, world.Token())
		confirmed.Store(true)
	}, "--tenant-access=direct"), "was right a moment ago")
}

func TestLosingToTheChartsJobIsUnchanged(t *testing.T) {
	t.Run("at the write", func(t *testing.T) {
		var world *scenario.World
		world = deadlocked(t, onCreate(once(func() { plant(t, world.Token()) })))
		s := serve(t, world)
		fix := s.requireOutcome(s.fix("--tenant-access=direct"), report.Unchanged, 0)
		assert.Empty(t, fix.Undo, "the Secret is not this run's to undo")
		assert.Equal(t, []string{"create secrets 409"}, s.writes())
	})
	t.Run("during the diagnosis", func(t *testing.T) {
		var world *scenario.World
		var armed atomic.Bool
		armed.Store(true)
		world = unjoined(t, afterReads(1, &armed, func() { plant(t, world.Token()) })).UseFixedChart().DeleteToken()
		s := serve(t, world)
		result := s.fix("--tenant-access=direct")
		s.requireOutcome(result, report.Unchanged, s.diagnose().Status)
		assert.Empty(t, result.Release().Unread)
		assert.Empty(t, s.writes())
	})
}

func TestRivalWithOtherContentsIsNotOverwritten(t *testing.T) {
	for method, spoil := range map[string]func(*scenario.World){
		http.MethodPost:   func(w *scenario.World) { w.DeleteToken() },
		http.MethodPut:    func(w *scenario.World) { w.SetTokenKey("token-id", "zzzzzz") },
		http.MethodDelete: func(w *scenario.World) { wrongType(w) },
	} {
		t.Run(method, func(t *testing.T) {
			var world *scenario.World
			world = unjoined(t, lab.On(method, secretsPath, once(func() { plant(t, otherHalf(world)) })))
			spoil(world)
			s := serve(t, world)
			assert.Contains(t, s.requireOutcome(s.fix("--replace", "--tenant-access=direct"), report.Refused, 2).Reason, "other contents")
			assert.Equal(t, strings.Repeat("x", 16), string(stored(t, world).Data["token-secret"]))
		})
	}
}

// meet holds the first request until a second arrives.
func meet() lab.Hook {
	met := make(chan struct{})
	return lab.First(2, lab.Before(func(r *http.Request) {
		select {
		case met <- struct{}{}:
		case <-met:
		case <-r.Context().Done():
		}
	}))
}

func TestTwoRunsAtOnceLeaveOneCorrectSecret(t *testing.T) {
	for name, c := range map[string]struct {
		world  *scenario.World
		winner report.Outcome
	}{
		"create":   {deadlocked(t, onCreate(meet())), report.Created},
		"update":   {unjoined(t, lab.On(http.MethodPut, secretsPath, meet())).SetTokenKey("token-id", "zzzzzz"), report.Replaced},
		"recreate": {wrongType(unjoined(t, lab.On(http.MethodDelete, secretsPath, meet()))), report.Replaced},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, c.world)
			arguments := s.arguments("--fix", "--yes", "--replace", "--tenant-access=direct")
			waitFirst, waitSecond := s.Start(s.PluginCommand(arguments...)), s.Start(s.PluginCommand(arguments...))
			first, second := waitFirst(), waitSecond()
			require.Equal(t, []int{0, 0}, []int{first.Status, second.Status}, first.Stderr+second.Stderr)
			assert.ElementsMatch(t, []report.Outcome{c.winner, report.Unchanged}, []report.Outcome{first.Release().Fix.Outcome, second.Release().Fix.Outcome})
			requireChartsSecret(t, s.world)
		})
	}
}

package fix_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestTheTokenIsWrittenInTheGroupThatIsBound(t *testing.T) {
	for name, c := range map[string]struct {
		spoil   func(*scenario.World) *scenario.World
		flags   []string
		outcome report.Outcome
	}{
		"missing":            {(*scenario.World).DeleteToken, nil, report.Created},
		"in kubeadm's group": {func(w *scenario.World) *scenario.World { return w }, []string{"--replace"}, report.Replaced},
	} {
		t.Run(name, func(t *testing.T) {
			world := c.spoil(unjoined(t).BindGroup(scenario.TalosGroup))
			s := serve(t, world)
			assert.True(t, s.requireOutcome(s.fix(c.flags...), c.outcome, 0).Verified)
			assert.Equal(t, scenario.TalosGroup, string(stored(t, world).Data["auth-extra-groups"]))
			require.NoError(t, shared.StartControllers())
			require.NoError(t, s.join())

			writes := s.writes()
			assert.Equal(t, report.Unchanged, s.fix("--replace").Release().Fix.Outcome)
			assert.Equal(t, writes, s.writes(), "a token that is right in that group is left alone")
		})
	}
}

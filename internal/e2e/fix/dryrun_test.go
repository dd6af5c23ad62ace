package fix_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestDryRunStoresNothingAndExitsAsTheDiagnosis(t *testing.T) {
	for name, c := range map[string]struct {
		world  *scenario.World
		judged []string
	}{
		"create":   {deadlocked(t), []string{"create"}},
		"update":   {unjoined(t).SetTokenKey("token-id", "zzzzzz"), []string{"update"}},
		"recreate": {wrongType(unjoined(t)), []string{"create", "delete"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, c.world)
			before := stored(t, s.world)
			s.requireOutcome(s.diagnose("--fix", "--replace", "--dry-run"), report.DryRun, 1)
			assert.Empty(t, s.rehearsed())
			s.requireOutcome(s.diagnose("--fix", "--replace", "--dry-run=server"), report.DryRun, 1)
			assert.Equal(t, c.judged, s.rehearsed())
			assert.Empty(t, s.writes())
			assert.Equal(t, before, stored(t, s.world))
		})
	}
}

// rehearsed lists the verbs of the dry runs that the tenant saw.
func (s *site) rehearsed() []string {
	requests, err := shared.Tenant.Requests(s.tenantMark)
	require.NoError(s.t, err)
	var verbs []string
	for _, request := range slices.DeleteFunc(requests, func(r lab.Request) bool { return !strings.Contains(r.URI, "dryRun") }) {
		verbs = append(verbs, request.Verb)
	}
	return verbs
}

func TestDryRunExitsTwoWhereTheFixWouldBeRefused(t *testing.T) {
	s := serve(t, wrongType(unjoined(t)))
	s.requireRefused(s.diagnose("--fix", "--dry-run=client"), "--replace is not given")
	s.requireRefused(s.diagnose("--fix", "--dry-run=server"), "--replace is not given")
}

func TestServerDryRunReportsTheTenantsDenial(t *testing.T) {
	s := serve(t, deadlocked(t, lab.On(http.MethodPost, secretsPath, lab.Fail(http.StatusForbidden))))
	s.requireRefused(s.diagnose("--fix", "--dry-run=server", "--tenant-access=direct"), "403")
}

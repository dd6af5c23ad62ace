package fleet_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/report"
)

func TestAFailedListMakesAHealthyEntryUnknown(t *testing.T) {
	shared.Serve(t, world(t, "healthy", "well"))
	require.Zero(t, shared.Admin(t).Plugin("-A").Status)
	for resource, code := range map[string]int{
		"deployments": http.StatusTooManyRequests, "jobs": http.StatusForbidden, "machinepools": http.StatusInternalServerError,
	} {
		user := adminBehind(t, onList(resource, lab.Fail(code)))
		result := user.Plugin("-A", "-o", "json")
		assert.Equal(t, 3, result.Status, resource)
		assert.Equal(t, report.Unknown, result.Release().Verdict, resource)
		assert.Equal(t, []string{"whether its Secrets still exist"}, result.Release().NotChecked, resource)
		if code == http.StatusForbidden {
			table := user.Plugin("-A").Stdout
			assert.Contains(t, table, "needs permission to list jobs.batch")
			assert.Contains(t, table, "1 release: 1 unknown.")
		}
	}
}

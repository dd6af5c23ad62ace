package fleet_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/report"
)

const interruptedNote = "Interrupted: this is what was known by then."

func TestInterruptDuringTenantReads(t *testing.T) {
	hold, held := trap()
	before, during, after := world(t, "deadlock", "i1"), build(t, "healthy", options(t, "i2", proxy(t, shared.Tenant, hold))), world(t, "healthy", "i3")
	shared.Serve(t, before, during, after)
	// With one turn, which so long a timeout never takes away, the three are read in order.
	run := start(shared.Admin(t), "-A", "-o", "json", "--concurrency=1", "--timeout=1h", "--tenant-access=direct")
	await(t, held)

	result := run.interrupt(t)
	assert.Equal(t, 1, result.Status)
	got := result.Report()
	assert.Contains(t, got.Notes, interruptedNote)
	assert.EqualValues(t, "BootstrapTokenMissing", entryOf(t, got, before).RootCause)
	for _, release := range []report.Release{entryOf(t, got, during), entryOf(t, got, after)} {
		assert.Equal(t, report.Unknown, release.Verdict, release.Path())
		assert.Empty(t, release.Findings)
		assert.Contains(t, fmt.Sprint(release.Unread), "interrupted")
	}
}

func TestInterruptBeforeAnythingIsKnown(t *testing.T) {
	hold, held := trap()
	run := start(adminBehind(t, hold), "-A")
	await(t, held)

	result := run.interrupt(t)
	assert.Equal(t, 2, result.Status)
	assert.Empty(t, result.Stdout)
	assert.Equal(t, "error: cannot list HelmReleases: interrupted\n", result.Stderr)
}

func TestInterruptDuringALaterPage(t *testing.T) {
	tenant := world(t, "healthy", "first")
	shared.Serve(t, tenant, manyReleases(t, "many", pageSize+20))
	hold, held := trap()
	run := start(adminBehind(t, lab.When(isLaterPage, hold)), "-A", "-o", "json")
	await(t, held)

	result := run.interrupt(t)
	assert.Equal(t, 3, result.Status)
	got := result.Report()
	assert.True(t, got.Incomplete)
	assert.Contains(t, got.Unread, report.Unread{What: "the rest of the HelmReleases", Reason: "interrupted"})
	assert.Equal(t, report.Unknown, entryOf(t, got, tenant).Verdict)
	assert.False(t, slices.ContainsFunc(got.Releases, func(r report.Release) bool { return len(r.Findings) > 0 }))
}

func TestInterruptDuringWait(t *testing.T) {
	w := world(t, "deadlock", "impatient")
	shared.Serve(t, w)
	hold, held := trap()
	run := start(adminBehind(t, onList("machines", afterFirst(hold))), pathOf(w), "--wait", "-o", "json")
	await(t, held)

	result := run.interrupt(t)
	assert.Equal(t, 1, result.Status)
	assert.EqualValues(t, "BootstrapTokenMissing", result.Release().RootCause, "the last whole pass stands")
	assert.Equal(t, []string{interruptedNote}, result.Report().Notes)
	assert.Equal(t, []string{deadlockedState}, statesIn(result.Stderr, w))
	assert.NotContains(t, result.Stderr, "timed out")
}

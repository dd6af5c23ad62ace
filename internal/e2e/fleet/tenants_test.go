package fleet_test

import (
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestUnansweringTenantsAreUnknown(t *testing.T) {
	silent, err := lab.Silent()
	require.NoError(t, err)
	t.Cleanup(func() { _ = silent.Close() })
	well, stuck := world(t, "healthy", "well"), world(t, "deadlock", "wedged")
	all := []*scenario.World{well, stuck}
	reasons, urls := map[*scenario.World]string{}, map[*scenario.World]string{}
	for _, c := range []struct{ app, scenario, url, reason string }{
		{"closed", "healthy", closedPort(t).URL(), "connection refused"},
		{"silent", "deadlock", silent.URL(), "3s"},
		{"slow", "healthy", proxy(t, shared.Tenant, lab.Hold(patience)), "3s"},
	} {
		w := build(t, c.scenario, options(t, c.app, c.url))
		all, reasons[w], urls[w] = append(all, w), c.reason, c.url
	}
	shared.Serve(t, all...)
	forwardTo(urls)

	got := shared.Admin(t).Plugin("-A", "-o", "json", "--timeout=3s", "--concurrency=1").Report()
	for w, reason := range reasons {
		release := entryOf(t, got, w)
		assert.Equal(t, report.Unknown, release.Verdict, w.App)
		assert.Empty(t, release.Findings, w.App)
		assert.False(t, release.Fix.Available, w.App)
		assert.Contains(t, fmt.Sprint(release.Unread), reason, w.App)
	}
	assert.Equal(t, report.Healthy, entryOf(t, got, well).Verdict)
	assert.EqualValues(t, "BootstrapTokenMissing", entryOf(t, got, stuck).RootCause)
}

// silentUntil returns an address that says nothing, and hangs up once that many connections are open together.
func silentUntil(t *testing.T, quorum int64) (url string, met *atomic.Bool) {
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	met = &atomic.Bool{}
	var open atomic.Int64
	var accepted sync.Map
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			accepted.Store(conn, nil)
			if open.Add(1) == quorum {
				met.Store(true)
				for each := range accepted.Range {
					_ = each.(net.Conn).Close()
				}
			}
			go func() {
				_, _ = io.Copy(io.Discard, conn)
				open.Add(-1)
				_ = conn.Close()
			}()
		}
	}()
	return "https://" + listener.Addr().String(), met
}

func TestFiftySilentTenantsAreWaitedForTogether(t *testing.T) {
	const silent = 50
	url, together := silentUntil(t, silent)
	last := world(t, "deadlock", "zlast")
	all := []*scenario.World{last}
	for i := range silent {
		o := options(t, fmt.Sprintf("mute%02d", i), url)
		o.Addons = 1
		all = append(all, scenario.Healthy(o))
	}
	shared.Serve(t, all...)

	result := shared.Admin(t).Plugin("-A", "--tenant-access=direct")
	assert.True(t, together.Load(), "the first timed out before the last was dialled")
	assert.Contains(t, result.Stdout, "51 releases: 1 blocked, 50 unknown.")
}

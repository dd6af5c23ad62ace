package fleet_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestFleet(t *testing.T) {
	closed := closedPort(t)
	// The names sort against the order of the report.
	var (
		well       = world(t, "healthy", "a")
		plain      = world(t, "flux-healthy", "b")
		installing = world(t, "flux-first-install-waits-for-pods", "c")
		unreached  = build(t, "healthy", options(t, "d", closed.URL()))
		tokenless  = world(t, "token-deleted-after-join", "e")
		deadlock1  = world(t, "deadlock", "g")
		unrendered = world(t, "flux-template-does-not-render", "f")
		deadlock2  = world(t, "deadlock", "h")
	)
	shared.Serve(t, well, plain, installing, unreached, tokenless, deadlock1, unrendered, deadlock2)
	forwardTo(map[*scenario.World]string{unreached: closed.URL()})
	admin := shared.Admin(t, append(deadlock1.Secrets(), tokenless.Secrets()...)...)
	troubled := []string{pathOf(deadlock1), pathOf(deadlock2), pathOf(unrendered), pathOf(tokenless), pathOf(unreached), pathOf(installing)}

	t.Run("the table is worst first and grouped by cause", func(t *testing.T) {
		result := admin.Plugin("-A")
		assert.Equal(t, 1, result.Status)
		assert.Empty(t, result.Stderr)
		assert.Regexp(t, `(?s)✗ blocked\n  tenant-g/\S+ .*BootstrapTokenMissing\n.*The same in 1 more: tenant-h/.*\n  tenant-f/.*RenderFailed\n.*nil pointer.*`+
			`! degraded\n  tenant-e/.*\? unknown\n  tenant-d/.*… progressing\n  tenant-c/.*Worst: tenant-g/.* -A --only BootstrapTokenMissing --fix\n$`, result.Stdout)
		// The healthy cluster has applied Secrets, which -A does not list.
		assert.Contains(t, result.Stdout,
			"8 releases: 3 blocked, 1 degraded, 1 unknown, 1 progressing, 2 healthy (1 not fully checked). --fix can repair 3.")
		assert.NotContains(t, result.Stdout, pathOf(well))
	})

	t.Run("a tenant that looks healthy has its token checked", func(t *testing.T) {
		release := entryOf(t, admin.Plugin("-A", "-o", "json").Report(), tokenless)
		assert.True(t, release.Tenant.ReleaseReady && release.Tenant.Workers.AllJoined())
		assert.Equal(t, report.Degraded, release.Verdict)
		assert.EqualValues(t, "BootstrapTokenMissing", release.RootCause)
	})

	t.Run("a selector", func(t *testing.T) {
		result := admin.Plugin("-A", "-l", "apps.cozystack.io/application.name in (a,e)")
		assert.Equal(t, 1, result.Status)
		assert.Regexp(t, `! degraded\n  tenant-e/.*BootstrapTokenMissing\n`, result.Stdout)
		assert.Contains(t, result.Stdout, "2 releases: 1 degraded, 1 healthy (1 not fully checked).")

		result = admin.Plugin("-A", "-l", "no=such")
		assert.Equal(t, 0, result.Status)
		assert.Contains(t, result.Stderr, "No HelmRelease in scope matches no=such.")
	})

	t.Run("exit status", func(t *testing.T) {
		for _, c := range []struct {
			arguments []string
			want      int
		}{
			{[]string{pathOf(well), pathOf(plain)}, 0},
			{[]string{pathOf(well), pathOf(installing)}, 3},
			{[]string{pathOf(well), pathOf(unreached), "-o", "yaml"}, 3},
			{[]string{pathOf(unreached), pathOf(tokenless), pathOf(installing), "-o", "name"}, 1},
			{[]string{pathOf(deadlock1), "tenant-a/absent"}, 2},
			{[]string{pathOf(installing), "--fail-on", "unknown"}, 0},
			{[]string{pathOf(unreached), "--fail-on", "unknown"}, 3},
			{[]string{pathOf(unreached), "--fail-on", "degraded"}, 0},
			{[]string{pathOf(tokenless), "--fail-on", "degraded"}, 1},
			{[]string{pathOf(tokenless), "--fail-on", "blocked"}, 0},
			{[]string{"-A", "--fail-on", "blocked"}, 1},
			{[]string{"-A", "--fail-on", "never"}, 0},
		} {
			assert.Equal(t, c.want, admin.Plugin(c.arguments...).Status, c.arguments)
		}
	})

	t.Run("only one code", func(t *testing.T) {
		result := admin.Plugin("-A", "--only", "BootstrapTokenMissing", "-o", "name")
		assert.Equal(t, 1, result.Status)
		assert.Equal(t, []string{pathOf(deadlock1), pathOf(deadlock2), pathOf(tokenless)}, strings.Fields(result.Stdout))

		result = admin.Plugin("-A", "--only", "CSRNotIssued", "-o", "name")
		assert.Equal(t, 3, result.Status, "the unknown tenant may have the code")
		assert.Empty(t, result.Stdout)
		assert.Equal(t, 1, strings.Count(result.Stderr, "--only leaves out 1 release whose verdict is unknown"), result.Stderr)
	})

	t.Run("names can be fed back", func(t *testing.T) {
		names := strings.Fields(admin.Plugin("-A", "-o", "name").Stdout)
		assert.Equal(t, troubled, names)
		assert.Equal(t, troubled, paths(admin.Plugin(append(names, "-o", "json")...).Report()))
	})

	t.Run("concurrency changes nothing", func(t *testing.T) {
		// Ages move between two runs, and so could the winner of a race between routes.
		moving := regexp.MustCompile(`"readAt": ".*"|\b(\d+[dhms])+\b`)
		at := func(concurrency string) string {
			return moving.ReplaceAllString(admin.Plugin("-A", "-o", "json", "--tenant-access=direct", "--concurrency", concurrency).Stdout, "")
		}
		serial := at("1")
		assert.Contains(t, serial, "HookBehindWait")
		assert.Equal(t, serial, at("16"))
	})

	t.Run("only releases in trouble cost more than a few reads", func(t *testing.T) {
		mark, tenantMark := shared.Management.Mark(), shared.Tenant.Mark()
		admin.Plugin("-A")
		requests, err := shared.Management.Requests(mark)
		require.NoError(t, err)
		tenantRequests, err := shared.Tenant.Requests(tenantMark)
		require.NoError(t, err)
		require.NotEmpty(t, tenantRequests)
		for _, request := range append(tenantRequests, requests...) {
			assert.False(t, request.IsWrite(), request.URI)
			if request.Resource == "secrets" && request.Verb == "list" {
				assert.NotEmpty(t, request.Namespace, request.URI)
				assert.Contains(t, request.URI, "owner%3Dhelm")
			}
		}
		dugInto := map[string]bool{}
		podLists := 0
		for _, request := range requests {
			// The whole run shares this list.
			if request.Resource == "pods" && request.Namespace == "" {
				podLists++
				continue
			}
			isRecord := request.Resource == "secrets" && (request.Verb == "list" || strings.HasPrefix(request.Name, "sh.helm.release."))
			if isRecord || request.Resource == "pods" || request.Resource == "events" {
				dugInto[request.Namespace] = true
			}
		}
		assert.Equal(t, 1, podLists)
		assert.True(t, dugInto[deadlock1.Namespace])
		for _, namespace := range []string{"", well.Namespace, plain.Namespace} {
			assert.NotContains(t, dugInto, namespace)
		}
	})
}

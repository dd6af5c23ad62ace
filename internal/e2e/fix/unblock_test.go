package fix_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestDeadlockIsDiagnosedRepairedAndUndone(t *testing.T) {
	for _, c := range []struct {
		name, route string
		// upgrade is the verb under which the API server records the port-forward.
		upgrade    string
		management []lab.Hook
	}{
		{name: "direct", route: "direct"},
		{name: "WebSocket", route: "port-forward", upgrade: "get"},
		{name: "SPDY", route: "port-forward", upgrade: "create", management: []lab.Hook{lab.RefuseWebSocket()}},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := options(t, "")
			if c.route == "direct" {
				// On a busy machine a port-forward could otherwise win the race.
				o.ControlPlaneNode = "unreachable"
			} else {
				o = options(t, closed(t))
			}
			s := serve(t, scenario.Installed(o, stuck).Deadlock())
			s.logIn(shared.Management.Kubeconfig(proxy(t, shared.Management, c.management...)))
			require.NoError(t, shared.StartControllers())
			require.ErrorIs(t, s.join(), lab.ErrUnauthorized)

			diagnosis := s.diagnose()
			before := diagnosis.Release()
			require.Equal(t, 1, diagnosis.Status, diagnosis.String())
			assert.Equal(t, report.Blocked, before.Verdict)
			assert.EqualValues(t, "BootstrapTokenMissing", before.RootCause)
			assert.True(t, before.Has("HookBehindWait"))
			assert.NotEmpty(t, before.Cycle)
			assert.True(t, before.Fix.Available)
			assert.Equal(t, c.route, before.Tenant.Access.Route)
			require.Empty(t, s.writes())

			began := time.Now().Truncate(time.Second)
			repaired := s.Shell(suggestedFix(t, before) + " --yes -o json")
			fix := s.requireOutcome(repaired, report.Created, 0)
			assert.True(t, fix.Verified)
			assert.Equal(t, report.Progressing, repaired.Release().Verdict, "the report is of the state afterwards")
			secret := requireChartsSecret(t, s.world)
			assert.Contains(t, secret.Annotations["cozy-diagnose/repaired-by"], "@")
			when, err := time.Parse(time.RFC3339, secret.Annotations["cozy-diagnose/repaired-at"])
			require.NoError(t, err)
			assert.WithinRange(t, when, began, time.Now())
			s.assertVerifiedAsToken()
			if c.upgrade != "" {
				assert.Equal(t, []string{c.upgrade}, s.forwardVerbs())
			}

			require.NoError(t, s.join())
			again := s.fix()
			s.requireOutcome(again, report.Unchanged, s.diagnose().Status)
			assert.Equal(t, []string{"create secrets 201"}, s.writes())
			files, err := os.ReadDir(s.Home)
			require.NoError(t, err)
			assert.Empty(t, files, "files in the home, working and temporary folder")

			assert.Contains(t, repaired.Stderr, fix.Undo)
			undone := s.Start(s.Command("sh", "-c", fix.Undo))()
			require.Zero(t, undone.Status, undone.String())
			assert.Nil(t, stored(t, s.world))
			assert.Eventually(t, func() bool { return shared.Kubelet.OpenForwards() == 0 }, time.Minute, 50*time.Millisecond, "a port-forward was left running")
		})
	}
}

func suggestedFix(t *testing.T, release report.Release) string {
	steps := release.Findings[0].NextSteps
	at := slices.IndexFunc(steps, func(step report.Step) bool { return strings.Contains(step.Command, " --fix") })
	require.GreaterOrEqual(t, at, 0, "no next step has --fix: %v", steps)
	return steps[at].Command
}

func (s *site) assertVerifiedAsToken() {
	requests, err := shared.Tenant.Requests(s.tenantMark)
	require.NoError(s.t, err)
	assert.True(s.t, slices.ContainsFunc(requests, func(r lab.Request) bool {
		return r.Resource == "selfsubjectaccessreviews" && r.User == "system:bootstrap:"+s.world.Cluster.Token.ID
	}), "no review was made as the token")
}

func (s *site) forwardVerbs() []string {
	requests, err := shared.Management.Requests(s.managementMark)
	require.NoError(s.t, err)
	var verbs []string
	for _, request := range requests {
		if request.Subresource == "portforward" {
			verbs = append(verbs, request.Verb)
		}
	}
	return slices.Compact(verbs)
}

func TestUndoUsesTheAddressThatWorked(t *testing.T) {
	o := options(t, closed(t))
	o.Kubeconfigs["super-admin.svc"] = shared.Tenant.Kubeconfig("")
	s := serve(t, scenario.Installed(o, stuck).Deadlock())
	undone := s.Shell(s.requireOutcome(s.fix("--tenant-access=direct"), report.Created, 0).Undo)
	require.Zero(t, undone.Status, undone.String())
	assert.Nil(t, stored(t, s.world))
}

func TestRepairAndUndoWithTheUsersOwnKubeconfig(t *testing.T) {
	for route, address := range map[string]string{"direct": "", "port-forward": closed(t)} {
		t.Run(route, func(t *testing.T) {
			s := serve(t, scenario.Installed(options(t, closed(t)), stuck).Deadlock())
			result := s.fix("--tenant-access", route, "--tenant-kubeconfig", file(t, shared.Tenant.Kubeconfig(address)))
			undone := s.Shell(s.requireOutcome(result, report.Created, 0).Undo)
			require.Zero(t, undone.Status, undone.String())
			assert.Equal(t, []string{"create secrets 201", "delete secrets 200"}, s.writes())
		})
	}
}

func TestPlanSaysAllThatAnOperatorMustKnow(t *testing.T) {
	s := serve(t, deadlocked(t))
	result := s.fix("--dry-run", "--tenant-access=direct")
	name := s.world.Cluster.Token.SecretName()
	for _, part := range []string{
		"context " + result.Report().Context, shared.Tenant.URL(), "kube-system/" + name,
		s.world.Namespace + "/" + s.world.ReleaseName() + "-talos-secrets",
		"add auth-extra-groups, description, token-id, token-secret, usage-bootstrap-authentication, usage-bootstrap-signing",
		"node-join credential that does not expire", "revoked", "delete secret " + name,
	} {
		assert.Contains(t, result.Stderr, part)
	}
}

func TestSecondFaultIsReportedAfterTheRepair(t *testing.T) {
	world := unjoined(t).DeleteToken()
	s := serve(t, world.FailRelease(scenario.Refused("%s", world.Denial("policy")+"no owner")))
	result := s.fix()
	s.requireOutcome(result, report.Created, 0)
	assert.EqualValues(t, "ApplyRejected", result.Release().RootCause)
}

func TestWaitFailsWhileTheWorkersStayOut(t *testing.T) {
	s := serve(t, deadlocked(t))
	result := s.fix("--wait=1ms")
	s.requireOutcome(result, report.Created, 1)
	assert.Contains(t, result.Stderr, "2 of 2 workers have not joined")
}

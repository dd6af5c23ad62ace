package fix_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestReplaceCorrectsASecret(t *testing.T) {
	updated, recreated := []string{"update secrets 200"}, []string{"delete secrets 200", "create secrets 201"}
	wrongHalf := func(w *scenario.World) { w.SetTokenKey("token-secret", w.NewToken("other").Secret) }
	for name, c := range map[string]struct {
		spoil  func(*scenario.World)
		plan   string
		writes []string
	}{
		"wrong secret half": {wrongHalf, "change token-secret", updated},
		"expired":           {func(w *scenario.World) { w.SetTokenKey("expiration", "2001-01-01T00:00:00Z") }, "remove expiration", updated},
		"wrong type":        {func(w *scenario.World) { wrongType(w) }, "change the type from Opaque", recreated},
		"immutable": {func(w *scenario.World) {
			wrongHalf(w)
			w.TokenSecret().Immutable = new(true)
		}, "delete and create", recreated},
	} {
		t.Run(name, func(t *testing.T) {
			world := unjoined(t)
			c.spoil(world)
			world.TokenSecret().Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: "{}"}
			s := serve(t, world)
			require.ErrorIs(t, s.join(), lab.ErrUnauthorized)
			s.requireRefused(s.fix(), "--replace is not given")

			result := s.Shell(suggestedFix(t, s.diagnose().Release()) + " --yes -o json")
			assert.True(t, s.requireOutcome(result, report.Replaced, 0).Verified)
			assert.Contains(t, result.Stderr, c.plan)
			assert.Equal(t, c.writes, s.writes())
			assert.NotContains(t, requireChartsSecret(t, world).Annotations, corev1.LastAppliedConfigAnnotation)
		})
	}
}

func TestVerificationOutlastsTheCacheOfOldGroups(t *testing.T) {
	var served atomic.Pointer[site]
	// A worker's attempt just before the write leaves the token cached without its group.
	world := unjoined(t, lab.On(http.MethodPut, secretsPath, once(func() { assert.ErrorIs(t, served.Load().join(), lab.ErrForbidden) })))
	delete(world.TokenSecret().Data, "auth-extra-groups")
	s := serve(t, world)
	served.Store(s)
	assert.True(t, s.requireOutcome(s.fix("--replace", "--tenant-access=direct"), report.Replaced, 0).Verified)
	requireChartsSecret(t, world)
}

func TestNothingIsDeletedUnlessItCanBeCreated(t *testing.T) {
	t.Run("RBAC", func(t *testing.T) {
		o := options(t, "")
		o.Kubeconfigs = map[string][]byte{"super-admin.conf": shared.Tenant.UserKubeconfig("", "janitor")}
		s := serve(t, wrongType(scenario.Installed(o, stuck).WorkersNeverJoined()))
		require.NoError(t, shared.Tenant.Apply(fmt.Appendf(nil, `
apiVersion: %[1]s/v1
kind: ClusterRole
metadata: {name: janitor}
rules: [{apiGroups: ["*"], resources: ["*"], verbs: [get, list, delete]}]
---
apiVersion: %[1]s/v1
kind: ClusterRoleBinding
metadata: {name: janitor}
roleRef: {apiGroup: %[1]s, kind: ClusterRole, name: janitor}
subjects: [{apiGroup: %[1]s, kind: User, name: janitor}]
`, "rbac.authorization.k8s.io")))
		s.requireRefused(s.fix("--replace"), "creating it again is not allowed")
		s.requireRefused(s.fix("--replace", "--dry-run"), "creating it again is not allowed")
	})
	t.Run("admission", func(t *testing.T) {
		s := serve(t, wrongType(unjoined(t, lab.On(http.MethodPost, secretsPath, lab.Fail(http.StatusForbidden)))))
		s.requireRefused(s.fix("--replace", "--tenant-access=direct"), "creating it again is not allowed")
	})
}

func TestOldSecretIsPutBackIfTheNewOneIsRejected(t *testing.T) {
	s := serve(t, wrongType(unjoined(t, onCreate(lab.First(1, lab.Fail(http.StatusForbidden))))))
	assert.Contains(t, s.requireOutcome(s.fix("--replace", "--tenant-access=direct"), report.Failed, 2).Reason, "put back")
	assert.Equal(t, corev1.SecretTypeOpaque, stored(t, s.world).Type)
}

package fleet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// varied are scenarios that between them read most kinds.
var varied = []string{
	"healthy", "deadlock", "token-deleted-after-join", "token-job-failed", "token-job-gone-leaving-an-event", "datastore-missing",
	"control-plane-crashes", "machines-held-by-preflight", "bootstrap-data-missing", "template-job-failed", "vm-disk-import-fails",
	"vm-unschedulable", "kubeadm-workers-silent", "workers-silent", "flux-oci-repository-denied", "flux-helm-chart-version-absent",
	"flux-external-artifact-failed", "flux-hook-behind-wait-retrying", "flux-first-install-waits-for-pods", "flux-dependency-chain",
}

func TestEachCRDAbsentInTurn(t *testing.T) {
	all := worlds(t, "crd", varied...)
	shared.Serve(t, all...)
	admin := shared.Admin(t)
	full := admin.Plugin("-A", "-o", "json").Report()
	management, _ := scenario.Merge(all...)
	for _, crd := range lab.DefaultCRDs() {
		t.Run(crd.Kind, func(t *testing.T) {
			require.NoError(t, shared.Management.RemoveCRDs(crd))
			result := admin.Plugin("-A", "-o", "json")
			require.NoError(t, shared.Management.InstallCRDs(crd))
			require.NoError(t, shared.Management.Load(ofKind(management, crd.Kind)))
			if crd.Kind == "HelmRelease" {
				entries := result.Report().Releases
				require.NotEmpty(t, entries)
				for _, entry := range entries {
					assert.Equal(t, "Cluster", entry.Kind, "without Flux, each Cluster stands for itself")
				}
				return
			}
			assert.Empty(t, result.Stderr)
			assertNothingInvented(t, full, result.Report())
		})
	}
}

func TestANamespaceThatDoesNotExistIsNamed(t *testing.T) {
	shared.Serve(t, world(t, "flux-healthy", "plain"))
	all, named := shared.Admin(t).Plugin("-n", "nowhere"), shared.Admin(t).Plugin("-n", "nowhere", "shop")
	assert.Equal(t, 2, all.Status)
	assert.Contains(t, all.Stderr, "namespace nowhere does not exist")
	assert.Zero(t, shared.Admin(t).Plugin("-n", "default").Status, "one that is only empty is no error")
	assert.Equal(t, 2, named.Status)
	assert.Contains(t, named.Stderr, "namespace nowhere does not exist")
}

func TestNoClusterAPI(t *testing.T) {
	well, broken, app := world(t, "flux-healthy", "plain"), world(t, "flux-hook-behind-wait-retrying", "hooked"), world(t, "healthy", "orphan")
	shared.Serve(t, well, broken, app)
	require.NoError(t, shared.Management.RemoveCRDs(slices.DeleteFunc(lab.DefaultCRDs(), func(crd lab.CRD) bool {
		return !strings.HasSuffix(crd.Group, "cluster.x-k8s.io")
	})...))

	got := shared.Admin(t).Plugin("-A", "-o", "json").Report()
	assert.Empty(t, got.Unread)
	assert.Equal(t, map[string]string{pathOf(well): "healthy []", pathOf(broken): "blocked [HookBehindWait]", pathOf(app): "unknown []"}, diagnoses(got))
	assert.Empty(t, entryOf(t, got, broken).Unread)
}

func TestClusterAPIServedOnlyAsV1Beta2(t *testing.T) {
	// In v1beta2 the cycle runs through add-ons that have no Node, so the deadlock needs the tenant to itself.
	t.Run("deadlock", func(t *testing.T) {
		o := options(t, "newer", "")
		o.ClusterAPIVersion = scenario.V1Beta2
		require.NoError(t, shared.Management.InstallCRDs(lab.ClusterAPICRDs(scenario.V1Beta2)...))
		shared.Serve(t, build(t, "deadlock", o))
		release := shared.Admin(t).Plugin("-A", "-o", "json").Release()
		assert.Equal(t, []report.Code{"BootstrapTokenMissing", "HookBehindWait"}, codesOf(release))
		assert.NotEmpty(t, release.Cycle)
		assert.Empty(t, release.Unread)
	})

	reports := map[string]report.Report{}
	for _, version := range []string{scenario.V1Beta1, scenario.V1Beta2} {
		t.Run(version, func(t *testing.T) {
			var all []*scenario.World
			for i, name := range []string{"healthy", "token-job-failed", "machines-held-by-preflight", "vm-unschedulable", "kubeadm-workers-silent"} {
				o := options(t, fmt.Sprint("api", i), "")
				o.ClusterAPIVersion = version
				all = append(all, build(t, name, o))
			}
			require.NoError(t, shared.Management.InstallCRDs(lab.ClusterAPICRDs(version)...))
			shared.Serve(t, all...)
			reports[version] = shared.Admin(t).Plugin("-A", "-o", "json").Report()
			assert.EqualValues(t, "BootstrapTokenMissing", entryOf(t, reports[version], all[1]).RootCause)
		})
	}
	assert.Equal(t, diagnoses(reports[scenario.V1Beta1]), diagnoses(reports[scenario.V1Beta2]))
	assert.Equal(t, unreadOf(reports[scenario.V1Beta1]), unreadOf(reports[scenario.V1Beta2]))
}

package fleet_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/source"
)

func TestTheStoredVersionIsReadWhileConversionFails(t *testing.T) {
	o := options(t, "stored", "")
	o.ClusterAPIVersion = scenario.V1Beta2
	require.NoError(t, shared.Management.InstallCRDs(lab.ClusterAPICRDs(scenario.V1Beta2)...))
	shared.Serve(t, build(t, "cluster-api-down-and-pool-short", o))
	admin := shared.Admin(t)
	patch := fmt.Sprintf(`[
		{"op": "add", "path": "/spec/versions/-", "value": {"name": "v1beta1", "served": true, "storage": false,
			"schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}},
		{"op": "add", "path": "/spec/conversion", "value": {"strategy": "Webhook",
			"webhook": {"conversionReviewVersions": ["v1"], "clientConfig": {"url": %q}}}}]`, closedPort(t).URL())
	for _, kind := range []source.Kind{source.Cluster, source.MachineDeployment, source.MachineSet, source.Machine} {
		patched := admin.Shell(fmt.Sprintf("kubectl patch crd %s --type=json -p '%s'", kind, patch))
		require.Zero(t, patched.Status, patched.String())
		require.Eventually(t, func() bool {
			return strings.Contains(admin.Shell("kubectl get --raw /apis/cluster.x-k8s.io/v1beta1/"+kind.Resource).Stderr, "conversion webhook")
		}, patience, 100*time.Millisecond)
	}

	release := admin.Plugin("-A", "-o", "json").Release()
	assert.EqualValues(t, "MachineCreationHeld", release.RootCause)
	assert.Contains(t, release.Findings[0].Summary, "capi-controller-manager")
	assert.Empty(t, release.Unread)
}

package fleet_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// The short name is known to this server alone, and the plural cannot be guessed.
const gizmoCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gizmata.shop.example},
  spec: {group: shop.example, scope: Namespaced, names: {kind: Gizmo, plural: gizmata, shortNames: [gz]},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`

const gizmo = `{apiVersion: shop.example/v1, kind: Gizmo, metadata: {namespace: tenant-cart, name: one,
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: cart-server, uid: "1"}]}}`

func TestAnyObjectCanBeNamed(t *testing.T) {
	cart, shop := world(t, "flux-healthy", "cart"), world(t, "deadlock", "shop")
	left := &corev1.Namespace{
		ObjectMeta: metav1.ObjectMeta{Name: "left", DeletionTimestamp: new(metav1.NewTime(time.Now().Add(-time.Hour)))},
		Spec:       corev1.NamespaceSpec{Finalizers: []corev1.FinalizerName{corev1.FinalizerKubernetes}},
		Status:     corev1.NamespaceStatus{Phase: corev1.NamespaceTerminating},
	}
	cart.Add(scenario.ManagementServer, "v1", "Namespace", left)
	shared.Serve(t, cart, shop)
	admin := shared.Admin(t, shop.Secrets()...)
	applied := admin.Shell("set -e; echo '---\n" + gizmoCRD + "' | kubectl create -f -\n" +
		"kubectl wait --for=condition=Established crd/gizmata.shop.example\n" +
		"echo '---\n" + gizmo + "' | kubectl create -f -")
	require.Zero(t, applied.Status, applied.String())
	var pod string
	for _, object := range ofKind(cart.Management(), "Pod") {
		if object.GetNamespace() == cart.Namespace {
			pod = object.GetName()
		}
	}
	vm := "vm/" + ofKind(shop.Management(), "VirtualMachine")[0].GetName()

	t.Run("live and from its snapshot", func(t *testing.T) {
		for arguments, want := range map[string][]string{
			"-n tenant-cart pod/" + pod:                           {pathOf(cart)},
			"-A po " + pod:                                        {pathOf(cart)},
			"-n tenant-cart gz one":                               {pathOf(cart)},
			"-n tenant-cart gizmata.shop.example/one":             {pathOf(cart)},
			"-n tenant-shop " + vm:                                {pathOf(shop)},
			"-n tenant-shop secret/kubernetes-shop-talos-secrets": {pathOf(shop)},
			"node/host-1":                                         {pathOf(shop), pathOf(cart)},
			"tenant/shop":                                         {pathOf(shop)},
			"ns/left":                                             {"left"},
		} {
			file := filepath.Join(t.TempDir(), "case.tar.gz")
			live := admin.Plugin(append(strings.Fields(arguments), "-o", "json", "--save", file)...)
			require.NotEqual(t, 2, live.Status, "%s: %s", arguments, live.Stderr)
			assert.Equal(t, want, paths(live.Report()), arguments)
			assert.False(t, live.Report().Incomplete, arguments)
			assert.Equal(t, diagnoses(live.Report()), diagnoses(admin.Plugin("--from", file, "-o", "json").Report()), arguments)
			// The user fails the test if a secret is in what is printed.
			assert.Zero(t, admin.Shell("tar xzOf "+file).Status)
			require.NoError(t, os.Remove(file))
		}
	})

	t.Run("errors", func(t *testing.T) {
		for arguments, want := range map[string]string{
			"-n tenant-cart pod/absent":             `error: Pod "absent" not found in namespace tenant-cart`,
			"-n tenant-cart gz/absent":              `error: Gizmo "absent" not found in namespace tenant-cart`,
			"-n flux-system deploy/helm-controller": "belongs to no release",
			"node/absent":                           `error: Node "absent" not found`,
			"ns/absent":                             "error: namespace absent does not exist",
			"absent/cart":                           "error: namespace absent does not exist",
		} {
			result := admin.Plugin(strings.Fields(arguments)...)
			assert.Equal(t, 2, result.Status, arguments)
			assert.Contains(t, result.Stderr, want, arguments)
		}
		assert.Zero(t, admin.Plugin("ns/default").Status, "a namespace that is only empty")
	})

	t.Run("a release's name asks nothing of discovery", func(t *testing.T) {
		mark := shared.Management.Mark()
		assert.Zero(t, admin.Plugin(pathOf(cart)).Status)
		requests, err := shared.Management.Requests(mark)
		require.NoError(t, err)
		for _, request := range requests {
			assert.NotEqual(t, "/api", request.URI)
		}
	})

	t.Run("with the shipped role in one namespace", func(t *testing.T) {
		rules := shippedRules(t, "diagnose.yaml")
		require.NoError(t, shared.Management.Apply(grant(t, "carter", cart.Namespace, rules)))
		user := userNamed(t, "carter")
		require.Eventually(t, func() bool { return user.Plugin(pathOf(cart)).Status != 2 }, time.Minute, 100*time.Millisecond)
		assert.Equal(t, []string{pathOf(cart)}, paths(user.Plugin("-n", cart.Namespace, "pod/"+pod, "-o", "json").Report()))
		refused := user.Plugin("node/host-1")
		assert.Equal(t, 2, refused.Status)
		assert.Contains(t, refused.Stderr, "cannot tell what runs on Node host-1")
	})

	t.Run("wait does not take a stuck Namespace for gone", func(t *testing.T) {
		assert.Contains(t, admin.Plugin("ns/left", "--wait=2s").Stderr, "left: timed out")
	})

	t.Run("fix and wait", func(t *testing.T) {
		result := admin.Plugin("node/host-1", "--fix", "--yes", "--wait=2s", "-o", "json")
		fixed := result.Report()
		assert.Equal(t, report.Created, entryOf(t, fixed, shop).Fix.Outcome, result.Stderr)
		assert.Equal(t, report.Unchanged, entryOf(t, fixed, cart).Fix.Outcome)
		assert.Contains(t, result.Stderr, pathOf(shop)+": timed out")
		assert.False(t, slices.ContainsFunc(fixed.Incidents, func(incident report.Incident) bool {
			return strings.HasPrefix(incident.Cause.Object.Name, "bootstrap-token-")
		}), "the incidents are those after the repair")
	})
}

//go:build flux

package flux_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/report"
)

func TestReadyReleaseWhoseRepositoryIsGone(t *testing.T) {
	s := newSite(t, "cut-off", settings)
	s.install()
	point := func(url string) {
		s.Kubectl("patch", "helmrepository", "shelf", "--type=merge", "-p", fmt.Sprintf(`{"spec":{"url":%q}}`, url))
	}
	point(s.repository.URL + "/moved")
	s.Kubectl("wait", "helmrepository/shelf", "--for=condition=Ready=False", "--timeout="+patience.String())

	got := s.diagnoseAwaited()
	require.Equal(t, report.Degraded, got.Verdict, got.Summary)
	require.EqualValues(t, "UpdatesBlocked", got.RootCause)
	assert.Equal(t, "shelf", got.Findings[0].Cause.Object.Name)
	s.cure(got, byHand{"source's URL", func() { point(s.repository.URL) }})
}

func TestHookJobThatCannotBeReplaced(t *testing.T) {
	s := newSite(t, "kept-hook", settings, "templates/kept-hook.yaml")
	s.install()
	s.change(`values: {tag: "2"}`)
	s.awaitStalled()
	s.cure(s.blockedBy("ApplyRejected", "kiosk-migration", "HookLeftOver"))
}

func TestHealthCheckExpressionThatIsNeverTrue(t *testing.T) {
	const expression = "has(status.readyReplicas) && status.readyReplicas == 5"
	s := newSite(t, "expression", deployment)
	s.create(hasty, fmt.Sprintf("healthCheckExprs: [{apiVersion: apps/v1, kind: Deployment, current: %q}]", expression))
	s.awaitStalled()
	s.cure(s.blockedBy("WorkloadNotReady", "kiosk-web", expression),
		byHand{"correct healthCheckExprs", func() { s.change("healthCheckExprs: null") }})
}

func TestMissingStorageNamespace(t *testing.T) {
	s := newSite(t, "no-storage", settings)
	s.create("storageNamespace: strongroom")
	s.awaitFailure("InstallFailed")
	s.cure(s.blockedBy("ApplyRejected", "strongroom", "storageNamespace"))
}

func TestPostRendererThatFails(t *testing.T) {
	s := newSite(t, "post-renderer", settings)
	s.create(`postRenderers: [{kustomize: {patches: [{target: {kind: ConfigMap}, patch: '[{"op":"remove","path":"/data/closes"}]'}]}}]`)
	s.awaitFailure("InstallFailed")
	s.cure(s.blockedBy("RenderFailed", "post render"), byHand{"spec.postRenderers", func() { s.change("postRenderers: null") }})
}

func TestVariableThatWasNeverSubstituted(t *testing.T) {
	s := newSite(t, "variable", "templates/zone.yaml")
	s.create(`values: {zone: "${ZONE}"}`)
	s.awaitStalled()
	s.cure(s.blockedBy("ApplyRejected", "${VARIABLE}"), byHand{"spec.postBuild", func() { s.change("values: {zone: north}") }})
}

const closingPolicy = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: closed}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
  validations: [{expression: "!object.metadata.name.startsWith('kiosk')"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: closed}
spec: {policyName: closed, validationActions: [Deny]}
`

func TestPolicyWhoseBindingHasGone(t *testing.T) {
	s := newSite(t, "unbound", settings)
	// The API server takes a moment to heed a policy, and to forget it.
	awaitAdmission := func(admits bool) {
		probe := &unstructured.Unstructured{}
		probe.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ConfigMap"))
		probe.SetName("kiosk-probe")
		configMaps := shared.Management.Dynamic.Resource(corev1.SchemeGroupVersion.WithResource("configmaps")).Namespace(s.Namespace)
		s.eventually(func(c *assert.CollectT) {
			_, err := configMaps.Create(t.Context(), probe, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
			assert.Equal(c, admits, err == nil, err)
		})
	}
	s.Apply(fmt.Sprintf(closingPolicy, s.Namespace))
	awaitAdmission(false)
	s.create()
	s.awaitStalled()
	s.blockedBy("ApplyRejected", "denied request")

	s.Kubectl("delete", "validatingadmissionpolicybinding", "closed")
	awaitAdmission(true)
	s.cure(s.blockedBy("RetriesExhausted", "closed is gone"))
}

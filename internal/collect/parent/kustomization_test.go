package parent

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/source"
)

// failing has fields that no diagnosis reads, since all of them must decode.
const failing = `
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {namespace: flux-system, name: apps, uid: u1, generation: 2, creationTimestamp: "2026-01-01T00:00:00Z"}
spec:
  interval: 10m0s
  retryInterval: 1m
  path: ./apps
  prune: true
  force: false
  sourceRef: {kind: GitRepository, name: platform}
  decryption: {provider: sops, secretRef: {name: age}}
  healthChecks: [{apiVersion: apps/v1, kind: Deployment, name: web, namespace: shop}]
  images: [{name: web, newTag: "1.2"}]
  patches: [{patch: "[]", target: {kind: Deployment}}]
  postBuild: {substitute: {region: east}, substituteFrom: [{kind: ConfigMap, name: vars, optional: true}]}
status:
  observedGeneration: 2
  lastAppliedRevision: main@sha1:aaa
  lastAttemptedRevision: main@sha1:bbb
  inventory: {entries: [{id: shop_web_apps_Deployment, v: v1}]}
  conditions:
  - {type: Ready, status: "False", reason: BuildFailed, message: no such file, lastTransitionTime: "2026-01-03T00:00:00Z"}
  history:
  - digest: sha256:b
    firstReconciled: "2026-01-02T12:00:00Z"
    lastReconciled: "2026-01-03T00:00:00Z"
    lastReconciledDuration: 1.204s
    lastReconciledStatus: BuildFailed
    totalReconciliations: 70
    metadata: {revision: "main@sha1:bbb"}
  - digest: sha256:a
    firstReconciled: "2026-01-01T00:00:00Z"
    lastReconciled: "2026-01-02T11:50:00Z"
    lastReconciledDuration: 850ms
    lastReconciledStatus: ReconciliationSucceeded
    totalReconciliations: 200
    metadata: {revision: "main@sha1:aaa"}
`

func TestAKustomizationIsReadWithAllItsFields(t *testing.T) {
	raw, err := yaml.YAMLToJSON([]byte(failing))
	require.NoError(t, err)
	p, err := Decoder(source.Kustomization)(raw)
	require.NoError(t, err)

	assert.Equal(t, "BuildFailed", p.Ready.Reason)
	assert.Equal(t, "GitRepository flux-system/platform", p.source.Full())
	assert.Equal(t, 9*time.Minute+30*time.Second, p.Timeout, "the interval, less Flux's margin")
	assert.Equal(t, time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC), p.failingSince().UTC())
}

//go:build flux

package flux_test

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab"
)

func TestImmutableJob(t *testing.T) {
	s := newSite(t, "immutable", seedJob)
	s.install()
	s.change(`values: {tag: "2"}`)
	s.awaitStalled()
	s.cure(s.blockedBy("ImmutableField", "kiosk-seed"))
}

func TestMissingTargetNamespace(t *testing.T) {
	s := newSite(t, "homeless", deployment)
	s.create("targetNamespace: forecourt")
	s.awaitStalled()
	s.cure(s.blockedBy("ApplyRejected", "forecourt", "targetNamespace"))
}

func TestOutdatedCRD(t *testing.T) {
	s := newSite(t, "old-crd", oldShutterCRD, shutter)
	s.publish("2.0.0", newShutterCRD, shutter)
	s.install()
	s.change("chart: {spec: {version: 2.0.0}}", "values: {shutterVersion: v2}")
	s.awaitFailure("UpgradeFailed")
	s.cure(s.blockedBy("ApplyRejected", "Shutter"))
}

func TestObjectThatHelmDoesNotOwn(t *testing.T) {
	s := newSite(t, "not-ours", settings)
	s.Kubectl("create", "configmap", "kiosk-settings")
	s.create("install: {disableTakeOwnership: true}")
	s.awaitFailure("InstallFailed")
	s.cure(s.blockedBy("ApplyRejected", "kiosk-settings", "disableTakeOwnership"))
}

const webhook = `
apiVersion: v1
kind: Service
metadata: {name: doorman}
spec: {selector: {app: doorman}, ports: [{port: 443}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: doorman}
spec:
  selector: {matchLabels: {app: doorman}}
  template:
    metadata: {labels: {app: doorman}}
    spec: {containers: [{name: doorman, image: "example.org/doorman:` + unpushed + `"}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: doorman}
webhooks:
- name: doorman.example.org
  admissionReviewVersions: [v1]
  sideEffects: None
  timeoutSeconds: 30
  clientConfig: {service: {namespace: %[1]s, name: doorman}, caBundle: %[2]s}
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
  rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
`

func TestWebhookThatIsBack(t *testing.T) {
	s := newSite(t, "guarded", settings)
	awaitAdmission := func(admits bool) {
		s.eventually(func(t *assert.CollectT) {
			_, err := shared.Management.Client.CoreV1().ConfigMaps(s.Namespace).Create(s.t.Context(),
				&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "probe"}}, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
			assert.Equal(t, admits, err == nil, err)
		})
	}
	s.Apply(fmt.Sprintf(webhook, s.Namespace, base64.StdEncoding.EncodeToString(shared.Management.CAPEM())))
	awaitAdmission(false)
	s.create()
	s.awaitStalled()
	s.blockedBy("ApplyRejected", "doorman")

	s.pushImage()
	s.Kubectl("rollout", "status", "deployment/doorman", "--timeout="+patience.String())
	s.serveWebhook("doorman")
	awaitAdmission(true)
	s.cure(s.blockedBy("RetriesExhausted"))
}

// serveWebhook gives a Service its endpoint. That goes straight into etcd, since the API refuses a loopback address.
func (s *site) serveWebhook(service string) {
	port, stop, err := shared.Management.ServeWebhook(service + "." + s.Namespace + ".svc")
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = stop() })
	require.NoError(s.t, shared.Management.Load([]*unstructured.Unstructured{lab.Unstructured(&discoveryv1.EndpointSlice{
		ObjectMeta:  metav1.ObjectMeta{Namespace: s.Namespace, Name: service, Labels: map[string]string{discoveryv1.LabelServiceName: service}},
		AddressType: discoveryv1.AddressTypeIPv4,
		Ports:       []discoveryv1.EndpointPort{{Name: new(""), Port: &port}},
		Endpoints:   []discoveryv1.Endpoint{{Addresses: []string{"127.0.0.1"}, Conditions: discoveryv1.EndpointConditions{Ready: new(true)}}},
	})}))
}

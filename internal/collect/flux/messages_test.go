package flux

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/facts"
)

const preamble = "Helm upgrade failed for release shop/web with chart web@1.0.0: "

func TestClassify(t *testing.T) {
	for message, want := range map[string]facts.FailureKind{
		"timeout waiting for: [Deployment/shop/web status: 'InProgress']":         facts.FailedWaiting,
		"failed early due to stalled resources: [Job/shop/seed status: 'Failed']": facts.FailedWaiting,
		"context deadline exceeded": facts.FailedWaiting,
		"client rate limiter Wait returned an error: context deadline exceeded":                       facts.FailedWaiting,
		`Internal error occurred: failed calling webhook "a.example.org": context deadline exceeded`:  facts.FailedApplying,
		`Get "https://192.0.2.1/version": context deadline exceeded`:                                  facts.FailedOtherwise,
		"pre-upgrade hooks failed: timeout waiting for: [Job/shop/seed status: 'InProgress']":         facts.FailedInPreHook,
		"failed post-install: job seed failed: BackoffLimitExceeded":                                  facts.FailedInPostHook,
		"execution error at (web/templates/a.yaml:3:4): this tier is forbidden":                       facts.FailedRendering,
		"web/templates/a.yaml:5:12\n  executing \"web/templates/a.yaml\" at <.Values.a.b>":            facts.FailedRendering,
		"values don't meet the specifications of the schema(s) in the following chart(s)":             facts.FailedRendering,
		`Deployment.apps "web" is invalid: spec.template: Required value`:                             facts.FailedApplying,
		`Deployment.apps "web" is invalid: spec.selector: Invalid value: {"a":1}: field is immutable`: facts.FailedOnImmutableField,
		`services "web" is forbidden: exceeded quota: count`:                                          facts.FailedApplying,
		`"web" has no deployed releases`:                                                              facts.FailedInStorage,
		"etcdserver: request timed out":                                                               facts.FailedOtherwise,
	} {
		assert.Equal(t, want, classify("UpgradeFailed", preamble+message).Kind, message)
	}
}

func TestClassifyNamesTheObjectsOfAWait(t *testing.T) {
	failure := classify("UpgradeFailed", preamble+"timeout waiting for: [Job/shop/seed status: 'Unknown': boom, ClusterIssuer/acme.v2 status: 'InProgress']")
	assert.Equal(t, []facts.Ref{{Kind: "Job", Namespace: "shop", Name: "seed"}, {Kind: "ClusterIssuer", Name: "acme.v2"}}, failure.Named)
}

func TestClassifyDropsTheValueThatTheAPIServerEchoes(t *testing.T) {
	for _, echoed := range []string{
		`{"env":[{"name":"PASSWORD","value":"letmein"}]}`,
		`core.PodTemplateSpec{Env:[]core.EnvVar{core.EnvVar{Name:"PASSWORD", Value:"letmein"}}}`,
		`{"command":["if [ -f x ]: then {a}: b"],"env":[{"value":"letmein"}]}`,
		`"` + strings.Repeat("letmein", 10) + `"`,
	} {
		failure := classify("UpgradeFailed", preamble+`Job.batch "seed" is invalid: spec.template: Invalid value: `+echoed+": field is immutable\n\nLast Helm logs:\nletmein")
		assert.Equal(t, `Job.batch "seed" is invalid: spec.template: Invalid value: {…}: field is immutable`, failure.Message)
	}
}

func TestOnlyACustomKindIsBlamedOnACRD(t *testing.T) {
	for message, want := range map[string]facts.RefusalKind{
		`Ingress.networking.k8s.io "web" is invalid: spec.rules[0].pathType: Required value`:                                             facts.RefusedOtherwise,
		`HTTPRoute.gateway.networking.k8s.io "web" is invalid: spec.rules[0].name: Required value`:                                       facts.AgainstSchema,
		`failed to create typed patch object (a/b; storage.k8s.io/v1, Kind=StorageClass): .x: field not declared in schema`:              facts.RefusedOtherwise,
		`failed to create typed patch object (a/b; autoscaling.k8s.io/v1, Kind=VerticalPodAutoscaler): .x: field not declared in schema`: facts.OutdatedCRD,
		`Service in version "v1" cannot be handled as a Service: strict decoding error: unknown field "spec.x"`:                          facts.RefusedOtherwise,
		`Gear in version "v1" cannot be handled as a Gear: strict decoding error: unknown field "spec.x"`:                                facts.OutdatedCRD,
	} {
		assert.Equal(t, want, classify("UpgradeFailed", preamble+message).Refusal.Kind, message)
	}
}

func TestADenialMayQuoteAnyOtherFault(t *testing.T) {
	failure := classify("UpgradeFailed", preamble+`admission webhook "a.example.org" denied the request: image check: 401 Unauthorized, connection refused`)
	assert.Equal(t, facts.DeniedByPolicy, failure.Fault)
	assert.Equal(t, facts.FailedApplying, failure.Kind)
}

func TestUndeclaredFields(t *testing.T) {
	want := [][]string{{"spec", "teeth", "size"}, {"spec", "oil"}}
	for _, message := range []string{
		"(a/b; example.org/v1, Kind=Gear): errors:\n  .spec.teeth[name=\"a.b\"].size: field not declared in schema\n  .spec.oil: field not declared in schema",
		`[ValidationError(Gear.spec.teeth[0]): unknown field "size" in org.example.v1.Gear, ValidationError(Gear.spec): unknown field "oil" in org.example.v1.Gear]`,
		`strict decoding error: unknown field "spec.teeth[0].size", unknown field "spec.oil"`,
	} {
		assert.Equal(t, want, undeclaredFields(message), message)
	}
}

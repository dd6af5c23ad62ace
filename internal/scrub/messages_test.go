package scrub_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/scrub"
)

func TestEchoedInputIsDroppedWithoutKnowingIt(t *testing.T) {
	for message, want := range map[string]string{
		`yaml: invalid map key: map[interface {}]interface {}{"otter":interface {}(nil)}`:                  `yaml: invalid map key: {…}`,
		`with key 'password': key "otter" has no value`:                                                    `with key 'password': key {…} has no value`,
		`yaml: unknown anchor 'ot'ter' referenced`:                                                         `yaml: unknown anchor '{…}' referenced`,
		`.spec.containers[name="a"].envFrom: expected list, got &{map[x:[map[value:ot]}ter]]]}. Fix it.`:   `.spec.containers[name="a"].envFrom: expected list, got {…}. Fix it.`,
		`.data.a: expected string, got &value.valueUnstructured{Value:[]interface {}{"otter"}} .data.b: x`: `.data.a: expected string, got {…} .data.b: x`,
		`.data.a: expected string, got &{map[a:[otter] b:cut sho`:                                          `.data.a: expected string, got {…}`,
		`cannot overwrite table with non table for db (map[login:otter]) in containers[0]`:                 `cannot overwrite table with non table for db ({…}) in containers[0]`,
		"line 2: cannot unmarshal !!str `otter...` into int":                                               "line 2: cannot unmarshal !!str `{…}` into int",
		`at <.Values.hosts>: range can't iterate over otter`:                                               `at <.Values.hosts>: range can't iterate over {…}`,
		`error calling atoi: strconv.Atoi: parsing "ot\"ter": invalid syntax`:                              `error calling atoi: strconv.Atoi: parsing {…}: invalid syntax`,
		`- at '/db/login': 'otter' does not match pattern '^[0-9]+$'`:                                      `- at '/db/login': {…} does not match pattern '^[0-9]+$'`,
		`metadata.labels: Invalid value: "ot: ter": a valid label must be`:                                 `metadata.labels: Invalid value: {…}: a valid label must be`,
		`fetch https://otter@example.org/c/app-1.0.0.tgz : 403`:                                            `fetch https://[redacted]@example.org/c/app-1.0.0.tgz : 403`,
		`fetch https://me:ot/t@er@example.org/c : 403`:                                                     `fetch https://[redacted]@example.org/c : 403`,
		`fetch https://example.org/QwxRtzPLkmVbnHjd/c/index.yaml?k=a81f0c77d2 : 403`:                       `fetch https://example.org/[redacted]/c/index.yaml?k=[redacted] : 403`,
		`cannot connect with host=db password=otter sslmode=require`:                                       `cannot connect with host=db password=[redacted] sslmode=require`,
	} {
		var scrubber scrub.Scrubber
		assert.Equal(t, want, scrubber.Text(message))
		assert.Equal(t, want, scrubber.Text(want), "a second pass")
	}
}

func TestWhatADiagnosisIsMadeOfStays(t *testing.T) {
	var scrubber scrub.Scrubber
	scrubber.AddValues([]byte(`{"password":"postgres","tlsSecret":"ledger-credentials","auth":{"token":"ledger-db-7f9c8d6b5a"},
		"image":{"tag":"RELEASE.2024-01-01T10-00Z"},"service":{"kind":"LoadBalancer"},"memory":"1024Mi"}`))
	scrubber.Keep("ledger-db-7f9c8d6b5a")
	for _, message := range []string{
		`Pod ledger-db-7f9c8d6b5a needs 1024Mi, a LoadBalancer and minio:RELEASE.2024-01-01T10-00Z`,
		`secret "ledger-credentials" not found`,
		`Pod postgres-0 runs postgres:16 and sets spec.postgres.size`,
		`requests: Invalid value: "500Mi": must be less than or equal to memory limit of 200Mi`,
		`pull oci://registry.example.org:5000/team/app@sha256:4f9511047afd8975c2bf: not found`,
		`GET http://source-controller.flux-system.svc/helmchart/apps/flows-1.0.0+f948ee4b07ff.tgz: refused`,
		`Get "https://example.org/apis/cluster.x-k8s.io/v1alpha1/namespaces/tenant-blue/machines?timeout=10s": EOF`,
		`wrong type for value; expected string; got map[string]interface {}`,
	} {
		assert.Equal(t, message, scrubber.Text(message))
	}
	assert.Equal(t, "the password [redacted] is too weak", scrubber.Text("the password postgres is too weak"))
}

func TestAValueIsMaskedInEverySpellingAndInPart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	const marks = `"\<>&/?#%+ :@é'`
	for range 300 {
		head, tail := fmt.Sprintf("K%dq%dZ", 100+random.IntN(900), random.IntN(99)), "wombat"
		secret := head + string([]rune(marks)[random.IntN(len([]rune(marks)))]) + tail
		document, err := json.Marshal(map[string][]map[string]string{"env": {{"name": "DB_PASSWORD", "value": secret}}})
		require.NoError(t, err)
		asJSON, err := json.Marshal(secret)
		require.NoError(t, err)
		var scrubber scrub.Scrubber
		scrubber.AddValues(document)
		for _, spelling := range []string{secret, strconv.Quote(secret), string(asJSON), url.QueryEscape(secret), url.PathEscape(secret), head} {
			assert.Regexp(t, `^denied: "?\[redacted\]"? is weak$`, scrubber.Text("denied: "+spelling+" is weak"), secret)
		}
	}
}

func TestAJoinedScrubberTeachesTheOthersNothing(t *testing.T) {
	var run scrub.Scrubber
	entry := scrub.Joining(&run)
	run.Add("first-secret")
	entry.Add("second-secret")
	assert.Equal(t, "[redacted] [redacted]", entry.Text("first-secret second-secret"))
	assert.Equal(t, "[redacted] second-secret", run.Text("first-secret second-secret"))
}

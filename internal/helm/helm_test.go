package helm_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/helm"
)

const (
	canary      = "canary-51d0e7aa"
	helm4Record = `{"name":"app","version":3,"info":{"status":"failed","last_deployed":"2026-03-01T10:00:00.5Z"},"config":{"password":"` + canary + `"},
		"hooks":[{"name":"seed","kind":"Job","events":["post-install"],"last_run":{"phase":""}}]}`
	helm3Record = `{"name":"app","version":3,"info":{"status":"failed","last_deployed":"2026-03-01T11:00:00+01:00","deleted":""},
		"hooks":[{"name":"seed","kind":"Job","events":["post-install"],"last_run":{"started_at":"","completed_at":"","phase":""}}]}`
	manifest = `---
# Source: app/templates/empty.yaml
---
apiVersion: batch/v1
kind: Job
metadata: {name: first, name: seed, namespace: jobs}
spec:
  template:
    spec:
      containers:
      - command: [sh, -c, "make-secret db"]
        env: [{name: ID, valueFrom: {secretKeyRef: {name: tokens, key: id}}}]
--- # a list
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Secret, metadata: {name: db}, data: {a: c2VjcmV0}, stringData: {b: plain}}
`
)

func store(content []byte, packed bool) []byte {
	if packed {
		var buffer bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&buffer, gzip.BestSpeed)
		_, _ = writer.Write(content)
		_ = writer.Close()
		content = buffer.Bytes()
	}
	return base64.StdEncoding.AppendEncode(nil, content)
}

func TestDecodeReadsBothHelmVersionsPackedOrNot(t *testing.T) {
	for content, byHelm3 := range map[string]bool{helm4Record: false, helm3Record: true} {
		for _, packed := range []bool{true, false} {
			record, err := helm.Decode(store([]byte(content), packed))
			require.NoError(t, err)
			assert.Equal(t, byHelm3, record.ByHelm3())
			assert.Equal(t, 10, record.Info.LastDeployed.At.UTC().Hour())
			require.Len(t, record.Hooks, 1)
			assert.True(t, record.Hooks[0].LastRun.StartedAt.At.IsZero())
		}
	}
}

func TestDecodeNamesWhatIsWrongAndQuotesNothing(t *testing.T) {
	whole := store([]byte(helm4Record), true)
	for want, stored := range map[string][]byte{
		"is empty":         nil,
		"not base64":       []byte(canary + "!"),
		"unexpected EOF":   whole[:40],
		"not a valid JSON": store([]byte(canary), true),
		"field /version":   store([]byte(`{"version":"`+canary+`"}`), true),
		"no status":        store([]byte(`{}`), true),
		"limit of 64 MiB":  store(make([]byte, helm.MaxRecordSize+1), true),
	} {
		_, err := helm.Decode(stored)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), canary)
	}
}

func TestParseManifest(t *testing.T) {
	for _, text := range []string{manifest, strings.ReplaceAll(manifest, "\n", "\r\n")} {
		objects, err := helm.ParseManifest(text)
		require.NoError(t, err)
		assert.Equal(t, []helm.Object{
			{Group: "batch", Version: "v1", Kind: "Job", Namespace: "jobs", Name: "seed", SecretKeys: []string{"id"}, Script: "sh -c make-secret db "},
			{Version: "v1", Kind: "Secret", Name: "db", SecretValues: []string{"secret", "plain"}},
		}, objects)
	}
	_, err := helm.ParseManifest("kind: A\n---\nkind: [" + canary)
	require.EqualError(t, err, "corrupt Helm record: document 2 of its manifest is not a Kubernetes object")
}

func TestShortenName(t *testing.T) {
	assert.Equal(t, strings.Repeat("a", 53), helm.ShortenName(strings.Repeat("a", 53)))
	assert.Equal(t, strings.Repeat("a", 40)+"-a3f01b693925", helm.ShortenName(strings.Repeat("a", 54)))
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(helm4Record), true)
	f.Add([]byte(helm3Record), false)
	f.Add([]byte("\x1f\x8b\x08\x00"), false)
	f.Add([]byte(`{"info":{"status":"x","last_deployed":null},"hooks":[null]}`), true)
	f.Fuzz(func(t *testing.T, content []byte, packed bool) {
		record, err := helm.Decode(store(content, packed))
		if err != nil {
			require.Contains(t, err.Error(), "Helm record")
			require.NotContains(t, err.Error(), canary)
			return
		}
		require.NotEmpty(t, record.Info.Status)
	})
}

func FuzzParseManifest(f *testing.F) {
	f.Add(manifest)
	f.Add("a: &a [*a]\nkind: Job\nmetadata: {name: x}\nspec: *a")
	f.Add("&l {kind: List, items: [*l, {kind: List, items: []}]}")
	f.Add("kind: Secret\nmetadata: {<<: {name: x}}\ndata: {a: [1]}")
	f.Fuzz(func(t *testing.T, text string) {
		objects, err := helm.ParseManifest(text)
		if err != nil {
			require.Regexp(t, `^corrupt Helm record: document \d+ of its manifest is not a Kubernetes object$`, err.Error())
		}
		for _, object := range objects {
			require.NotEmpty(t, object.Kind)
			require.NotEmpty(t, object.Name)
		}
	})
}

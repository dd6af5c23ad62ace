package saved_test

import (
	"encoding/binary"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		list(releaseYAML, secretYAML),
		warning + list() + secretYAML + eventYAML,
		prettyJSON(f, list(secretYAML)) + bom + compactJSON(f, eventYAML),
		asUTF16(binary.LittleEndian, bom+crlf(secretYAML)),
		"---\n{\n  apiVersion: v1, kind: PodList,\n  items: [{metadata: {name: a, namespace: b}}],\n}\n",
		manifest(source.Secret, "ns", "a", "  labels: &l {a: b}", "stringData: {<<: *l, c: !!binary aGk=}", "status: [1e+06, 0644, ~]"),
		table, described, forbidden, "[" + compactJSON(f, secretYAML) + "]",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		store, err := parse(saved.Management, string(content))
		if err != nil {
			requireSafe(t, err)
			require.Regexp(t, `^"?in.yaml.*: [ -~]{1,250}$`, err.Error())
			return
		}
		// What comes out is valid, and reads back as itself.
		objects := contents(t, store)
		require.True(t, json.Valid([]byte(objects)))
		again := mustParse(t, saved.Management, `{"apiVersion":"v1","kind":"List","items":`+objects+`}`)
		require.Equal(t, objects, contents(t, again))
	})
}

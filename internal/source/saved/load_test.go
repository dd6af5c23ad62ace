package saved_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/source/saved"
)

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return folder
}

func TestLoadJoinsFilesFoldersAndStdin(t *testing.T) {
	folder := folderWith(t, map[string]string{
		"a/b/releases.md": list(releaseYAML),
		".swap":           table,
		".git/HEAD":       table,
	})
	hidden := filepath.Join(folderWith(t, map[string]string{".secrets": secretYAML}), ".secrets")
	store, err := saved.Load(saved.Management, []string{folder, "-", hidden, folder}, strings.NewReader(eventYAML))
	require.NoError(t, err)
	assert.JSONEq(t, contents(t, mustParse(t, saved.Management, list(releaseYAML, secretYAML, eventYAML))), contents(t, store))
	assert.Empty(t, store.Skipped())
}

func TestFolderSkipsWhatIsClearlySomethingElse(t *testing.T) {
	for name, content := range map[string]string{
		"notes.txt":   "# Incident\n\nSaved at noon.\n",
		"steps.md":    "Apply this:\n\n```yaml\n" + secretYAML + "```\n",
		"README":      "# Notes\n",
		"fault.json":  `{"fault": "none", "kind": "drill"}`,
		"array.json":  `[1, 2]`,
		"values.yaml": "replicas: 2\nimage:\n  tag: v1\n",
		"save.sh":     "#!/bin/sh\nkubectl get pods -o yaml\n",
		"screen.png":  "\x89PNG\r\n\x1a\n\x00\x00",
	} {
		t.Run(name, func(t *testing.T) {
			folder := folderWith(t, map[string]string{name: content, "releases": releaseYAML})
			store, err := saved.Load(saved.Management, []string{folder}, nil)
			require.NoError(t, err)
			assert.Equal(t, []string{filepath.Join(folder, name)}, store.Skipped())

			_, err = saved.Load(saved.Management, store.Skipped(), nil)
			assert.Error(t, err, "a file that is named is never skipped")
		})
	}
}

func TestFolderRefusesWhatMayHideObjects(t *testing.T) {
	cases := map[string]string{
		"empty":                   "",
		"only a comment":          "# secrets\n",
		"only a warning":          warning,
		"table":                   table,
		"describe":                described,
		"kubectl error":           forbidden,
		"error after a prompt":    "$ kubectl get secrets -o yaml\n" + forbidden,
		"objects after a prompt":  "$ kubectl get secrets -o yaml\n" + list(secretYAML),
		"objects in an array":     "[" + compactJSON(t, secretYAML) + "]",
		"objects in a code fence": "```\n" + list(secretYAML) + "```\n",
		"names":                   "secret/join\ndeployment.apps/web\n",
		"no apiVersion":           "kind: Pod\nmetadata: {name: a}\n",
		"gzip":                    gzipped,
		"binary":                  "\x01\x02\x03\x00",
	}
	for format, whole := range map[string]string{"YAML": list(secretYAML), "JSON": prettyJSON(t, list(secretYAML))} {
		for length := 1; length < 40; length++ {
			cases[format+" cut to "+whole[:length]] = whole[:length]
		}
	}
	for name, content := range cases {
		folder := folderWith(t, map[string]string{"other": content, "releases": releaseYAML})
		_, err := saved.Load(saved.Management, []string{folder}, nil)
		assert.ErrorContains(t, err, filepath.Join(folder, "other")+": line ", name)
	}
}

func TestLoadErrors(t *testing.T) {
	folder := folderWith(t, map[string]string{"README": "Nothing here.\n"})
	for want, paths := range map[string][]string{
		"no saved input":                nil,
		`"-" is given twice`:            {"-", folder, "-"},
		"holds no Kubernetes objects":   {folder},
		"missing.yaml: ":                {filepath.Join(folder, "missing.yaml")},
		`\x1b[2J\n": `:                  {filepath.Join(folder, "\x1b[2J\n")},
		"standard input: line 1: the f": {"-"},
	} {
		_, err := saved.Load(saved.Management, paths, strings.NewReader(""))
		requireSafe(t, err)
		assert.ErrorContains(t, err, want)
	}
}

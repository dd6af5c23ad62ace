package saved_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/source"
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
	store, err := load(saved.Management, []string{folder, "-", hidden, folder}, strings.NewReader(eventYAML))
	require.NoError(t, err)
	assert.JSONEq(t, contents(t, mustParse(t, saved.Management, list(releaseYAML, secretYAML, eventYAML))), contents(t, store))
	assert.Empty(t, store.Skipped)
}

func TestFolderSkipsWhatIsClearlySomethingElse(t *testing.T) {
	for name, content := range map[string]string{
		"notes.txt":          "# Incident\n\nSaved at noon.\n",
		"steps.md":           "Apply this:\n\n```yaml\n" + secretYAML + "```\n",
		"README":             "# Notes\n",
		"fault.json":         `{"fault": "none", "kind": "drill"}`,
		"array.json":         `[1, 2]`,
		"values.yaml":        "replicas: 2\nimage:\n  tag: v1\n",
		"save.sh":            "#!/bin/sh\nkubectl get pods -o yaml\n",
		"releases.txt":       table,
		"describe.txt":       described,
		"controller.log":     "{\"level\":\"info\",\"apiVersion\":\"v1\"}\n",
		"empty.log":          "",
		"kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: [a.yaml]\n",
		"report.json":        `{"apiVersion": "cozy-diagnose/v1", "kind": "Report", "releases": []}`,
		"older.tar.gz":       gzipped,
		"screen.png":         "\x89PNG\r\n\x1a\n\x00\x00",
	} {
		t.Run(name, func(t *testing.T) {
			folder := folderWith(t, map[string]string{name: content, "releases": releaseYAML})
			store, err := load(saved.Management, []string{folder}, nil)
			require.NoError(t, err)
			assert.Equal(t, []string{filepath.Join(folder, name)}, store.Skipped)
			assert.NoError(t, store.List(t.Context(), source.Query{Kind: source.Job}, ignore))

			_, err = load(saved.Management, store.Skipped, nil)
			assert.Error(t, err, "a file that is named is never skipped")
		})
	}
}

func TestFolderWithAFailedSaveIsPartial(t *testing.T) {
	for _, content := range []string{"", "# secrets\n", warning, table, described, forbidden, gzipped} {
		folder := folderWith(t, map[string]string{"secrets.yaml": content, "releases": releaseYAML})
		store, err := load(saved.Management, []string{folder}, nil)
		require.NoError(t, err)
		_, err = store.Get(t.Context(), source.Secret, "tenant-oak", "join")
		require.ErrorIs(t, err, source.ErrNotSaved)
		assert.ErrorContains(t, err, "secrets.yaml holds no objects")
	}
}

func TestFolderRefusesWhatMayHideObjects(t *testing.T) {
	cases := map[string]string{
		"objects after a prompt":      "$ kubectl get secrets -o yaml\n" + list(secretYAML),
		"objects after a table":       table + list(secretYAML),
		"objects before an error":     list(secretYAML) + forbidden,
		"objects in a code fence":     "```\n" + list(secretYAML) + "```\n",
		"objects in another encoding": asUTF16(binary.LittleEndian, list(secretYAML)),
		"no apiVersion":               "kind: Pod\nmetadata: {name: a}\n",
	}
	for format, whole := range map[string]string{"YAML": list(secretYAML), "JSON": prettyJSON(t, list(secretYAML))} {
		for length := 1; length < 40; length++ {
			cases[format+" cut to "+whole[:length]] = whole[:length]
		}
	}
	for name, content := range cases {
		folder := folderWith(t, map[string]string{"other": content, "releases": releaseYAML})
		_, err := load(saved.Management, []string{folder}, nil)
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
		_, err := load(saved.Management, paths, strings.NewReader(""))
		requireSafe(t, err)
		assert.ErrorContains(t, err, want)
	}
}

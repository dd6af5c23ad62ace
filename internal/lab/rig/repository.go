package rig

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

// Repository is a Helm repository on loopback.
type Repository struct {
	URL string

	t       testing.TB
	dir     string
	entries map[string][]chartVersion
}

type chartVersion struct {
	APIVersion string   `json:"apiVersion"`
	Name       string   `json:"name"`
	Version    string   `json:"version"`
	URLs       []string `json:"urls,omitempty"`
}

// NewRepository serves an empty repository until the test ends.
func NewRepository(t testing.TB) *Repository {
	dir := t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return &Repository{URL: server.URL, t: t, dir: dir, entries: map[string][]chartVersion{}}
}

// Publish adds a version of a chart that is made of the given files of testdata.
func (r *Repository) Publish(name, version string, files ...string) {
	r.t.Helper()
	entry := chartVersion{APIVersion: "v2", Name: name, Version: version}
	metadata, err := yaml.Marshal(entry)
	require.NoError(r.t, err)
	chart := fstest.MapFS{name + "/Chart.yaml": {Data: metadata}}
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join("testdata", file))
		require.NoError(r.t, err)
		chart[name+"/"+file] = &fstest.MapFile{Data: content}
	}
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	require.NoError(r.t, archive.AddFS(chart))
	require.NoError(r.t, archive.Close())
	require.NoError(r.t, zipped.Close())

	file := fmt.Sprintf("%s-%s.tgz", name, version)
	entry.URLs = []string{file}
	r.entries[name] = append(r.entries[name], entry)
	index, err := yaml.Marshal(map[string]any{"apiVersion": "v1", "entries": r.entries})
	require.NoError(r.t, err)
	require.NoError(r.t, os.WriteFile(filepath.Join(r.dir, file), packed.Bytes(), 0o600))
	require.NoError(r.t, os.WriteFile(filepath.Join(r.dir, "index.yaml"), index, 0o600))
}

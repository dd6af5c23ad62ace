//go:build flux

package flux_test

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
)

const chartName = "kiosk"

// repository is a Helm repository on loopback, with versions of one chart.
type repository struct {
	t        *testing.T
	url, dir string
	index    []byte
}

func newRepository(t *testing.T) *repository {
	dir := t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return &repository{t: t, url: server.URL, dir: dir, index: []byte("apiVersion: v1\nentries:\n  " + chartName + ":\n")}
}

// publish adds a version of the chart that is made of the given files of testdata.
func (r *repository) publish(version string, files ...string) {
	r.t.Helper()
	metadata := fmt.Sprintf("apiVersion: v2, name: %s, version: %s", chartName, version)
	chart := fstest.MapFS{chartName + "/Chart.yaml": {Data: []byte("{" + metadata + "}")}}
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join("testdata", file))
		require.NoError(r.t, err)
		chart[chartName+"/"+file] = &fstest.MapFile{Data: content}
	}
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	require.NoError(r.t, archive.AddFS(chart))
	require.NoError(r.t, archive.Close())
	require.NoError(r.t, zipped.Close())

	name := chartName + "-" + version + ".tgz"
	r.index = fmt.Appendf(r.index, "  - {%s, urls: [%s]}\n", metadata, name)
	require.NoError(r.t, os.WriteFile(filepath.Join(r.dir, name), packed.Bytes(), 0o600))
	require.NoError(r.t, os.WriteFile(filepath.Join(r.dir, "index.yaml"), r.index, 0o600))
}

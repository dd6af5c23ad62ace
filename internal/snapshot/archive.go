package snapshot

import (
	"archive/tar"
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/klauspost/compress/gzip"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source/saved"
)

// archive returns a gzipped tar of the index and of each cluster's objects, which are given by file name.
func (c *copier) archive(index saved.Index, clusters map[string]*clusterRecord) ([]byte, error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	files := tar.NewWriter(zipper)
	add := func(name string, content []byte) error {
		header := &tar.Header{Name: "snapshot/" + name, Mode: 0o600, Size: int64(len(content)), ModTime: index.CapturedAt}
		if err := files.WriteHeader(header); err != nil {
			return err
		}
		_, err := files.Write(content)
		return err
	}
	content, err := yaml.Marshal(index)
	err = cmp.Or(err, add("index.yaml", content))
	for _, name := range slices.Sorted(maps.Keys(clusters)) {
		err = cmp.Or(err, add(name, c.list(clusters[name].objects)))
	}
	err = cmp.Or(err, files.Close(), zipper.Close())
	return packed.Bytes(), err
}

// list writes a List as kubectl would, one object at a time, since a decoded List is many times its size.
// It uses the part of YAML that is JSON, which is several times as fast to write and to read.
func (c *copier) list(objects map[objectKey]recorded) []byte {
	keys := slices.SortedFunc(maps.Keys(objects), func(a, b objectKey) int {
		return slices.Compare([]string{a.namespace, a.kind, a.group, a.name}, []string{b.namespace, b.kind, b.group, b.name})
	})
	lines := [][]byte{[]byte(`{"apiVersion": "v1", "items": [`)}
	lines = append(lines, read.Map(keys, func(key objectKey) []byte {
		if key == keys[len(keys)-1] {
			return c.copyObject(key, objects[key])
		}
		return append(c.copyObject(key, objects[key]), ',')
	})...)
	return bytes.Join(append(lines, []byte(`], "kind": "List"}`), nil), []byte("\n"))
}

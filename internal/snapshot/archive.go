package snapshot

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"maps"
	"slices"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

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
		content, listErr := c.list(clusters[name].objects)
		err = cmp.Or(err, listErr, add(name, content))
	}
	err = cmp.Or(err, files.Close(), zipper.Close())
	return packed.Bytes(), err
}

// list writes a List as kubectl would, one object at a time, since a decoded List is many times its size.
func (c *copier) list(objects map[objectKey]recorded) ([]byte, error) {
	list := bytes.NewBufferString("apiVersion: v1\nitems:")
	if len(objects) == 0 {
		list.WriteString(" []")
	}
	list.WriteString("\n")
	for _, key := range slices.SortedFunc(maps.Keys(objects), func(a, b objectKey) int {
		return slices.Compare([]string{a.namespace, a.kind, a.group, a.name}, []string{b.namespace, b.kind, b.group, b.name})
	}) {
		copied, err := c.copyObject(key, objects[key])
		if err != nil {
			return nil, err
		}
		encoder := yamlv3.NewEncoder(list)
		encoder.SetIndent(2)
		encoder.CompactSeqIndent()
		if err := errors.Join(encoder.Encode([]any{copied}), encoder.Close()); err != nil {
			return nil, err
		}
	}
	list.WriteString("kind: List\n")
	return list.Bytes(), nil
}

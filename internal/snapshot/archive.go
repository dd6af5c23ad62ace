package snapshot

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/source/saved"
)

const folder = "snapshot/"

type archive struct {
	packed bytes.Buffer
	gzip   *gzip.Writer
	tar    *tar.Writer
	at     time.Time
}

func newArchive(at time.Time) *archive {
	a := &archive{at: at}
	a.gzip = gzip.NewWriter(&a.packed)
	a.tar = tar.NewWriter(a.gzip)
	return a
}

func (a *archive) add(name string, content []byte) error {
	if err := a.tar.WriteHeader(&tar.Header{Name: folder + name, Mode: 0o600, Size: int64(len(content)), ModTime: a.at}); err != nil {
		return err
	}
	_, err := a.tar.Write(content)
	return err
}

func (a *archive) addIndex(index saved.Index) error {
	content, err := json.Marshal(index)
	if err == nil {
		content, err = yaml.JSONToYAML(content)
	}
	if err != nil {
		return err
	}
	return a.add("index.yaml", content)
}

// addList lays the objects out as kubectl would. They are copied one at a time, since a decoded List is many times its size.
func (a *archive) addList(name string, c *copier, objects map[objectKey]recorded) error {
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
			return err
		}
		encoder := yamlv3.NewEncoder(list)
		encoder.SetIndent(2)
		encoder.CompactSeqIndent()
		if err := errors.Join(encoder.Encode([]any{copied}), encoder.Close()); err != nil {
			return err
		}
	}
	list.WriteString("kind: List\n")
	return a.add(name, list.Bytes())
}

func (a *archive) close() ([]byte, error) {
	err := errors.Join(a.tar.Close(), a.gzip.Close())
	return a.packed.Bytes(), err
}

package scenario

import (
	"bytes"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// List renders objects as kubectl get -o yaml does. It does not go through JSON, which would fail on control characters.
func List(items []*unstructured.Unstructured) []byte {
	contents := make([]map[string]any, len(items))
	for i, item := range items {
		contents[i] = item.Object
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	check(encoder.Encode(map[string]any{"apiVersion": "v1", "items": contents, "kind": "List", "metadata": map[string]string{"resourceVersion": ""}}))
	check(encoder.Close())
	return text.Bytes()
}

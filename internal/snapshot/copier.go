package snapshot

import (
	"cmp"
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// copier makes the safe copy of each object in one recording.
type copier struct {
	*quotes
	*placeholders
	// nameSuffixes are the names of the Clusters, pools and releases, and what follows each dash in them.
	nameSuffixes map[string]bool
	// notFound are the Secrets and ConfigMaps that could not be read. A hook's script or a custom resource may name
	// them.
	notFound map[string]bool
	// from is that of the object being copied.
	from origin
}

func newCopier(clusters []*clusterRecord, quoted *quotes) *copier {
	c := &copier{quotes: quoted, placeholders: newPlaceholders(), nameSuffixes: map[string]bool{}, notFound: map[string]bool{}}
	for _, cluster := range clusters {
		for key, object := range cluster.objects {
			if key.group == source.Cluster.Group || object.kind.Is(source.HelmRelease) {
				for rest, more := key.name, true; more; _, rest, more = strings.Cut(rest, "-") {
					c.nameSuffixes[rest] = true
				}
			}
		}
		for request, err := range cluster.reads {
			isInput := request.Kind == source.Secret.Name || request.Kind == source.ConfigMap.Name
			if err != nil && isInput && request.Name != "" {
				c.notFound[request.Name] = true
			}
		}
	}
	return c
}

// copyObject returns the safe copy as JSON. It takes the copier by value, so that objects can be copied side by side.
func (c copier) copyObject(key objectKey, object recorded) []byte {
	whole := map[string]any{}
	_ = source.Decode(object.json, &whole) // the recorder keeps only what it could decode
	// The items of a list may lack their type, or have that of a list of metadata.
	if apiVersion, _ := whole["apiVersion"].(string); apiVersion == "" || whole["kind"] != key.kind {
		whole["apiVersion"], whole["kind"] = path.Join(key.group, cmp.Or(object.kind.Version, "v1")), key.kind
	}
	switch {
	case object.metadataOnly:
		whole = map[string]any{
			"apiVersion": whole["apiVersion"], "kind": key.kind, "metadata": whole["metadata"],
			"data": stripped, "status": stripped,
		}
	case object.kind.Is(source.Secret):
		decodeData(whole)
	}
	c.from = originOf(key, object)
	copied, _ := c.copyValue(whole, rules{allowList()}.of(key.kind+"."+key.group+"/"+key.name), nil).(map[string]any)
	// A custom resource may name the Secret that it makes in any field.
	if spec, hasSpec := copied["spec"].(map[string]any); hasSpec && object.kind.Resource == "" {
		encoded, _ := json.Marshal(whole["spec"], source.Lenient) // it was decoded from JSON
		if mentions := c.notFoundAmong(strings.Split(string(encoded), `"`)); len(mentions) > 0 {
			spec["mentions"] = mentions
		}
	}
	encoded, _ := json.Marshal(copied, source.Lenient, json.Deterministic(true), jsontext.WithIndent("  "))
	return encoded
}

// notFoundAmong returns the words that are in notFound, sorted.
func (c *copier) notFoundAmong(words []string) []string {
	words = facts.Filter(words, func(word string) bool { return c.notFound[word] })
	slices.Sort(words)
	return slices.Compact(words)
}

// decodeData moves a Secret's data to its stringData.
func decodeData(secret map[string]any) {
	data, isMap := secret["data"].(map[string]any)
	if !isMap {
		return
	}
	for name, value := range data {
		encoded, _ := value.(string)
		decoded, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			secret["data"] = stripped
			return
		}
		data[name] = string(decoded)
	}
	secret["stringData"] = data
	delete(secret, "data")
}

package snapshot

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"cozy-diagnose/internal/source"
)

// copier makes the safe copy of each object in one recording.
type copier struct {
	scrub    func(string) string
	scrubbed map[string]string
	standIns *standIns
	// nameEndings are the names of the Clusters and pools, and what follows each dash in them.
	nameEndings map[string]bool
	// missed are the Secrets and ConfigMaps that were looked for and not found. A hook's script or a custom resource may name them.
	missed []string
}

// newCopier takes the run's own scrubbing, and adds to it the secrets that the run passed over.
func newCopier(tapes []*tape, scrubOfRun func(string) string) *copier {
	known := secretsIn(tapes)
	c := &copier{
		scrub:    func(text string) string { return known.Text(scrubOfRun(text)) },
		scrubbed: map[string]string{}, standIns: newStandIns(), nameEndings: map[string]bool{},
	}
	for _, t := range tapes {
		for key, object := range t.objects {
			if key.group == source.Cluster.Group || object.kind.Is(source.HelmRelease) {
				for rest, more := key.name, true; more; _, rest, more = strings.Cut(rest, "-") {
					c.nameEndings[rest] = true
				}
			}
		}
		for request, err := range t.reads {
			isInput := request.Kind == source.Secret.Name || request.Kind == source.ConfigMap.Name
			if err != nil && isInput && request.Name != "" {
				c.missed = append(c.missed, request.Name)
			}
		}
	}
	slices.Sort(c.missed)
	c.missed = slices.Compact(c.missed)
	return c
}

func (c *copier) copyObject(key objectKey, object heard) (any, error) {
	var whole map[string]any
	if json.Unmarshal(object.json, &whole) != nil {
		return nil, fmt.Errorf("%s %s is not valid JSON", key.kind, key.name)
	}
	// The items of a list may lack their type, or have that of a list of metadata.
	if apiVersion, _ := whole["apiVersion"].(string); apiVersion == "" || whole["kind"] != key.kind {
		whole["apiVersion"], whole["kind"] = strings.TrimPrefix(key.group+"/"+cmp.Or(object.kind.Version, "v1"), "/"), key.kind
	}
	switch {
	case object.metadataOnly:
		whole = map[string]any{"apiVersion": whole["apiVersion"], "kind": key.kind, "metadata": whole["metadata"], "data": stripped, "status": stripped}
	case object.kind.Is(source.Secret):
		decodeData(whole)
	}
	copied, _ := c.copyValue(whole, rules{allowList()}.of(key.kind+"."+key.group+"/"+key.name), nil).(map[string]any)
	// A custom resource may name the Secret that it makes in any field.
	if spec, hasSpec := copied["spec"].(map[string]any); hasSpec && object.kind.Resource == "" {
		if mentions := c.missedIn(whole["spec"]); len(mentions) > 0 {
			spec["mentions"] = mentions
		}
	}
	return copied, nil
}

func (c *copier) missedIn(spec any) []string {
	encoded, _ := json.Marshal(spec) // it was decoded from JSON
	return slices.DeleteFunc(slices.Clone(c.missed), func(name string) bool { return !bytes.Contains(encoded, []byte(`"`+name+`"`)) })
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

package helm

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

// Outline returns a record that Decode reads, as plain JSON, with no values and with only the names of its objects.
// Of a Job it keeps which Secret keys it reads, and which of the given names its script has.
func (r *Record) Outline(names []string) ([]byte, error) {
	outline := Record{Name: r.Name, Namespace: r.Namespace, Version: r.Version, Info: r.Info, Hooks: slices.Clone(r.Hooks)}
	var err error
	if outline.Manifest, err = outlineManifest(r.Manifest, names); err != nil {
		return nil, err
	}
	for i := range outline.Hooks {
		if outline.Hooks[i].Manifest, err = outlineManifest(r.Hooks[i].Manifest, names); err != nil {
			return nil, err
		}
	}
	return json.Marshal(outline, jsontext.WithIndent("  "), json.OmitZeroStructFields(true))
}

func outlineManifest(manifest string, names []string) (string, error) {
	objects, err := ParseManifest(manifest)
	if err != nil {
		return "", err
	}
	var documents []string
	for _, object := range objects {
		var outline struct {
			Header header  `yaml:",inline"`
			Job    jobBody `yaml:",inline"`
		}
		outline.Header.APIVersion, outline.Header.Kind = strings.TrimPrefix(object.Group+"/"+object.Version, "/"), object.Kind
		outline.Header.Metadata.Name, outline.Header.Metadata.Namespace = object.Name, object.Namespace
		kept := container{Args: slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(object.Script, name) })}
		for _, key := range object.SecretKeys {
			var fromSecret variable
			fromSecret.ValueFrom.SecretKeyRef.Key = key
			kept.Env = append(kept.Env, fromSecret)
		}
		if len(kept.Args)+len(kept.Env) > 0 {
			outline.Job.Spec.Template.Spec.Containers = []container{kept}
		}
		document, err := yaml.Marshal(outline)
		if err != nil {
			return "", err
		}
		documents = append(documents, string(document))
	}
	return strings.Join(documents, "---\n"), nil
}

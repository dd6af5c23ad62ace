package helm

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

// Outline returns a record that Decode reads, as plain JSON, with no values and with only the names of its objects.
// Of a Job it keeps which Secret keys it reads, and what namesIn picks from its script.
func (r *Record) Outline(namesIn func(script string) []string) ([]byte, error) {
	outline := Record{Name: r.Name, Namespace: r.Namespace, Version: r.Version, Info: r.Info, Hooks: slices.Clone(r.Hooks)}
	var err error
	if outline.Manifest, err = outlineManifest(r.Manifest, namesIn); err != nil {
		return nil, err
	}
	for i := range outline.Hooks {
		if outline.Hooks[i].Manifest, err = outlineManifest(r.Hooks[i].Manifest, namesIn); err != nil {
			return nil, err
		}
	}
	return json.Marshal(outline, jsontext.WithIndent("  "), json.OmitZeroStructFields(true))
}

func outlineManifest(manifest string, namesIn func(script string) []string) (string, error) {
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
		kept := container{Args: namesIn(object.Script)}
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

package helm

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Object is one document of a manifest.
type Object struct {
	Group, Version, Kind, Namespace, Name string
	// SecretKeys are the Secret keys that a Job reads into its environment.
	SecretKeys []string
	// Script is the commands, arguments and literal environment of a Job.
	Script string
	// SecretValues are the values of a Secret, as the manifest spells them.
	SecretValues []string
}

type header struct {
	APIVersion string `yaml:"apiVersion"`
	Kind       string `yaml:"kind"`
	Metadata   struct {
		Name      string `yaml:"name"`
		Namespace string `yaml:"namespace,omitempty"`
	} `yaml:"metadata"`
	Items yaml.Node `yaml:"items,omitempty"`
}

type container struct {
	Command []string   `yaml:"command,omitempty"`
	Args    []string   `yaml:"args,omitempty"`
	Env     []variable `yaml:"env,omitempty"`
}

type variable struct {
	Value     string `yaml:"value,omitempty"`
	ValueFrom struct {
		SecretKeyRef struct {
			Key string `yaml:"key"`
		} `yaml:"secretKeyRef"`
	} `yaml:"valueFrom"`
}

type jobBody struct {
	Spec struct {
		Template struct {
			Spec struct {
				Containers []container `yaml:"containers"`
			} `yaml:"spec"`
		} `yaml:"template"`
	} `yaml:"spec,omitempty"`
}

type secretBody struct {
	Data       map[string]string `yaml:"data"`
	StringData map[string]string `yaml:"stringData"`
}

var separator = regexp.MustCompile(`^---(?:[ \t]+(?:#.*)?)?\r?\n?$`)

// documentsOf splits a manifest at its separators. It goes by lines, which is much faster than one regexp.
func documentsOf(manifest string) (documents []string) {
	start, end := 0, 0
	for line := range strings.Lines(manifest) {
		if strings.HasPrefix(line, "---") && separator.MatchString(line) {
			documents, start = append(documents, manifest[start:end]), end+len(line)
		}
		end += len(line)
	}
	return append(documents, manifest[start:])
}

// ParseManifest lists the objects of a manifest. Its errors quote nothing from it.
func ParseManifest(manifest string) ([]Object, error) {
	var objects []Object
	for i, document := range documentsOf(manifest) {
		var root yaml.Node
		err := yaml.Unmarshal([]byte(document), &root)
		if err == nil && len(root.Content) > 0 {
			objects, err = appendObjects(objects, root.Content[0])
		}
		if err != nil {
			return nil, fmt.Errorf("corrupt Helm record: document %d of its manifest is not a Kubernetes object", i+1)
		}
	}
	return objects, nil
}

func appendObjects(objects []Object, node *yaml.Node) ([]Object, error) {
	dropRepeatedKeys(node)
	var head header
	if err := node.Decode(&head); err != nil {
		return nil, err
	}
	if strings.HasSuffix(head.Kind, "List") && head.Items.Kind == yaml.SequenceNode {
		for _, item := range head.Items.Content {
			if item.Kind != yaml.MappingNode {
				continue
			}
			var err error
			if objects, err = appendObjects(objects, item); err != nil {
				return nil, err
			}
		}
		return objects, nil
	}
	if head.Kind == "" || head.Metadata.Name == "" {
		return objects, nil
	}
	object := Object{Kind: head.Kind, Namespace: head.Metadata.Namespace, Name: head.Metadata.Name, Version: head.APIVersion}
	if group, version, grouped := strings.Cut(head.APIVersion, "/"); grouped {
		object.Group, object.Version = group, version
	}
	switch head.Kind {
	case "Job":
		object.readJob(node)
	case "Secret":
		object.readSecret(node)
	}
	return append(objects, object), nil
}

// dropRepeatedKeys lets the last of a repeated key win, as it does for Helm. The decoder would refuse the document.
func dropRepeatedKeys(node *yaml.Node) {
	if node.Kind == yaml.MappingNode {
		position := make(map[string]int, len(node.Content)/2)
		kept := node.Content[:0]
		for i := 0; i+1 < len(node.Content); i += 2 {
			key, value := node.Content[i], node.Content[i+1]
			if at, repeated := position[key.Value]; repeated {
				kept[at+1] = value
				continue
			}
			position[key.Value] = len(kept)
			kept = append(kept, key, value)
		}
		node.Content = kept
	}
	for _, child := range node.Content {
		dropRepeatedKeys(child)
	}
}

func (o *Object) readJob(node *yaml.Node) {
	var job jobBody
	// After a field of the wrong type, the others are still decoded.
	_ = node.Decode(&job)
	var words []string
	for _, c := range job.Spec.Template.Spec.Containers {
		words = append(append(words, c.Command...), c.Args...)
		for _, variable := range c.Env {
			words = append(words, variable.Value)
			if key := variable.ValueFrom.SecretKeyRef.Key; key != "" {
				o.SecretKeys = append(o.SecretKeys, key)
			}
		}
	}
	o.Script = strings.Join(words, " ")
}

func (o *Object) readSecret(node *yaml.Node) {
	var secret secretBody
	_ = node.Decode(&secret)
	for _, value := range secret.Data {
		if decoded, err := base64.StdEncoding.DecodeString(value); err == nil {
			value = string(decoded)
		}
		o.SecretValues = append(o.SecretValues, value)
	}
	o.SecretValues = slices.AppendSeq(o.SecretValues, maps.Values(secret.StringData))
}

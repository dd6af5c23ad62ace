package lab

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// Apply sends each YAML document through the API with strict validation, as kubectl apply
// --server-side would. It returns once any RBAC and tokens among them are in force.
func (c *Cluster) Apply(manifest []byte) error {
	objects, err := DecodeAll[unstructured.Unstructured](manifest)
	if err != nil {
		return err
	}
	return c.change(func(ctx context.Context) error {
		for _, object := range objects {
			if err := c.apply(ctx, object); err != nil {
				return fmt.Errorf("apply %s %s: %w", object.GetKind(), object.GetName(), err)
			}
		}
		return errors.Join(c.settleRBAC(ctx), c.settleTokens(ctx))
	})
}

// DecodeAll returns the documents of a manifest, without the empty ones.
func DecodeAll[T any](manifest []byte) ([]*T, error) {
	var objects []*T
	for decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(manifest), 4096); ; {
		var object *T
		err := decoder.Decode(&object)
		if errors.Is(err, io.EOF) {
			return objects, nil
		}
		if err != nil {
			return nil, fmt.Errorf("read manifest: %w", err)
		}
		if object != nil {
			objects = append(objects, object)
		}
	}
}

func (c *Cluster) apply(ctx context.Context, object *unstructured.Unstructured) error {
	of, err := c.resourceFor(object.GroupVersionKind())
	if err != nil {
		return err
	}
	var namespace string
	if of.namespaced {
		namespace = cmp.Or(object.GetNamespace(), metav1.NamespaceDefault)
	}
	_, err = c.Dynamic.Resource(object.GroupVersionKind().GroupVersion().WithResource(of.Resource)).Namespace(namespace).
		Apply(ctx, object.GetName(), object, metav1.ApplyOptions{FieldManager: labUser, Force: true})
	return err
}

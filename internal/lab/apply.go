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
	return c.change(func(ctx context.Context) error {
		decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(manifest), 4096)
		for {
			var object unstructured.Unstructured
			err := decoder.Decode(&object.Object)
			if errors.Is(err, io.EOF) {
				break
			}
			if err != nil {
				return fmt.Errorf("read manifest: %w", err)
			}
			if len(object.Object) == 0 {
				continue
			}
			if err := c.apply(ctx, &object); err != nil {
				return fmt.Errorf("apply %s %s: %w", object.GetKind(), object.GetName(), err)
			}
		}
		return errors.Join(c.settleRBAC(ctx), c.settleTokens(ctx))
	})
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

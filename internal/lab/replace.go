package lab

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// placed is an object that Replace has loaded.
type placed struct {
	write
	content string
}

// Replace is Reset, InstallCRDs and Load for a cluster that only Replace changes. It writes no more than differs from
// the last call, which makes it much faster. The CRDs that the objects need are added to those given.
func (c *Cluster) Replace(objects []*unstructured.Unstructured, crds ...CRD) error {
	return c.change(func(ctx context.Context) error {
		served := map[schema.GroupKind]CRD{}
		for _, crd := range slices.Concat(c.baselineCRDs, crds, CRDsFor(objects)) {
			served[crd.groupKind()] = crd
		}
		if err := c.serveOnly(ctx, slices.Collect(maps.Values(served))); err != nil {
			return err
		}
		return c.replace(ctx, objects)
	})
}

func (c *Cluster) replace(ctx context.Context, objects []*unstructured.Unstructured) error {
	objects = slices.Concat(c.namespacesFor(objects), objects)
	puts, err := c.puts(objects)
	if err != nil {
		return err
	}
	wanted := map[string]placed{}
	for i, put := range puts {
		content, err := json.Marshal(objects[i].Object)
		if err != nil {
			return err
		}
		wanted[put.key] = placed{put, string(content)}
	}
	var writes []write
	for key, each := range wanted {
		if c.replaced[key].content != each.content {
			writes = append(writes, each.write)
		}
	}
	for key, each := range c.replaced {
		if _, stays := wanted[key]; stays {
			continue
		}
		undo := write{key: key, resource: each.resource}
		if original, covered := c.baseline[key]; covered {
			undo.value = func() ([]byte, error) { return original.value, nil }
		}
		writes = append(writes, undo)
	}
	c.replaced = wanted
	return c.commitAndSettle(ctx, writes)
}

// namespacesFor makes up the Namespaces of the objects, but for those that the cluster started with.
func (c *Cluster) namespacesFor(objects []*unstructured.Unstructured) []*unstructured.Unstructured {
	namespaces := map[string]*unstructured.Unstructured{}
	for _, object := range objects {
		name := object.GetNamespace()
		_, builtin := c.baseline[c.key(c.builtin[schema.GroupKind{Kind: "Namespace"}], "", name)]
		if name != "" && !builtin && namespaces[name] == nil {
			namespaces[name] = Unstructured(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
		}
	}
	return slices.Collect(maps.Values(namespaces))
}

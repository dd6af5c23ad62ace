package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"

	clientv3 "go.etcd.io/etcd/client/v3"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/kubernetes/scheme"
)

// Load writes objects straight into etcd, replacing any of the same name, so that they keep their
// ages, UIDs, generations, deletion timestamps and statuses. It adds the Namespaces they need, and
// returns once the API server serves them and has acted on any tokens and RBAC among them.
func (c *Cluster) Load(objects []*unstructured.Unstructured) error {
	return c.change(func(ctx context.Context) error { return c.load(ctx, objects) })
}

// Delete removes objects straight from etcd, whatever their finalizers. Only their kinds, namespaces
// and names matter, and one that does not exist is passed over.
func (c *Cluster) Delete(objects ...*unstructured.Unstructured) error {
	return c.change(func(ctx context.Context) error {
		writes, err := c.puts(objects)
		if err != nil {
			return err
		}
		return c.commitAndSettle(ctx, deletions(writes))
	})
}

func (c *Cluster) load(ctx context.Context, objects []*unstructured.Unstructured) error {
	writes, err := c.puts(objects)
	if err != nil {
		return err
	}
	namespaces, err := c.missingNamespaces(ctx, objects)
	if err != nil {
		return err
	}
	// In this order, a Namespace among the objects wins over the one made up for it.
	return c.commitAndSettle(ctx, append(namespaces, writes...))
}

func (c *Cluster) puts(objects []*unstructured.Unstructured) ([]write, error) {
	writes := make([]write, len(objects))
	for i, object := range objects {
		of, err := c.resourceFor(object.GroupVersionKind())
		if err != nil {
			return nil, err
		}
		if object.GetName() == "" || of.namespaced != (object.GetNamespace() != "") {
			return nil, fmt.Errorf("%s %q in namespace %q: want a name, and a namespace only if the kind has one",
				object.GetKind(), object.GetName(), object.GetNamespace())
		}
		writes[i] = write{
			key:      c.key(of, object.GetNamespace(), object.GetName()),
			resource: of,
			value:    func() ([]byte, error) { return storedForm(object) },
		}
	}
	return writes, nil
}

func deletions(puts []write) []write {
	writes := make([]write, len(puts))
	for i, put := range puts {
		writes[i] = write{key: put.key, resource: put.resource}
	}
	return writes
}

func (c *Cluster) missingNamespaces(ctx context.Context, objects []*unstructured.Unstructured) ([]write, error) {
	folder := c.key(c.builtin[schema.GroupKind{Kind: "Namespace"}], "", "") + "/"
	stored, err := c.etcd.Get(ctx, folder, clientv3.WithPrefix(), clientv3.WithKeysOnly())
	if err != nil {
		return nil, err
	}
	present := map[string]bool{"": true}
	for _, each := range stored.Kvs {
		present[string(each.Key[len(folder):])] = true
	}
	var missing []*unstructured.Unstructured
	for _, object := range objects {
		if name := object.GetNamespace(); !present[name] {
			present[name] = true
			missing = append(missing, Unstructured(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}))
		}
	}
	return c.puts(missing)
}

// storedForm returns what the API server would have put in etcd, leaving the object as it is.
func storedForm(object *unstructured.Unstructured) ([]byte, error) {
	stored := unstructured.Unstructured{Object: maps.Clone(object.Object)}
	if metadata, ok := object.Object["metadata"].(map[string]any); ok {
		stored.Object["metadata"] = maps.Clone(metadata)
	}
	stored.SetResourceVersion("")
	if stored.GetUID() == "" {
		stored.SetUID(uuid.NewUUID())
	}
	if created := stored.GetCreationTimestamp(); created.IsZero() {
		stored.SetCreationTimestamp(metav1.Now())
	}
	value, err := json.Marshal(stored.Object)
	if err != nil {
		return nil, err
	}
	// Built-in kinds are stored as protobuf. One value that the server cannot decode would break every list of its kind.
	if typed, err := scheme.Scheme.New(object.GroupVersionKind()); err == nil {
		if err := json.Unmarshal(value, typed); err != nil {
			return nil, err
		}
		return runtime.Encode(protobuf.NewSerializer(scheme.Scheme, scheme.Scheme), typed)
	}
	return value, nil
}

// Unstructured converts an object of a built-in kind for Load, and panics on any other.
func Unstructured(object runtime.Object) *unstructured.Unstructured {
	kinds, _, err := scheme.Scheme.ObjectKinds(object)
	if err != nil {
		panic(err)
	}
	converted := &unstructured.Unstructured{Object: must(runtime.DefaultUnstructuredConverter.ToUnstructured(object))}
	converted.SetGroupVersionKind(kinds[0])
	return converted
}

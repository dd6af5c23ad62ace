package scenario

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// Merge returns the objects of several Worlds for one management and one tenant API server. Of those that repeat, it keeps the first.
func Merge(worlds ...*World) (management, tenant []*unstructured.Unstructured) {
	type identity struct{ cluster, kind, namespace, name string }
	seen := map[identity]bool{}
	add := func(all []*unstructured.Unstructured, cluster string, objects []*unstructured.Unstructured) []*unstructured.Unstructured {
		for _, object := range objects {
			if id := (identity{cluster, object.GetKind(), object.GetNamespace(), object.GetName()}); !seen[id] {
				seen[id], all = true, append(all, object)
			}
		}
		return all
	}
	for _, world := range worlds {
		management, tenant = add(management, "management", world.Management()), add(tenant, "tenant", world.Tenant())
	}
	return management, tenant
}

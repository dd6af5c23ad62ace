package scenario

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Server is one of a World's two API servers.
type Server string

// The servers.
const (
	ManagementServer Server = "management"
	TenantServer     Server = "tenant"
)

type extra struct {
	server Server
	render func(*objects)
}

type patch struct {
	server     Server
	kind, name string
	// edit is nil for a removal.
	edit func(*unstructured.Unstructured)
}

// Add gives a server an object, typed or unstructured, that the model does not know.
func (w *World) Add(server Server, apiVersion, objectKind string, object metav1.Object) *World {
	return w.extend(server, func(o *objects) { o.add(kind{apiVersion, objectKind}, object) })
}

// extend is Add with the model's own renderers, such as addPod. It runs before the releases are
// rendered, so what addFor adds reaches the owner's manifest.
func (w *World) extend(server Server, render func(*objects)) *World {
	w.extras = append(w.extras, extra{server, render})
	return w
}

// Patch edits the rendered objects of a kind and name. Helm's records keep them as they were.
// Rendering panics if there is none, so that no scenario quietly tests less than it says.
func (w *World) Patch(server Server, objectKind, name string, edit func(*unstructured.Unstructured)) *World {
	w.patches = append(w.patches, patch{server, objectKind, name, edit})
	return w
}

// Remove is a Patch that deletes.
func (w *World) Remove(server Server, objectKind, name string) *World {
	return w.Patch(server, objectKind, name, nil)
}

// SetField is an edit for Patch. The value may be typed.
func SetField(value any, path ...string) func(*unstructured.Unstructured) {
	return func(object *unstructured.Unstructured) {
		plain := encode(kind{}, &custom[any, none]{Spec: value}).Object["spec"]
		check(unstructured.SetNestedField(object.Object, plain, path...))
	}
}

func (o *objects) addExtras() {
	for _, e := range o.extras {
		if e.server == o.server {
			e.render(o)
		}
	}
}

func (o *objects) applyPatches() {
	for _, p := range o.patches {
		if p.server != o.server {
			continue
		}
		matches := func(object *unstructured.Unstructured) bool {
			return object.GetKind() == p.kind && object.GetName() == p.name
		}
		if !slices.ContainsFunc(o.live, matches) {
			panic(fmt.Sprintf("the %s cluster has no %s %s to patch", p.server, p.kind, p.name))
		}
		if p.edit == nil {
			o.live = slices.DeleteFunc(o.live, matches)
		}
		for _, object := range o.live {
			if matches(object) {
				p.edit(object)
			}
		}
	}
}

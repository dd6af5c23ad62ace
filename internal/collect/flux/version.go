package flux

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// annotationConversionData is what Cluster API's webhooks add to an object that they convert to an older version.
const annotationConversionData = "cluster.x-k8s.io/conversion-data"

// withPreferredConditions gives a Cluster API object that was read as v1beta1 the conditions that it has in v1beta2,
// if the cluster serves that. Helm's wait reads the preferred version, whatever the manifest says, and in v1beta2 most
// of these kinds have no Ready condition. The object itself tells, so this works for saved input too.
func withPreferredConditions(raw []byte, ref facts.Ref) []byte {
	var object unstructured.Unstructured
	if !strings.HasSuffix(ref.Group, source.Cluster.Group) || object.UnmarshalJSON(raw) != nil {
		return raw
	}
	conditions, has, _ := unstructured.NestedSlice(object.Object, "status", "v1beta2", "conditions")
	if has && isServedAsV1beta2(&object) {
		// Neither can fail: the object has just been decoded, and its status is a map.
		_ = unstructured.SetNestedSlice(object.Object, conditions, "status", "conditions")
		raw, _ = object.MarshalJSON()
	}
	return raw
}

// isServedAsV1beta2 goes by the mark of a conversion, or by an owner of the object's own group in that version.
func isServedAsV1beta2(object *unstructured.Unstructured) bool {
	_, converted := object.GetAnnotations()[annotationConversionData]
	return converted || slices.ContainsFunc(object.GetOwnerReferences(), func(owner metav1.OwnerReference) bool {
		return owner.APIVersion == object.GroupVersionKind().Group+"/v1beta2"
	})
}

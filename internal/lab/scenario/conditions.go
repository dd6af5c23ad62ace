package scenario

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// putCondition is an edit for Patch. It writes where the object keeps its newest style of condition.
func putCondition(condition metav1.Condition) func(*unstructured.Unstructured) {
	return func(object *unstructured.Unstructured) {
		path := []string{"status", "conditions"}
		if _, nested, _ := unstructured.NestedFieldNoCopy(object.Object, "status", "v1beta2"); nested {
			path = []string{"status", "v1beta2", "conditions"}
		}
		conditions, _, err := unstructured.NestedSlice(object.Object, path...)
		check(err)
		conditions = slices.DeleteFunc(conditions, func(known any) bool { return known.(map[string]any)["type"] == condition.Type })
		SetField(append(conditions, condition), path...)(object)
	}
}

// conditioned is the status of a provider's object, as far as Cluster API's contract goes.
type conditioned struct {
	Conditions []metav1.Condition `json:"conditions"`
}

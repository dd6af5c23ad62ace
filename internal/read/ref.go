package read

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

func RefIn(clusterID facts.ClusterID, kind source.Kind, namespace, name string) facts.Ref {
	if kind.ClusterScoped {
		namespace = ""
	}
	return facts.Ref{ClusterID: clusterID, Group: kind.Group, Kind: kind.Name, Namespace: namespace, Name: name}
}

// Ref names an object of the management cluster, and so does RefOf.
func Ref(kind source.Kind, namespace, name string) facts.Ref {
	return RefIn(facts.Management, kind, namespace, name)
}

func RefOf(kind source.Kind, object *metav1.ObjectMeta) facts.Ref {
	return Ref(kind, object.Namespace, object.Name)
}

// KindOf returns the kind to ask a source for.
func KindOf(ref facts.Ref) source.Kind { return source.KindOf(ref.Group, "", ref.Kind) }

// DeletedAt is zero for an object that is not being deleted.
func DeletedAt(object *metav1.ObjectMeta) time.Time {
	return ptr.Deref(object.DeletionTimestamp, metav1.Time{}).Time
}

// SpecWritten is when an object was last written other than by its status, or zero if managedFields were not saved.
func SpecWritten(object *metav1.ObjectMeta) (at time.Time) {
	for _, entry := range object.ManagedFields {
		if entry.Subresource != "status" && entry.Time != nil {
			at = facts.Latest(at, entry.Time.Time)
		}
	}
	return at
}

// LastWritten is when an object's spec was last written. Without managedFields, that is its creation.
func LastWritten(object *metav1.ObjectMeta) time.Time {
	return facts.Latest(object.CreationTimestamp.Time, SpecWritten(object))
}

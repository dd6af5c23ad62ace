package snapshot

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
)

// origin says who wrote the messages in an object.
type origin struct {
	// about is the object itself, or the one that it is an Event about.
	about objectKey
	// release is the one that applied it, if any did.
	release objectKey
	// isContainer is for an Event that repeats what a probe or a lifecycle hook printed.
	isContainer bool
	// isNode is for a Node, whose status is the kubelet's and beneath no release.
	isNode bool
	// isImporter is for the Pod that fills a disk, whose termination message is CDI's and not a log.
	isImporter bool
}

var containerEvents = []string{"Unhealthy", "ProbeWarning", "FailedPostStartHook", "FailedPreStopHook"}

func originOf(key objectKey, object recorded) origin {
	from := origin{about: key, release: object.release, isNode: object.kind.Is(source.Node)}
	switch {
	case object.kind.Is(source.Event):
		var event corev1.Event
		_ = source.Decode(object.json, &event) // it is then about nothing
		involved := event.InvolvedObject
		from.about = objectKey{involved.GroupVersionKind().Group, involved.Kind, involved.Namespace, involved.Name}
		from.isContainer = slices.Contains(containerEvents, event.Reason)
	case object.kind.Is(source.Pod) && strings.HasPrefix(key.name, "importer-"):
		var pod metav1.PartialObjectMetadata
		isOthers := func(owner metav1.OwnerReference) bool { return owner.Kind != source.PersistentVolumeClaim.Name }
		from.isImporter = source.Decode(object.json, &pod) == nil && !slices.ContainsFunc(pod.OwnerReferences, isOthers)
	}
	return from
}

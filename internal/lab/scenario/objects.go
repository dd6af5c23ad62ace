package scenario

import (
	"cmp"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
)

// kind is spelled out here, not shared with the code under test, so that a mistake there shows.
type kind struct{ apiVersion, name string }

var (
	kindConfigMap   = kind{"v1", "ConfigMap"}
	kindDeployment  = kind{"apps/v1", "Deployment"}
	kindHelmRelease = kind{"helm.toolkit.fluxcd.io/v2", "HelmRelease"}
	kindJob         = kind{"batch/v1", "Job"}
	kindPod         = kind{"v1", "Pod"}
	kindSecret      = kind{"v1", "Secret"}
)

// custom is a custom resource whose own Go module is too heavy to import for a few fields.
type custom[Spec, Status any] struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              Spec   `json:"spec"`
	Status            Status `json:"status,omitzero"`
}

type none struct{}

type named struct {
	Name string `json:"name"`
}

// objects collects what one API server holds.
type objects struct {
	*World
	server    Server
	live      []*unstructured.Unstructured
	manifests map[*Release][]*unstructured.Unstructured
	sources   map[Source]bool
}

func (w *World) newObjects(server Server) *objects {
	return &objects{World: w, server: server, manifests: map[*Release][]*unstructured.Unstructured{}, sources: map[Source]bool{}}
}

func (o *objects) add(k kind, object metav1.Object) { o.addFor(nil, k, object) }

// addFor adds an object of a release's manifest, marked as Helm and Flux mark it.
func (o *objects) addFor(owner *Release, k kind, object metav1.Object) {
	encoded := encode(k, object)
	if owner != nil {
		encoded.SetLabels(merged(encoded.GetLabels(), owner.ownerLabels()))
		o.manifests[owner] = append(o.manifests[owner], asManifest(encoded, owner))
		if !owner.applied() {
			return
		}
		encoded.SetAnnotations(merged(encoded.GetAnnotations(), owner.ownerAnnotations()))
	}
	encoded.SetUID(o.uid(k, object.GetNamespace(), object.GetName()))
	o.live = append(o.live, encoded)
}

func (o *objects) sorted() []*unstructured.Unstructured {
	slices.SortStableFunc(o.live, func(a, b *unstructured.Unstructured) int {
		return cmp.Or(cmp.Compare(a.GetKind(), b.GetKind()), cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	})
	return o.live
}

func (o *objects) uid(k kind, namespace, name string) types.UID {
	sum := hexSum(string(o.server) + "/" + k.name + "/" + namespace + "/" + name)
	return types.UID(sum[:8] + "-" + sum[8:12] + "-4" + sum[13:16] + "-8" + sum[17:20] + "-" + sum[20:32])
}

// meta describes an object in the World's own namespace.
func (w *World) meta(name string, age time.Duration, labels map[string]string) metav1.ObjectMeta {
	return w.metaIn(w.Namespace, name, age, labels)
}

func (w *World) metaIn(namespace, name string, age time.Duration, labels map[string]string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name, CreationTimestamp: w.ago(age), Generation: 1, Labels: labels}
}

func (o *objects) ownedBy(meta metav1.ObjectMeta, k kind, owner string) metav1.ObjectMeta {
	meta.OwnerReferences = []metav1.OwnerReference{{
		APIVersion: k.apiVersion, Kind: k.name, Name: owner, UID: o.uid(k, meta.Namespace, owner), Controller: new(true),
	}}
	return meta
}

func (o *objects) reference(k kind, name string) *corev1.ObjectReference {
	return &corev1.ObjectReference{APIVersion: k.apiVersion, Kind: k.name, Namespace: o.Namespace, Name: name}
}

func (w *World) condition(conditionType string, status metav1.ConditionStatus, reason, message string, age time.Duration) metav1.Condition {
	return metav1.Condition{
		Type: conditionType, Status: status, Reason: reason, Message: message,
		LastTransitionTime: w.ago(age), ObservedGeneration: 1,
	}
}

func conditionStatus(ok bool) metav1.ConditionStatus {
	if ok {
		return metav1.ConditionTrue
	}
	return metav1.ConditionFalse
}

func newSecret(meta metav1.ObjectMeta, secretType corev1.SecretType, values map[string]string) *corev1.Secret {
	meta.Generation = 0
	secret := &corev1.Secret{ObjectMeta: meta, Type: secretType, Data: map[string][]byte{}}
	for key, value := range values {
		secret.Data[key] = []byte(value)
	}
	return secret
}

func encode(k kind, object metav1.Object) *unstructured.Unstructured {
	encoded := &unstructured.Unstructured{}
	check(json.Unmarshal(must(json.Marshal(object)), &encoded.Object))
	encoded.SetAPIVersion(k.apiVersion)
	encoded.SetKind(k.name)
	return encoded
}

// asManifest keeps what a chart would have written. Charts mostly leave the namespace to Helm.
func asManifest(live *unstructured.Unstructured, owner *Release) *unstructured.Unstructured {
	written := &unstructured.Unstructured{Object: maps.Clone(live.Object)}
	delete(written.Object, "status")
	delete(written.Object, "metadata")
	written.SetName(live.GetName())
	written.SetLabels(live.GetLabels())
	if live.GetNamespace() != owner.targetNamespace() {
		written.SetNamespace(live.GetNamespace())
	}
	return written
}

func merged(sets ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}

// check panics: the package encodes only its own values, so an error is a bug in it.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

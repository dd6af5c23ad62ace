package read

import (
	"bytes"
	"fmt"
	"path"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
)

// Head is the part of any object that identifies it. It decodes even if the rest of the metadata does not.
type Head struct {
	Metadata struct {
		Namespace string            `json:"namespace"`
		Name      string            `json:"name"`
		Labels    map[string]string `json:"labels"`
	} `json:"metadata"`
}

// Object is the part that objects of all kinds share.
type Object struct {
	Metadata Metadata `json:"metadata"`
}

func (o *Object) Namespace() string { return o.Metadata.Namespace }

// Metadata leaves out the annotations and managed fields, which are most of an object.
type Metadata struct {
	Namespace  string                  `json:"namespace"`
	Name       string                  `json:"name"`
	Generation int64                   `json:"generation"`
	Labels     map[string]string       `json:"labels"`
	Owners     []metav1.OwnerReference `json:"ownerReferences"`
	Finalizers []string                `json:"finalizers"`
	Created    metav1.Time             `json:"creationTimestamp"`
	Deleted    *metav1.Time            `json:"deletionTimestamp"`
}

func Decode[T any](object []byte) (*T, error) {
	into := new(T)
	return into, source.Decode(object, into)
}

// Decoder returns a function that decodes an object, and keeps only what reduce makes of it.
func Decoder[Object, T any](reduce func(*Object) T) func([]byte) (T, error) {
	return func(raw []byte) (none T, _ error) {
		object, err := Decode[Object](raw)
		if err != nil {
			return none, err
		}
		return reduce(object), nil
	}
}

// Decoded decodes what a read returned, or passes its error on.
func Decoded[T any](object []byte, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	return Decode[T](object)
}

// WithKind copies an item of a list, which for a built-in kind lacks the kind that kstatus goes by. The item's own wins.
func WithKind(raw []byte, kind source.Kind) []byte {
	return fmt.Appendf(nil, `{"apiVersion":%q,"kind":%q,%s`, path.Join(kind.Group, kind.Version),
		kind.Name, bytes.TrimSpace(raw)[1:])
}

// inObject says which item of a list could not be decoded.
func inObject(raw []byte, problem error) error {
	var head Head
	if source.Decode(raw, &head) != nil {
		return problem
	}
	return fmt.Errorf("in %s, %w", head.Metadata.Name, problem)
}

package read

import (
	"bytes"
	"fmt"
	"path"

	"cozy-diagnose/internal/source"
)

// Head is the part of any object that identifies it.
type Head struct {
	Metadata struct {
		Namespace string            `json:"namespace"`
		Name      string            `json:"name"`
		Labels    map[string]string `json:"labels"`
	} `json:"metadata"`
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
	return fmt.Appendf(nil, `{"apiVersion":%q,"kind":%q,%s`, path.Join(kind.Group, kind.Version), kind.Name, bytes.TrimSpace(raw)[1:])
}

// inObject says which item of a list could not be decoded.
func inObject(raw []byte, problem error) error {
	var head Head
	if source.Decode(raw, &head) != nil {
		return problem
	}
	return fmt.Errorf("in %s, %w", head.Metadata.Name, problem)
}

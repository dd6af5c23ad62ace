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

// Decoded decodes what a read returned, or passes its error on.
func Decoded[T any](object []byte, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	into := new(T)
	return into, source.Decode(object, into)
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

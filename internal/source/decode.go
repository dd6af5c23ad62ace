package source

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Lenient accepts whatever the API server's own JSON decoder accepts.
var Lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Decode unmarshals JSON into the pointer. Its errors name the field but never quote a value, which might be secret.
func Decode[T any](data []byte, into *T) error {
	err := json.Unmarshal(data, into, Lenient)
	if err == nil {
		return nil
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok && semantic.JSONPointer != "" {
		return fmt.Errorf("field %s has an unexpected type or format", semantic.JSONPointer)
	}
	return errors.New("not a valid JSON object")
}

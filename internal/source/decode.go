package source

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Lenient accepts whatever the API server's own JSON decoder accepts.
var Lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Stripped is the JSON value that saved input has in place of a part of an object that was removed or
// blanked, such as its status. Whoever decodes that part fails, and so takes it as unknown and not as empty.
const Stripped = `"(stripped before it was saved)"`

// Decode unmarshals JSON into the pointer. Its errors name the field but never quote a value, which might be secret.
func Decode[T any](data []byte, into *T) error {
	err := json.Unmarshal(data, into, Lenient)
	if err == nil {
		return nil
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok && semantic.JSONPointer != "" {
		if part := semantic.JSONPointer.LastToken(); bytes.Contains(data, []byte(`"`+part+`":`+Stripped)) {
			return Because(ErrNotSaved, "its "+part+" was removed or blanked in the saved input")
		}
		return fmt.Errorf("field %s has an unexpected type or format", semantic.JSONPointer)
	}
	return errors.New("not a valid JSON object")
}

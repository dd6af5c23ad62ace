package read

import (
	"errors"

	"cozy-diagnose/internal/source"
)

// NoteUnlessAbsent is Note for a second opinion, which nobody misses where its kind is not installed or was not saved.
func (api API) NoteUnlessAbsent(what string, err error) {
	if err != nil && !errors.Is(err, source.ErrNotServed) && !errors.Is(err, source.ErrNotSaved) {
		api.Note(what, err)
	}
}

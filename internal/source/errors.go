package source

import "errors"

// Two reasons for not being able to tell, which trying again does not change.
var (
	// ErrForbidden means that the user may not make the read.
	ErrForbidden = errors.New("forbidden")
	// ErrNotSaved means that saved input does not cover what was asked for.
	ErrNotSaved = errors.New("not in the saved input")
)

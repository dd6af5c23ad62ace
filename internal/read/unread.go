package read

import (
	"errors"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// Note adds a failed read to the session's unread list, once.
func (api API) Note(what string, err error) {
	if errors.Is(err, errUnreached) {
		return
	}
	if api.Site.Role != facts.InManagement {
		what = fmt.Sprintf("%s (%s)", what, api.Site.Role)
	}
	s := api.Session
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.ContainsFunc(s.unread, func(known facts.Unread) bool { return known.What == what }) {
		s.unread = append(s.unread, facts.Unread{What: what, Reason: err.Error()})
	}
}

// FactOf is the one place where an error becomes absent or unknown.
func FactOf[T any](api API, what string, value T, err error) facts.Fact[T] {
	switch {
	case err == nil:
		return facts.Known(value)
	case errors.Is(err, source.ErrNotFound):
		return facts.Absent[T]()
	}
	return Unread[T](api, what, err)
}

// Unread notes a failed read, and returns the unknown fact that stands for it.
func Unread[T any](api API, what string, err error) facts.Fact[T] {
	api.Note(what, err)
	return facts.Unknown[T](err.Error())
}

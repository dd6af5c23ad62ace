package read

import (
	"errors"
	"fmt"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// errOutsideRole is the refusal of a read that the shipped role does not allow, as of an operator's custom kind.
var errOutsideRole = fmt.Errorf("%w", source.ErrForbidden)

// markRefusal marks a 403 as expected if the shipped role does not allow the read. A tenant is read as its
// administrator, so none is expected there.
func markRefusal(clusterID facts.ClusterID, roleAllows bool, err error) error {
	if roleAllows || clusterID.Role == facts.InTenant || !errors.Is(err, source.ErrForbidden) {
		return err
	}
	return source.Because(errOutsideRole, err.Error())
}

// impossibleReads are the errors that do not make a verdict unknown. ErrNotFound is noted only when a read needs the
// missing object, as a tenant's API needs its kubeconfig.
var impossibleReads = []error{source.ErrNotSaved, source.ErrNotServed, source.ErrNotFound, errOutsideRole}

// NewUnread classes a failed read by its error. Any error that it does not know rules out a healthy verdict.
func NewUnread(what string, err error) facts.Unread {
	impossible := slices.ContainsFunc(impossibleReads, func(kind error) bool { return errors.Is(err, kind) })
	return facts.Unread{What: what, Reason: err.Error(), NotChecked: impossible}
}

// Note adds a failed read to the session's unread list, once. The verdict then takes it into account.
// Pass the read's own error, or one that wraps it.
func (api API) Note(what string, err error) {
	if !errors.Is(err, errUnreached) {
		api.Session.Record(NewUnread(api.withCluster(what), err))
	}
}

// NoteUnlessAbsent is Note for a read that may have succeeded, or whose kind need not be installed.
func (api API) NoteUnlessAbsent(what string, err error) {
	switch {
	case err == nil || errors.Is(err, source.ErrNotServed):
	case errors.Is(err, source.ErrNotSaved):
		api.Session.Record(facts.Unread{What: api.withCluster(what), Reason: err.Error(), NotChecked: true, Optional: true})
	default:
		api.Note(what, err)
	}
}

func (api API) withCluster(what string) string {
	if api.ClusterID.Role == facts.InManagement {
		return what
	}
	return fmt.Sprintf("%s (%s)", what, api.ClusterID.Role)
}

// Record adds a failed read that has been classed already.
func (s *Session) Record(unread facts.Unread) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, isKnown := s.unread[unread.What]; !isKnown || known.Optional || known.NotChecked && !unread.NotChecked {
		s.unread[unread.What] = unread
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

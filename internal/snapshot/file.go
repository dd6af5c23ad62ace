package snapshot

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

var errExists = errors.New("it exists already, and is never overwritten")

// CheckPath fails for a path that WriteFile would refuse, so that a long run is not made in vain.
func CheckPath(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return errExists
	}
	draft, err := newDraft(path)
	if err != nil {
		return cause(err)
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// WriteFile writes a new file with mode 0600, whole or not at all.
func (s Snapshot) WriteFile(path string) error {
	draft, err := newDraft(path)
	if err != nil {
		return cause(err)
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(s.Archive)
	if err = cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return cause(err)
	}
	// Renaming would replace a file that has appeared meanwhile, so the name is claimed first.
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return cause(err)
	}
	if err = cmp.Or(claim.Close(), os.Rename(draft.Name(), path)); err != nil {
		_ = os.Remove(path)
	}
	return err
}

func newDraft(path string) (*os.File, error) {
	return os.CreateTemp(filepath.Dir(path), ".cozy-diagnose-*")
}

// cause leaves out the draft's name, which the user never gave.
func cause(err error) error {
	if errors.Is(err, fs.ErrExist) {
		return errExists
	}
	if onPath, isOnPath := errors.AsType[*fs.PathError](err); isOnPath {
		return onPath.Err
	}
	return err
}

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
	temp, err := createTemp(path)
	if err != nil {
		return withoutPath(err)
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

// WriteFile writes a new file with mode 0600, whole or not at all.
func (s Snapshot) WriteFile(path string) error {
	temp, err := createTemp(path)
	if err != nil {
		return withoutPath(err)
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	_, err = temp.Write(s.Archive)
	if err = cmp.Or(err, temp.Sync(), temp.Close()); err != nil {
		return withoutPath(err)
	}
	// Renaming would replace a file that has appeared meanwhile, so the name is claimed first.
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return withoutPath(err)
	}
	if err = cmp.Or(claim.Close(), os.Rename(temp.Name(), path)); err != nil {
		_ = os.Remove(path)
	}
	return err
}

func createTemp(path string) (*os.File, error) {
	return os.CreateTemp(filepath.Dir(path), ".cozy-diagnose-*")
}

// withoutPath leaves out the temporary file's name, which the user never gave.
func withoutPath(err error) error {
	if errors.Is(err, fs.ErrExist) {
		return errExists
	}
	if onPath, isOnPath := errors.AsType[*fs.PathError](err); isOnPath {
		return onPath.Err
	}
	return err
}

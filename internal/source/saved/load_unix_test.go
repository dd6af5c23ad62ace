//go:build unix

package saved_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

func TestPipeIsReadOnlyWhenNamed(t *testing.T) {
	folder := folderWith(t, map[string]string{"releases": releaseYAML})
	pipe := filepath.Join(folder, "pipe")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	written := make(chan error, 1)
	go func() { written <- os.WriteFile(pipe, []byte(secretYAML), 0o600) }()

	store, err := load(saved.Management, []string{folder, pipe}, nil)
	require.NoError(t, err)
	require.NoError(t, <-written)
	assert.Equal(t, []string{"tenant-oak/join"}, names(t, store, source.Query{Kind: source.Secret}))
	assert.Equal(t, []string{pipe}, store.Skipped)
}

func TestSymbolicLinks(t *testing.T) {
	folder := folderWith(t, map[string]string{"inner/releases": releaseYAML})
	require.NoError(t, os.Symlink("..", filepath.Join(folder, "inner", "loop")))
	require.NoError(t, os.Symlink(folderWith(t, map[string]string{"secrets": secretYAML}), filepath.Join(folder, "elsewhere")))
	store, err := load(saved.Management, []string{folder}, nil)
	require.NoError(t, err)
	assert.Equal(t, []string{"tenant-oak/join"}, names(t, store, source.Query{Kind: source.Secret}))

	require.NoError(t, os.Symlink("gone", filepath.Join(folder, "dangling")))
	_, err = load(saved.Management, []string{folder}, nil)
	assert.ErrorContains(t, err, "dangling: no such file")
}

func TestUnreadableFile(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root reads every file")
	}
	folder := folderWith(t, map[string]string{"releases": releaseYAML})
	require.NoError(t, os.Chmod(filepath.Join(folder, "releases"), 0))
	_, err := load(saved.Management, []string{folder}, nil)
	assert.ErrorContains(t, err, "releases: permission denied")
}

func TestOversizedFilesAreRefusedBeforeAnyIsRead(t *testing.T) {
	folder := folderWith(t, map[string]string{"a": table, "b": "", "c": ""})
	for _, sparse := range []string{"b", "c"} {
		require.NoError(t, os.Truncate(filepath.Join(folder, sparse), saved.MaxSize/2))
	}
	_, err := load(saved.Management, []string{folder}, nil)
	assert.ErrorContains(t, err, "larger than the limit of 8 GiB")
}

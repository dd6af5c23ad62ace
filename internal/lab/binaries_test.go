package lab

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fakeInstaller writes every program, and then returns result.
func fakeInstaller(folder string, runs *atomic.Int64, result error) installer {
	return installer{folder, func(_ context.Context, prefix string, _ io.Writer) error {
		runs.Add(1)
		errs := []error{result, os.MkdirAll(filepath.Join(prefix, "bin"), 0o755)}
		for name := range programs {
			errs = append(errs, os.WriteFile(filepath.Join(prefix, "bin", name), nil, 0o755))
		}
		return errors.Join(errs...)
	}}
}

func TestCacheIsFilledOnceAndNeverUsedHalfFinished(t *testing.T) {
	root := t.TempDir()
	var failed, finished atomic.Int64
	broken := fakeInstaller("first", &failed, errors.New("cut short"))
	_, err := cachedBinaries(t.Context(), root, io.Discard, broken)
	require.ErrorContains(t, err, "cut short")

	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			dir, err := cachedBinaries(t.Context(), root, io.Discard, broken, fakeInstaller("second", &finished, nil))
			assert.NoError(t, err)
			assert.Equal(t, filepath.Join(root, "second", "bin"), dir)
		})
	}
	callers.Wait()
	assert.EqualValues(t, 2, failed.Load())
	assert.EqualValues(t, 1, finished.Load())
}

func TestIncompleteFolderIsNamed(t *testing.T) {
	t.Setenv(BinEnv, t.TempDir())
	_, err := Binaries(t.Context(), io.Discard)
	assert.ErrorContains(t, err, "lacks etcd, kube-apiserver")
}

func TestSourceVersionMatchesTheToolsModule(t *testing.T) {
	goMod, err := os.ReadFile(filepath.Join("tools", "go.mod"))
	require.NoError(t, err)
	assert.Contains(t, string(goMod), "k8s.io/kubernetes v"+sourceVersion)
}

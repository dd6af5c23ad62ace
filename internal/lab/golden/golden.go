// Package golden keeps generated files current.
package golden

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// UpdateEnv names the variable that makes Check write the file. `make docs` sets it.
const UpdateEnv = "COZY_UPDATE"

// Updating reports whether generated files are being rewritten.
func Updating() bool { return os.Getenv(UpdateEnv) != "" }

// Check fails unless the file has this content.
func Check(t testing.TB, path string, want []byte) {
	t.Helper()
	if Updating() {
		require.NoError(t, os.WriteFile(path, want, 0o644))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.True(t, bytes.Equal(got, want), "%s is out of date: run make docs", path)
}

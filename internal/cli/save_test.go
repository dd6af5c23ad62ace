package cli_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/cli"
	"cozy-diagnose/internal/lab/scenario"
)

// takesPath is input that creates a file while it is read.
type takesPath string

func (path takesPath) Read([]byte) (int, error) {
	if err := os.WriteFile(string(path), nil, 0o600); err != nil {
		return 0, err
	}
	return 0, io.EOF
}

func TestAFailedSaveStillPrintsTheDiagnosis(t *testing.T) {
	path := filepath.Join(t.TempDir(), "case.tar.gz")
	objects := bytes.NewReader(scenario.List(scenario.Flux(scenario.Options{}).Management()))
	var out, errs bytes.Buffer
	status := cli.Main(t.Context(), []string{"kubectl-cozy_diagnose", "--from", "-", "--save", path},
		cli.Streams{In: io.MultiReader(takesPath(path), objects), Out: &out, Err: &errs})
	assert.Equal(t, 2, status)
	assert.Contains(t, errs.String(), "never overwritten")
	assert.Contains(t, out.String(), "healthy")
}

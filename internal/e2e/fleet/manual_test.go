package fleet_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommandsOnTheAccessPageRun(t *testing.T) {
	docs, err := filepath.Abs(docsDir)
	require.NoError(t, err)
	page, err := os.ReadFile(filepath.Join(docs, "access.md"))
	require.NoError(t, err)
	shared.Serve(t, build(t, "healthy", shared.Options(t, "tenant-blue", "shop", "")))
	admin := shared.Admin(t)
	require.NoError(t, os.Symlink(docs, filepath.Join(admin.Home, "docs")))

	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(page, -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		result := admin.Shell(string(block[1]))
		assert.Equal(t, 0, result.Status, "%s%s", block[1], result)
	}
}

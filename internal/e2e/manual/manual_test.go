// Package manual_test runs the commands of the manual as they are written.
package manual_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
)

const root = "../../.."

var (
	shared     rig.Rig
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	waitFlag   = regexp.MustCompile(`--wait=\w+`)
)

func TestMain(m *testing.M) { shared.Run(m, lab.Options{}) }

func blocksOf(t *testing.T, page string) []string {
	text, err := os.ReadFile(filepath.Join(root, page))
	require.NoError(t, err)
	var blocks []string
	for _, match := range shellBlock.FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// deadlockedShop serves the cluster that the manual's examples name.
func deadlockedShop(t *testing.T) *rig.User {
	world := scenario.Installed(shared.Options(t, "tenant-blue", "shop", ""), 2*time.Hour).Deadlock()
	shared.Serve(t, world)
	return shared.Admin(t, world.Secrets()...)
}

func TestThePluginsCommandsRun(t *testing.T) {
	user := deadlockedShop(t)
	for _, page := range []string{"README.md", "docs/usage.md", "docs/unblock.md"} {
		ran := 0
		for line := range strings.Lines(strings.Join(blocksOf(t, page), "")) {
			if !strings.HasPrefix(line, "kubectl cozy-diagnose") {
				continue
			}
			ran++
			// No worker joins here, so a wait always runs to its end.
			result := user.Shell(waitFlag.ReplaceAllString(line, "--wait=5s"))
			switch {
			case strings.Contains(line, "--fix"):
				assert.Contains(t, result.Stderr, "Plan, in context", line)
			case strings.Contains(line, "> report.json"):
				assert.Zero(t, result.Status, result.String())
				assert.Contains(t, user.Shell("cat report.json").Stdout, `"rootCause": "BootstrapTokenMissing"`)
			default:
				assert.Equal(t, 1, result.Status, "%s%s", line, result)
				assert.Contains(t, result.Stdout, "tenant-blue/kubernetes-shop", line)
			}
		}
		assert.NotZero(t, ran, page)
	}
}

func TestSavingAsDocumentedGivesTheLiveDiagnosis(t *testing.T) {
	user := deadlockedShop(t)
	blocks := blocksOf(t, "docs/saved-input.md")
	require.Len(t, blocks, 3)
	saving := user.Shell(blocks[0])
	require.Contains(t, saving.Stderr, "Saved to case.tar.gz", saving.String())
	assert.NotContains(t, saving.Stderr, "another answer")
	info, err := os.Stat(filepath.Join(user.Home, "case.tar.gz"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	// The user's every output is checked for the cluster's secrets.
	assert.Contains(t, user.Shell("tar xzOf case.tar.gz").Stdout, "kind: Snapshot")

	saved := user.Shell(strings.TrimSpace(blocks[1]) + " -o json").Release()
	live := user.Plugin("-n", "tenant-blue", "shop", "-o", "json").Release()
	assert.Equal(t, live.RootCause, saved.RootCause)
	assert.Equal(t, live.Cycle, saved.Cycle)
	assert.NotEmpty(t, saved.Cycle)
	assert.Empty(t, saved.Unread)
}

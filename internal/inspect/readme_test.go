package inspect_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/golden"
	"cozy-diagnose/internal/render"
)

// TestReadmeIsCurrent keeps the README's console block equal to the plugin's output.
func TestReadmeIsCurrent(t *testing.T) {
	const path, opening, closing = "../../README.md", "```console\n", "```\n"
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	before, rest, _ := strings.Cut(string(text), opening)
	_, after, found := strings.Cut(rest, closing)
	require.True(t, found, "the README has no console block")

	table := onTerminal(t, platform(t,
		placed{"flux-volume-attached-to-dead-node", "tenant-amber", "gallery"},
		placed{"flux-volume-attached-to-dead-node", "tenant-green", "wiki"},
		placed{"flux-volume-attached-to-dead-node", "tenant-red", "crm"},
		placed{"flux-daemon-pod-on-dead-node", "monitoring", "agents"},
		placed{"deadlock", "tenant-blue", "shop"},
		placed{"healthy", "tenant-white", "blog"},
	), render.Table)
	golden.Check(t, path, []byte(before+opening+"$ kubectl cozy-diagnose -A\n"+table+closing+after))
}

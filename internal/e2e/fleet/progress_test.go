//go:build unix

package fleet_test

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
)

// onTerminal starts the plugin with its stderr on a terminal. The function waits for it, and returns its stdout.
func onTerminal(t *testing.T, user *rig.User, arguments ...string) (command *exec.Cmd, screen *transcript, wait func() string) {
	terminal, device, err := pty.Open()
	require.NoError(t, err)
	t.Cleanup(func() { _ = terminal.Close() })
	var stdout bytes.Buffer
	command = user.PluginCommand(arguments...)
	command.Stdout, command.Stderr = &stdout, device
	require.NoError(t, command.Start())
	require.NoError(t, device.Close())
	screen, drained := &transcript{}, make(chan struct{})
	go func() {
		defer close(drained)
		_, _ = io.Copy(screen, terminal)
	}()
	return command, screen, func() string {
		_ = command.Wait()
		await(t, drained)
		return stdout.String()
	}
}

func TestProgressShowsOnlyOnATerminal(t *testing.T) {
	open := make(chan struct{})
	gate := lab.Before(func(r *http.Request) {
		select {
		case <-open:
		case <-r.Context().Done():
		}
	})
	shared.Serve(t, world(t, "healthy", "quick"), build(t, "healthy", options(t, "gated", proxy(t, shared.Tenant, gate))))
	admin := shared.Admin(t)
	// It starts first and is held by the same gate, so it has as much cause to show progress.
	piped := start(admin, "-A", "--timeout=1m", "--tenant-access=direct")
	_, screen, wait := onTerminal(t, admin, "-A", "--timeout=1m", "--tenant-access=direct")

	screen.await(t, "Diagnosed 1 of 2 releases")
	close(open)
	stdout := wait()
	assert.Regexp(t, `\r +\r$`, screen.String(), "the line is wiped")
	assert.NotContains(t, screen.String(), "\n")
	assert.Contains(t, stdout, "2 releases: 2 healthy (2 not fully checked).")

	result := piped.wait()
	assert.Empty(t, result.Stderr)
	assert.Equal(t, stdout, result.Stdout)
}

func TestInterruptedRunDoesNotExitZero(t *testing.T) {
	shared.Serve(t, world(t, "flux-healthy", "unproven"))
	command, screen, wait := onTerminal(t, adminBehind(t, onList("deployments", lab.Hold(patience))), "-A", "--request-timeout=1m")
	// The release is Ready, and only the search for its controller is left.
	screen.await(t, "Diagnosed 0 of 1 releases")
	require.NoError(t, command.Process.Signal(os.Interrupt))

	assert.Contains(t, wait(), interruptedNote)
	assert.Equal(t, 3, command.ProcessState.ExitCode())
}

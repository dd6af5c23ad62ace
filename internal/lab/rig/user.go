package rig

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/report"
)

// User is someone at a shell, with a home of their own and no kubeconfig but the one given.
type User struct {
	t   testing.TB
	rig *Rig
	// Home is also the working folder and the folder for temporary files.
	Home string
	Env  []string
	// Secrets fail the test if they appear in any output.
	Secrets []string
}

// Admin is a User with all rights in the management cluster.
func (r *Rig) Admin(t testing.TB, secrets ...string) *User {
	return r.User(t, r.Management.Kubeconfig(""), secrets...)
}

// User returns a User with this kubeconfig.
func (r *Rig) User(t testing.TB, kubeconfig []byte, secrets ...string) *User {
	t.Helper()
	home, path := t.TempDir(), filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(path, kubeconfig, 0o600))
	searchPath := strings.Join([]string{r.BinDir, filepath.Dir(r.Kubectl()), os.Getenv("PATH")}, string(os.PathListSeparator))
	return &User{t: t, rig: r, Home: home, Secrets: secrets, Env: []string{"HOME=" + home, "TMPDIR=" + home, "KUBECONFIG=" + path, "PATH=" + searchPath}}
}

// Result is a finished command.
type Result struct {
	t              testing.TB
	Stdout, Stderr string
	Status         int
}

// Command prepares a program in the user's environment.
func (u *User) Command(program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(u.t.Context(), program, arguments...)
	command.Env, command.Dir = u.Env, u.Home
	return command
}

// PluginCommand prepares `kubectl cozy-diagnose`, through real kubectl.
func (u *User) PluginCommand(arguments ...string) *exec.Cmd {
	return u.Command(u.rig.Kubectl(), append([]string{"cozy-diagnose"}, arguments...)...)
}

// Plugin runs `kubectl cozy-diagnose`.
func (u *User) Plugin(arguments ...string) Result {
	u.t.Helper()
	return u.Start(u.PluginCommand(arguments...))()
}

// Shell runs a script in bash, stopping at its first failure.
func (u *User) Shell(script string) Result {
	u.t.Helper()
	return u.Start(u.Command("bash", "-e", "-o", "pipefail", "-c", script))()
}

// Start starts a command, and returns the function that waits for it. A stream that is already set is also captured.
func (u *User) Start(command *exec.Cmd) (wait func() Result) {
	u.t.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = alsoTo(command.Stdout, &stdout), alsoTo(command.Stderr, &stderr)
	require.NoError(u.t, command.Start())
	return func() Result {
		u.t.Helper()
		err := command.Wait()
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			require.NoError(u.t, err)
		}
		result := Result{t: u.t, Stdout: stdout.String(), Stderr: stderr.String(), Status: command.ProcessState.ExitCode()}
		require.NotContains(u.t, result.Stderr, "WARNING: DATA RACE")
		for _, secret := range u.Secrets {
			require.False(u.t, strings.Contains(result.String(), secret), "a secret value is in the output of %v", command.Args)
		}
		return result
	}
}

func alsoTo(existing, buffer io.Writer) io.Writer {
	if existing == nil {
		return buffer
	}
	return io.MultiWriter(existing, buffer)
}

// String is both streams, for a failure message.
func (r Result) String() string { return r.Stdout + r.Stderr }

// Report decodes the output of -o json.
func (r Result) Report() report.Report {
	r.t.Helper()
	var decoded report.Report
	require.NoError(r.t, json.Unmarshal([]byte(r.Stdout), &decoded), r.String())
	return decoded
}

// Release is the one entry of the report.
func (r Result) Release() report.Release {
	r.t.Helper()
	releases := r.Report().Releases
	require.Len(r.t, releases, 1, r.String())
	return releases[0]
}

package fix_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/report"
)

const (
	question = "[y/N]"
	ctrlC    = "\x03"
)

// onTerminal runs a command whose input is its controlling terminal. At the question it calls answer, and types the result.
func (s *site) onTerminal(command *exec.Cmd, answer func() string) rig.Result {
	keyboard, terminal, err := pty.Open()
	require.NoError(s.t, err)
	defer closeAll(keyboard, terminal)
	screen, stderr := io.Pipe()
	command.Stdin, command.Stderr = terminal, stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	wait := s.Start(command)
	typed := make(chan struct{})
	go func() {
		defer close(typed)
		for reader := bufio.NewReader(screen); ; {
			shown, err := reader.ReadString(']')
			if err != nil {
				return
			}
			if strings.HasSuffix(shown, question) {
				_, _ = keyboard.WriteString(answer())
			}
		}
	}()
	defer func() {
		_ = stderr.Close()
		<-typed
	}()
	return wait()
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

func typing(keys string) func() string { return func() string { return keys } }

// fixAfter confirms a plan once change has happened.
func (s *site) fixAfter(change func(), flags ...string) rig.Result {
	return s.onTerminal(s.PluginCommand(s.arguments(append(flags, "--fix")...)...), func() string {
		change()
		return "y\n"
	})
}

func TestOnlyYesOnATerminalConfirms(t *testing.T) {
	s := serve(t, deadlocked(t))
	ask := func(keys string) rig.Result {
		return s.onTerminal(s.PluginCommand(s.arguments("--fix")...), typing(keys))
	}

	s.requireRefused(ask("n\n"), "not confirmed")
	s.requireRefused(ask("\n"), "not confirmed")
	s.requireRefused(ask("\x04"), "not confirmed")
	s.requireRefused(ask(ctrlC), "interrupted before anything was written")

	piped := s.PluginCommand(s.arguments("--fix")...)
	piped.Stdin = strings.NewReader("y\n")
	s.requireRefused(s.Start(piped)(), "--yes is required")

	confirmed := ask("Yes\n")
	s.requireOutcome(confirmed, report.Created, 0)
	assert.Regexp(t, `(?s)Undo:.*\[y/N\]`, confirmed.Stderr, "the plan comes before the question")
	requireChartsSecret(t, s.world)
}

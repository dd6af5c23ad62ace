package cli_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"cozy-diagnose/internal/cli"
	"cozy-diagnose/internal/lab/scenario"
)

func TestMain(m *testing.M) {
	run := func() {
		os.Exit(cli.Main(context.Background(), os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
	}
	testscript.Main(m, map[string]func(){"kubectl-cozy_diagnose": run, "kubectl_complete-cozy_diagnose": run})
}

// TestTranscripts runs the commands that need no cluster. A transcript's home folder does not exist, so there is no kubeconfig.
func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "../../testdata/transcripts",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"save": save, "exits": exits},
	})
}

// save writes a scenario's objects: save SCENARIO FOLDER [APP]
func save(ts *testscript.TestScript, _ bool, arguments []string) {
	var options scenario.Options
	if len(arguments) > 2 {
		options.App = arguments[2]
	}
	for _, s := range scenario.All() {
		if s.Name != arguments[0] {
			continue
		}
		world, dir := s.Build(options), ts.MkAbs(arguments[1])
		ts.Check(os.MkdirAll(dir, 0o700))
		ts.Check(os.WriteFile(filepath.Join(dir, "management.yaml"), scenario.List(world.Management()), 0o600))
		if tenant := world.Tenant(); tenant != nil {
			ts.Check(os.WriteFile(filepath.Join(dir, "tenant.yaml"), scenario.List(tenant), 0o600))
		}
		return
	}
	ts.Fatalf("no scenario %s", arguments[0])
}

// exits runs the plugin and checks its status: exits STATUS ARGUMENT...
func exits(ts *testscript.TestScript, _ bool, arguments []string) {
	status := 0
	if exited, failed := errors.AsType[*exec.ExitError](ts.Exec("kubectl-cozy_diagnose", arguments[1:]...)); failed {
		status = exited.ExitCode()
	}
	if strconv.Itoa(status) != arguments[0] {
		ts.Fatalf("exit status %d, want %s", status, arguments[0])
	}
}

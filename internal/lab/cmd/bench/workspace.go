package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"cozy-diagnose/internal/lab/rig"
)

// workspace is a temporary folder with the built programs and the users' homes.
type workspace struct{ dir string }

func newWorkspace(ctx context.Context) (*workspace, error) {
	dir, err := os.MkdirTemp("", "cozy-bench-")
	if err != nil {
		return nil, err
	}
	w := &workspace{dir: dir}
	if err := w.build(ctx); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (w *workspace) build(ctx context.Context) error {
	const here = "cozy-diagnose/internal/lab/cmd/bench/"
	build := exec.CommandContext(ctx, "go", "build", "-ldflags=-s -w", "-o", w.dir, here+"floor", here+"launch")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the floor and the launcher: %w\n%s", err, output)
	}
	return rig.Build(ctx, w.dir)
}

func (w *workspace) program(name string) string { return filepath.Join(w.dir, name) }

func (w *workspace) close() { _ = os.RemoveAll(w.dir) }

// user inherits no environment, so neither a default kubeconfig nor GOGC reaches a measured program.
type user struct {
	kubeconfig, launcher string
	env                  []string
}

func (w *workspace) newUser(kubeconfig []byte) (*user, error) {
	home, err := os.MkdirTemp(w.dir, "home-")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(home, "kubeconfig")
	u := &user{kubeconfig: path, launcher: w.program("launch"), env: []string{"HOME=" + home, "KUBECONFIG=" + path, "PATH=" + w.dir}}
	return u, os.WriteFile(path, kubeconfig, 0o600)
}

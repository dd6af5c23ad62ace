// Package rig runs the built plugin against the lab, as its user would. It is test support.
package rig

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
)

// BinaryName is the file name under which kubectl finds the plugin.
const BinaryName = "kubectl-cozy_diagnose"

// Rig is a lab and a built plugin, shared by the tests of one package. Those tests do not run in parallel.
type Rig struct {
	*lab.Lab
	// BinDir holds the plugin.
	BinDir string
}

// Build compiles the plugin into a folder.
func Build(ctx context.Context, dir string) error {
	build := exec.CommandContext(ctx, "go", "build", "-ldflags=-s -w", "-o", filepath.Join(dir, BinaryName), "cozy-diagnose/cmd/"+BinaryName)
	if info, known := debug.ReadBuildInfo(); known && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		// The races that matter are the plugin's, so tests under the detector run a plugin that has it too.
		build.Args = slices.Insert(build.Args, 2, "-race")
	}
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the plugin: %w\n%s", err, output)
	}
	return nil
}

// Run starts the rig, runs a package's tests and stops it. TestMain returns afterwards, and the tests' status stands.
func (r *Rig) Run(m *testing.M, options lab.Options) {
	dir, err := os.MkdirTemp("", "cozy-rig-")
	must(err)
	defer func() { _ = os.RemoveAll(dir) }()
	r.BinDir = dir
	must(Build(context.Background(), dir))
	r.Lab, err = lab.Start(context.Background(), options)
	must(err)
	defer func() { _ = r.Close() }()
	m.Run()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Options returns scenario options for a tenant whose admin kubeconfig leads to the lab's tenant at this
// address, or straight to it if that is empty. Its .svc keys lead to a closed port, as they would from a laptop.
func (r *Rig) Options(t testing.TB, namespace, app, tenantURL string) scenario.Options {
	t.Helper()
	closed, err := lab.Closed()
	require.NoError(t, err)
	t.Cleanup(func() { _ = closed.Close() })
	outside, inside := r.Tenant.Kubeconfig(tenantURL), r.Tenant.Kubeconfig(closed.URL())
	return scenario.Options{
		Namespace: namespace, App: app, Now: time.Now(), CAPEM: r.Tenant.CAPEM(), ControlPlaneNode: lab.KubeletNode,
		Kubeconfigs: map[string][]byte{"super-admin.conf": outside, "super-admin.svc": inside, "admin.conf": outside, "admin.svc": inside},
	}
}

// Serve loads worlds into the lab until the test ends. Objects that several worlds share are loaded once.
func (r *Rig) Serve(t testing.TB, worlds ...*scenario.World) {
	t.Helper()
	t.Cleanup(func() { require.NoError(t, r.Reset()) })
	management, tenant := scenario.Merge(worlds...)
	require.NoError(t, r.Management.InstallCRDs(lab.CRDsFor(management)...))
	require.NoError(t, r.Management.Load(management))
	require.NoError(t, r.Tenant.Load(tenant))
}

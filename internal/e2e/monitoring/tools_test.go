//go:build monitoring

package monitoring_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/require"
)

// A package is unpacked into a folder of the user's cache by a script that runs in that folder.
type toolPackage struct{ folder, bin, script string }

var (
	condaHelm = toolPackage{"helm-4.2.0", "env/bin", `micromamba create -qy -p "$PWD/env" -c conda-forge --override-channels kubernetes-helm=4.2.0`}
	// conda-forge's Prometheus comes without promtool. Newer releases of Debian have that in a package of its own.
	debianPrometheus = toolPackage{"prometheus-debian", "usr/bin", `
		mkdir -p apt/partial
		private="-o Dir::State::Lists=$PWD/apt -o Dir::Cache=$PWD/apt"
		apt-get $private -q update
		apt-get $private -q download prometheus $(apt-cache $private pkgnames promtool)
		for deb in *.deb; do dpkg-deb -x "$deb" .; done
		rm -r apt *.deb`}

	toolPackages = map[string]toolPackage{"helm": condaHelm, "prometheus": debianPrometheus, "promtool": debianPrometheus}
)

// tool returns a program that is on the PATH, or else installs it once.
func tool(t *testing.T, name string) string {
	t.Helper()
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	from := toolPackages[name]
	dir := filepath.Join(cache, "cozy-diagnose", from.folder)
	require.NoError(t, os.MkdirAll(filepath.Dir(dir), 0o755))
	lock := flock.New(dir + ".lock")
	require.NoError(t, lock.Lock())
	defer func() { _ = lock.Unlock() }()

	marker := filepath.Join(dir, "complete")
	if _, err := os.Stat(marker); err != nil {
		require.NoError(t, os.RemoveAll(dir))
		require.NoError(t, os.Mkdir(dir, 0o755))
		install := exec.CommandContext(t.Context(), "sh", "-ec", from.script)
		install.Dir = dir
		output, err := install.CombinedOutput()
		require.NoError(t, err, "cannot install %s, so put it on the PATH:\n%s", name, output)
		require.NoError(t, os.WriteFile(marker, nil, 0o644))
	}
	return filepath.Join(dir, from.bin, name)
}

package access_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
)

func TestEveryFormOfNameFindsTheCluster(t *testing.T) {
	world := scenario.Healthy(options(t, ""))
	pool := world.AddPoolRelease("batch", 1)
	world.AddRelease("version")
	user := serve(t, world, scenario.Healthy(shared.Options(t, "tenant-red", app, "")))
	release := world.ReleaseName()
	for _, arguments := range [][]string{
		{"-n", namespace, app},
		{"-n", namespace, release},
		{"-n", namespace, "hr/" + release},
		{"-n", namespace, world.Cluster.Addons[0].Name},
		{"-n", namespace, pool.Release.Name},
		{"-n", namespace, app, release, pool.Release.Name},
		{namespace + "/" + app},
		{"-n", "tenant-red", namespace + "/" + release},
	} {
		found := user.Plugin(append(arguments, "-o", "json")...).Release()
		assert.Equal(t, namespace+"/"+release, found.Path(), arguments)
	}
	assert.Equal(t, "version", user.Plugin("-n", namespace, "hr/version", "-o", "json").Release().Name)

	requireError(t, user.Plugin("-n", namespace, "shoe", "--fix", "--yes"), `"shoe" not found in namespace `+namespace)
	requireError(t, user.Plugin("-n", namespace, "hr/"+app), "not found")
	requireError(t, user.Plugin("-A", app, "--fix", "--yes"), "ambiguous", namespace+"/"+release, "tenant-red/"+release)
}

func TestCompletionThroughKubectl(t *testing.T) {
	user := serve(t, scenario.Healthy(options(t, "")), scenario.Flux(shared.Options(t, "tenant-red", "blog", "")))
	link := filepath.Join(shared.BinDir, "kubectl_complete-cozy_diagnose")
	require.NoError(t, os.Symlink(rig.BinaryName, link))
	t.Cleanup(func() { _ = os.Remove(link) })
	complete := func(words ...string) []string {
		result := user.Start(user.Command(shared.Kubectl(), append([]string{"__complete", "cozy-diagnose"}, words...)...))()
		require.Zero(t, result.Status, result.String())
		lines := strings.Fields(result.Stdout)
		require.Equal(t, ":4", lines[len(lines)-1], "file names are not offered")
		return lines[:len(lines)-1]
	}
	assert.Equal(t, []string{"tenant-blue", "tenant-red"}, complete("-n", "ten"))
	assert.Equal(t, []string{app}, complete("-n", namespace, "sh"))
	assert.Equal(t, []string{"kubernetes-shop-cilium"}, complete("-n", namespace, "kubernetes-shop-ci"))
	assert.Equal(t, []string{"hr/blog"}, complete("-n", "tenant-red", "hr/"))
	assert.Equal(t, []string{"blog"}, complete("-A", "bl"))
	assert.Equal(t, []string{"tenant-red/blog"}, complete("tenant-red/"))
	assert.Empty(t, complete("-n", "tenant-red", "blog", "bl"), "a name is offered once")
	assert.Equal(t, []string{"port-forward"}, complete("--tenant-access", "p"))
	assert.Equal(t, []string{"DependencyCycle", "DependencyMissing", "DependencyRefused"}, complete("--only", "Dep"))
	assert.Equal(t, []string{"management"}, complete("--context", ""))
	assert.Empty(t, complete("--server", open(t, lab.Closed).URL(), "-n", namespace, "sh"))
}

package saved_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

func tarOf(t testing.TB, files map[string]string, extra ...*tar.Header) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		require.NoError(t, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))}))
		_, err := archive.Write([]byte(files[name]))
		require.NoError(t, err)
	}
	for _, header := range extra {
		require.NoError(t, archive.WriteHeader(header))
	}
	// This fails only where a header promises more than follows it, which is then what the test wants.
	_ = archive.Close()
	return out.Bytes()
}

func gzipOf(t testing.TB, content []byte) string {
	t.Helper()
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, err := packer.Write(content)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	return out.String()
}

// bothWays loads the files as a folder and as an archive.
func bothWays(t *testing.T, role saved.Role, files map[string]string) []*saved.Store {
	t.Helper()
	unpacked, err := load(role, []string{folderWith(t, files)}, nil)
	require.NoError(t, err)
	return []*saved.Store{unpacked, mustParse(t, role, gzipOf(t, tarOf(t, files)))}
}

func outcome(t *testing.T, store *saved.Store, kind source.Kind, namespace, name string) saved.Outcome {
	_, err := store.Get(t.Context(), kind, namespace, name)
	return saved.OutcomeOf(err)
}

const emptyJobs = `{"kind":"JobList","apiVersion":"batch/v1","metadata":{"resourceVersion":"7"},"items":null}`

func running(kind source.Kind, namespace, name string) string {
	return manifest(kind, namespace, name, uid, "status: {phase: Running}")
}

func TestABundleIsCompleteOnlyWhereItShowsIt(t *testing.T) {
	pod := running(source.Pod, "tenant-oak", "web")
	for name, tc := range map[string]struct {
		files      map[string]string
		pods, jobs saved.Outcome
	}{
		"cozyreport": {map[string]string{
			"r/kubernetes/helmreleases.txt": table, "r/kubernetes/helmreleases/tenant-oak/mill/hr.yaml": releaseYAML,
			"r/kubernetes/pods/tenant-oak/web/pod.yaml": pod, "r/flux/gitrepositories.yaml": forbidden, "r/kamaji/planes.yaml": list(),
			"r/kubernetes/pods/tenant-oak/web/logs.txt": secretYAML,
		}, saved.NotSaved, saved.NotSaved},
		"crust-gather": {map[string]string{
			"host/collected.timestamp": `"2026-03-01 11:00:00.500000000 UTC"`, "host/namespaces/tenant-oak/mill.yaml": releaseYAML,
			"host/namespaces/tenant-oak/v1/pod/web.yaml": pod,
		}, saved.NotFound, saved.NotSaved},
		"troubleshoot": {map[string]string{
			"b/cluster-resources/custom-resources/helmreleases/tenant-oak.json": "[" + compactJSON(t, releaseYAML) + "]",
			"b/cluster-resources/pods/tenant-oak.json":                          prettyJSON(t, list(pod)),
			"b/cluster-resources/jobs/tenant-oak.json":                          emptyJobs,
			"b/cluster-resources/groups.json":                                   `[{"name": "apps"}]`,
		}, saved.NotFound, saved.NotFound},
		"cluster-info": {map[string]string{
			"d/tenant-oak/replication-controllers.json": "", "d/tenant-oak/pods.json": prettyJSON(t, list(pod)), "d/tenant-oak/jobs.json": emptyJobs,
		}, saved.NotFound, saved.NotFound},
	} {
		t.Run(name, func(t *testing.T) {
			for _, store := range bothWays(t, saved.Management, tc.files) {
				assert.Equal(t, saved.Succeeded, outcome(t, store, source.Pod, "tenant-oak", "web"))
				assert.Equal(t, tc.pods, outcome(t, store, source.Pod, "tenant-oak", "other"))
				assert.Equal(t, tc.jobs, outcome(t, store, source.Job, "tenant-oak", "other"))
				assert.Equal(t, saved.NotSaved, outcome(t, store, source.Job, "tenant-elm", "other"))
				assert.Equal(t, saved.NotSaved, outcome(t, store, source.Secret, "tenant-oak", "join"))
				assert.NotEmpty(t, store.Skipped)
			}
		})
	}
}

func TestClustersOfABundleAreKeptApart(t *testing.T) {
	const stamp = `"2026-03-01 11:00:00.000000000 UTC"`
	files := map[string]string{
		"s/host/collected.timestamp": stamp, "s/host/mill.yaml": releaseYAML,
		"s/guest/collected.timestamp": stamp, "s/guest/own-flux.yaml": running(source.HelmRelease, "apps", "own"),
		"s/guest/binding.yaml": manifest(source.ClusterRoleBinding, "", "kubeadm:kubelet-bootstrap"),
	}
	for _, store := range bothWays(t, saved.Management, files) {
		assert.Equal(t, []string{"tenant-oak/kubernetes-mill"}, names(t, store, source.Query{Kind: source.HelmRelease}))
		assert.Len(t, store.SetAside, 1)
		assert.Equal(t, "2026-03-01T11:00:00Z", store.CapturedAt.Format(time.RFC3339))
	}
	for _, store := range bothWays(t, saved.Tenant, files) {
		assert.Equal(t, saved.Succeeded, outcome(t, store, source.HelmRelease, "apps", "own"))
		assert.Equal(t, saved.NotSaved, outcome(t, store, source.HelmRelease, "tenant-oak", "kubernetes-mill"))
	}
	files["s/tenantkubeconfig-b/collected.timestamp"] = stamp
	_, err := parse(saved.Tenant, gzipOf(t, tarOf(t, files)))
	assert.ErrorContains(t, err, "several tenants: in.yaml:s/guest, in.yaml:s/tenantkubeconfig-b")
}

func TestATenantsFileInAFolderIsSetAside(t *testing.T) {
	for _, store := range bothWays(t, saved.Management, map[string]string{
		"management.yaml": list(releaseYAML, running(source.Cluster, "tenant-oak", "mill")),
		"tenant.yaml":     list(running(source.Pod, "kube-system", "dns"), manifest(source.ClusterRoleBinding, "", "kubeadm:get-nodes")),
	}) {
		assert.Empty(t, names(t, store, source.Query{Kind: source.Pod}))
		assert.Len(t, store.SetAside, 1)
	}
}

func TestLinksInAnArchiveAreNotFollowed(t *testing.T) {
	outside := folderWith(t, map[string]string{"secret": secretYAML}) + "/secret"
	store := mustParse(t, saved.Management, gzipOf(t, tarOf(t, map[string]string{"../../releases": releaseYAML},
		&tar.Header{Name: "soft.yaml", Typeflag: tar.TypeSymlink, Linkname: outside}, &tar.Header{Name: "hard.yaml", Typeflag: tar.TypeLink, Linkname: outside})))
	assert.Empty(t, names(t, store, source.Query{Kind: source.Secret}))
	assert.Equal(t, []string{"in.yaml:soft.yaml", "in.yaml:hard.yaml"}, store.Skipped)
}

func TestBadArchives(t *testing.T) {
	files := map[string]string{"releases.yaml": list(releaseYAML, secretYAML)}
	whole := gzipOf(t, tarOf(t, files))
	for length := 2; length < len(whole); length++ {
		_, err := parse(saved.Management, whole[:length])
		require.ErrorContains(t, err, "cut short", "cut to %d of %d bytes", length, len(whole))
	}
	for cause, content := range map[string]string{
		"damaged":                        whole[:len(whole)-6] + "\x00\x00" + whole[len(whole)-4:],
		"not a tar archive":              gzipOf(t, []byte(secretYAML)),
		"holds no Kubernetes objects":    gzipOf(t, tarOf(t, map[string]string{"notes.txt": "none"})),
		"larger than the limit of 8 GiB": gzipOf(t, tarOf(t, files, &tar.Header{Name: "huge.log", Size: saved.MaxSize})),
		"a.yaml: line 1: the List":       gzipOf(t, tarOf(t, map[string]string{"a.yaml": strings.Split(list(secretYAML), "\nkind: List")[0]})),
	} {
		_, err := parse(saved.Management, content)
		requireSafe(t, err)
		assert.ErrorContains(t, err, cause)
	}
}

func FuzzArchive(f *testing.F) {
	const index = "apiVersion: cozy-diagnose/v1\nkind: Snapshot\ncapturedAt: 2026-03-01T11:00:00Z\nmanagement: {file: m.yaml, reads: [{kind: Secret, outcome: succeeded}]}\n"
	f.Add(tarOf(f, map[string]string{"a/releases.yaml": list(releaseYAML, secretYAML), "a/table.txt": table}, &tar.Header{Name: "l", Typeflag: tar.TypeSymlink}))
	f.Add(tarOf(f, map[string]string{"b/cluster-resources/jobs/a.json": emptyJobs, "tenant/collected.timestamp": "", "tenant/a.yaml": secretYAML}))
	f.Add(tarOf(f, map[string]string{"s/index.yaml": index, "s/m.yaml": list(secretYAML)}))
	// The input is packed here, since hardly any change to packed bytes would get past gzip's checksum.
	f.Fuzz(func(t *testing.T, archive []byte) {
		input, err := saved.ReadStream("in.tgz", strings.NewReader(gzipOf(t, archive)))
		var store *saved.Store
		switch {
		case err != nil:
		case input.IsSnapshot():
			_, err = input.Snapshot()
		default:
			store, err = input.Store(saved.Management)
		}
		if err != nil {
			require.NotRegexp(t, `[\x00-\x1f]`, err.Error())
		} else if store != nil {
			require.True(t, json.Valid([]byte(contents(t, store))))
		}
	})
}

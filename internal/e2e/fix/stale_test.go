package fix_test

import (
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/live"
)

// laggingCache answers every list that allows an old answer with the management cluster's objects as they are now.
func laggingCache(t *testing.T) lab.Hook {
	now, err := shared.Management.Client.CoreV1().Namespaces().List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	return lab.Before(func(r *http.Request) {
		if query := r.URL.Query(); query.Has("resourceVersion") {
			query.Set("resourceVersion", now.ResourceVersion)
			query.Set("resourceVersionMatch", string(metav1.ResourceVersionMatchExact))
			r.URL.RawQuery = query.Encode()
		}
	})
}

func pause(t *testing.T, world *scenario.World) {
	world.Cluster.Paused = true
	assert.NoError(t, shared.Management.Load(world.Management()))
}

func TestAPauseIsSeenWhileTheCacheLags(t *testing.T) {
	s := serve(t, deadlocked(t))
	s.logIn(shared.Management.Kubeconfig(proxy(t, shared.Management, laggingCache(t))))
	s.requireRefused(s.fixAfter(func() { pause(t, s.world) }), "paused")
	assert.False(t, s.diagnose().Release().Fix.Available, "a diagnosis sees it too")
}

func TestAPauseJustBeforeTheWriteIsRespected(t *testing.T) {
	var world *scenario.World
	var confirmed atomic.Bool
	// By the tenant's first read after the question, the Clusters have been listed again.
	world = deadlocked(t, afterReads(0, &confirmed, func() { pause(t, world) }))
	s := serve(t, world)
	s.requireRefused(s.fixAfter(func() { confirmed.Store(true) }, "--tenant-access=direct"), "paused")
}

func TestControllersAreReadAsTheyAreNowWhileTheCacheLags(t *testing.T) {
	const label = "example.org/sparse"
	controllers := func(state string, namespaces ...string) (all []*unstructured.Unstructured) {
		for _, namespace := range namespaces {
			meta := metav1.ObjectMeta{Namespace: namespace, Name: "manager", Labels: map[string]string{label: state}}
			all = append(all, lab.Unstructured(&appsv1.Deployment{ObjectMeta: meta}))
		}
		return all
	}
	for _, c := range []struct {
		namespaces []string
		lastPath   string
	}{
		{[]string{"sparse-a"}, "/apis/apps/v1/namespaces/sparse-a/deployments"},
		{[]string{"sparse-a", "sparse-b"}, "/apis/apps/v1/deployments"},
	} {
		require.NoError(t, shared.Management.Load(controllers("old", c.namespaces...)))
		var lastPath atomic.Pointer[string]
		lag, note := laggingCache(t), lab.Before(func(r *http.Request) { lastPath.Store(&r.URL.Path) })
		config, err := clientcmd.RESTConfigFromKubeConfig(shared.Management.Kubeconfig(proxy(t, shared.Management, note, lag)))
		require.NoError(t, err)
		client, err := live.New(config, 0)
		require.NoError(t, err)
		require.NoError(t, shared.Management.Load(controllers("new", c.namespaces...)))

		var states []string
		query := source.Query{Kind: source.Deployment, Labels: label, Sparse: true}
		require.NoError(t, client.List(t.Context(), query, func(raw []byte) error {
			head, err := read.Decode[read.Head](raw)
			states = append(states, head.Metadata.Labels[label])
			return err
		}))
		assert.Equal(t, slices.Repeat([]string{"new"}, len(c.namespaces)), states)
		assert.Equal(t, c.lastPath, *lastPath.Load())
	}
	require.NoError(t, shared.Management.Delete(controllers("new", "sparse-a", "sparse-b")...))
}

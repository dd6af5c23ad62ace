package fix_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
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

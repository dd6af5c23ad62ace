// Package fleet_test runs the plugin over many releases at once, with few rights, and against servers that misbehave.
package fleet_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// patience only keeps a broken build from hanging the suite.
const patience = time.Minute

var shared rig.Rig

func TestMain(m *testing.M) { shared.Run(m, lab.Options{Audit: true}) }

// options are those of the app in a namespace of its own, with its tenant at this address.
func options(t *testing.T, app, tenantURL string) scenario.Options {
	t.Helper()
	return shared.Options(t, "tenant-"+app, app, tenantURL)
}

func build(t *testing.T, name string, o scenario.Options) *scenario.World {
	t.Helper()
	all := catalogue()
	at := slices.IndexFunc(all, func(s scenario.Scenario) bool { return s.Name == name })
	require.NotEqual(t, -1, at, "no scenario is named %s", name)
	return all[at].Build(o)
}

var catalogue = sync.OnceValue(scenario.All)

// world builds a scenario of the catalogue for an app whose tenant answers.
func world(t *testing.T, name, app string) *scenario.World {
	t.Helper()
	return build(t, name, options(t, app, ""))
}

// worlds builds each scenario in its own namespace.
func worlds(t *testing.T, prefix string, names ...string) []*scenario.World {
	t.Helper()
	built := make([]*scenario.World, len(names))
	for i, name := range names {
		app := fmt.Sprintf("%s%03d", prefix, i)
		// The lab's tenant must not answer for a cluster whose own is down.
		if built[i] = world(t, name, app); built[i].Cluster != nil && built[i].Tenant() == nil {
			built[i] = build(t, name, options(t, app, closedPort(t).URL()))
		}
	}
	return built
}

func closedPort(t *testing.T) *lab.Endpoint {
	t.Helper()
	closed, err := lab.Closed()
	require.NoError(t, err)
	t.Cleanup(func() { _ = closed.Close() })
	return closed
}

// forwardTo leads the port-forwards of some worlds to these addresses, and all others to the tenant.
func forwardTo(urls map[*scenario.World]string) {
	shared.Kubelet.SetRoute(func(namespace, _ string, _ int32) string {
		for w, url := range urls {
			if w.Namespace == namespace {
				return strings.TrimPrefix(url, "https://")
			}
		}
		return shared.Tenant.Address()
	})
}

func ofKind(objects []*unstructured.Unstructured, kind string) []*unstructured.Unstructured {
	return slices.DeleteFunc(slices.Clone(objects), func(object *unstructured.Unstructured) bool { return object.GetKind() != kind })
}

func pathOf(w *scenario.World) string { return w.Namespace + "/" + w.ReleaseName() }

func paths(r report.Report) []string {
	var all []string
	for _, release := range r.Releases {
		all = append(all, release.Path())
	}
	return all
}

func entryOf(t *testing.T, r report.Report, w *scenario.World) report.Release {
	t.Helper()
	at := slices.Index(paths(r), pathOf(w))
	require.NotEqual(t, -1, at, "%s is not in the report", pathOf(w))
	return r.Releases[at]
}

func codesOf(release report.Release) []report.Code {
	var codes []report.Code
	for _, finding := range release.Findings {
		codes = append(codes, finding.Code)
	}
	return codes
}

// diagnoses reduces a report to each release's verdict and codes.
func diagnoses(r report.Report) map[string]string {
	reduced := map[string]string{}
	for _, release := range r.Releases {
		reduced[release.Path()] = fmt.Sprintf("%s %v", release.Verdict, codesOf(release))
	}
	return reduced
}

// unreadOf is every failed read of a report, one to a line.
func unreadOf(r report.Report) string {
	var lines strings.Builder
	all := r.Unread
	for _, release := range r.Releases {
		all = slices.Concat(all, release.Unread)
	}
	for _, unread := range all {
		fmt.Fprintf(&lines, "%s: %s\n", unread.What, unread.Reason)
	}
	return lines.String()
}

// assertNothingInvented compares a report made with less to go on against the full one.
func assertNothingInvented(t *testing.T, full, partial report.Report) {
	t.Helper()
	for _, whole := range full.Releases {
		at := slices.Index(paths(partial), whole.Path())
		// An entry that is no release goes with the list of its kind, which is then named as unread.
		if at < 0 && whole.Kind != "HelmRelease" && len(partial.Unread) > 0 {
			continue
		}
		if !assert.NotEqual(t, -1, at, "%s is lost", whole.Path()) {
			continue
		}
		release := partial.Releases[at]
		for _, finding := range release.Findings {
			// Flux's own account of a failure stands in for a cause that could not be read.
			quotesFlux := finding.Code == "ReleaseFailed" && whole.Verdict == report.Blocked
			// Without its Pods, all that is known of a workload behind a hook is that it is not ready.
			lessSpecific := finding.Code == "WorkloadNotReady" && whole.Has("HookBehindWait")
			assert.True(t, whole.Has(finding.Code) || quotesFlux || lessSpecific, "%s: invented %s beside %v: %s", whole.Path(), finding.Code, codesOf(whole), finding.Summary)
		}
		if release.Verdict == report.Healthy {
			assert.Equal(t, report.Healthy, whole.Verdict, "%s is called healthy despite %v", whole.Path(), codesOf(whole))
		}
	}
}

// proxy returns an address in front of a cluster.
func proxy(t *testing.T, cluster *lab.Cluster, hooks ...lab.Hook) string {
	t.Helper()
	endpoint, err := cluster.Proxy(hooks...)
	require.NoError(t, err)
	t.Cleanup(func() { _ = endpoint.Close() })
	return endpoint.URL()
}

// adminBehind is the admin, with hooks between them and the management cluster.
func adminBehind(t *testing.T, hooks ...lab.Hook) *rig.User {
	t.Helper()
	return shared.User(t, shared.Management.Kubeconfig(proxy(t, shared.Management, hooks...)))
}

// onList applies a hook to the lists of one resource.
func onList(resource string, hook lab.Hook) lab.Hook {
	return lab.When(func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/"+resource) }, hook)
}

func afterFirst(hook lab.Hook) lab.Hook {
	var seen atomic.Bool
	return lab.When(func(*http.Request) bool { return seen.Swap(true) }, hook)
}

func isLaterPage(r *http.Request) bool {
	return strings.HasSuffix(r.URL.Path, "/helmreleases") && r.URL.Query().Has("continue")
}

// trap holds every request that reaches it, and closes sprung at the first.
func trap() (hook lab.Hook, sprung <-chan struct{}) {
	reached := make(chan struct{})
	spring := sync.OnceFunc(func() { close(reached) })
	return func(w http.ResponseWriter, r *http.Request) bool {
		spring()
		return lab.Hold(patience)(w, r)
	}, reached
}

func await(t *testing.T, event <-chan struct{}) {
	t.Helper()
	select {
	case <-event:
	case <-time.After(patience):
		require.FailNow(t, "the awaited request never came")
	}
}

// transcript is a stream that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *transcript) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(data)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

func (s *transcript) await(t *testing.T, text string) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Contains(c, s.String(), text) }, patience, 20*time.Millisecond)
}

// running is the plugin in mid-run.
type running struct {
	command *exec.Cmd
	stderr  *transcript
	wait    func() rig.Result
}

func start(user *rig.User, arguments ...string) running {
	r := running{command: user.PluginCommand(arguments...), stderr: &transcript{}}
	r.command.Stderr = r.stderr
	r.wait = user.Start(r.command)
	return r
}

func (r running) interrupt(t *testing.T) rig.Result {
	t.Helper()
	require.NoError(t, r.command.Process.Signal(os.Interrupt))
	return r.wait()
}

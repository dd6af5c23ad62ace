// Package monitoring_test runs what finds the faults that nobody is looking at against real API servers: serve-metrics,
// and Packages and Kustomizations. The tests that need helm or Prometheus are behind the build tag "monitoring".
package monitoring_test

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
)

const (
	patience = 2 * time.Minute
	poll     = 50 * time.Millisecond
	stuck    = 3 * time.Hour
)

var shared rig.Rig

func TestMain(m *testing.M) { shared.Run(m, lab.Options{Audit: true}) }

func deadlocked(t *testing.T) *scenario.World {
	return scenario.Installed(shared.Options(t, "tenant-blue", "shop", ""), stuck).Deadlock()
}

// adminBehind is an administrator whose requests pass through the hooks.
func adminBehind(t *testing.T, hooks ...lab.Hook) *rig.User {
	proxy, err := shared.Management.Proxy(hooks...)
	require.NoError(t, err)
	t.Cleanup(func() { _ = proxy.Close() })
	return shared.User(t, shared.Management.Kubeconfig(proxy.URL()))
}

// server is a program that chose a port on loopback, and said which in its log.
type server struct {
	t       *testing.T
	command *exec.Cmd
	wait    func() rig.Result
	logPath string
	address string
}

func startServer(t *testing.T, user *rig.User, command *exec.Cmd, announcement string) *server {
	t.Helper()
	s := &server{t: t, command: command, logPath: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(s.logPath)
	require.NoError(t, err)
	command.Stderr = log
	s.wait = user.Start(command)
	// The test's context has killed it by then.
	t.Cleanup(func() {
		if command.ProcessState == nil {
			_ = command.Wait()
		}
		_ = log.Close()
	})
	announced := regexp.MustCompile(announcement + `(127\.0\.0\.1:[1-9]\d*)`)
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Regexp(c, announced, s.log()) }, patience, poll)
	s.address = announced.FindStringSubmatch(s.log())[1]
	return s
}

// startExporter takes the arguments after `kubectl cozy-diagnose`. A later --listen wins over any among them.
func startExporter(t *testing.T, user *rig.User, arguments ...string) *server {
	t.Helper()
	return startServer(t, user, user.PluginCommand(append(arguments, "--listen=127.0.0.1:0")...), "serving http://")
}

func (s *server) log() string {
	text, _ := os.ReadFile(s.logPath)
	return string(text)
}

func (s *server) get(t require.TestingT, path string) (status int, body string) {
	response, err := http.Get("http://" + s.address + path)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(text)
}

// scrape returns the plugin's own series, each by its name without the prefix, and its labels.
func (s *server) scrape(t require.TestingT) map[string]float64 {
	status, body := s.get(t, "/metrics")
	require.Equal(t, http.StatusOK, status, body)
	series := map[string]float64{}
	for line := range strings.Lines(body) {
		if sample, isOurs := strings.CutPrefix(line, "cozy_diagnose_"); isOurs {
			name, value, _ := strings.Cut(strings.TrimSpace(sample), " ")
			number, err := strconv.ParseFloat(value, 64)
			require.NoError(t, err, line)
			series[name] = number
		}
	}
	return series
}

// awaitPasses returns the series once more passes have ended with this result.
func (s *server) awaitPasses(result string, more float64) map[string]float64 {
	s.t.Helper()
	counter := `passes_total{result="` + result + `"}`
	want := s.scrape(s.t)[counter] + more
	require.EventuallyWithT(s.t, func(c *assert.CollectT) { assert.GreaterOrEqual(c, s.scrape(c)[counter], want, s.log()) }, patience, poll)
	return s.scrape(s.t)
}

func (s *server) awaitOK(path string) {
	s.t.Helper()
	require.EventuallyWithT(s.t, func(c *assert.CollectT) {
		status, _ := s.get(c, path)
		assert.Equal(c, http.StatusOK, status, s.log())
	}, patience, poll)
}

func (s *server) terminate() rig.Result {
	require.NoError(s.t, s.command.Process.Signal(syscall.SIGTERM))
	return s.wait()
}

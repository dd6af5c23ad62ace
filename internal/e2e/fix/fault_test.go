package fix_test

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// loseReply has the tenant carry a request out, and then cuts the reply off.
func loseReply(t *testing.T) lab.Hook {
	return lab.First(1, func(_ http.ResponseWriter, r *http.Request) bool {
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		request := shared.Tenant.Client.CoreV1().RESTClient().Verb(r.Method).AbsPath(r.URL.Path)
		assert.NoError(t, request.SetHeader("Content-Type", "application/json").Body(body).Do(r.Context()).Error())
		panic(http.ErrAbortHandler)
	})
}

func TestWriteSurvivesAPassingFault(t *testing.T) {
	for name, c := range map[string]struct {
		world   *scenario.World
		outcome report.Outcome
	}{
		"503":               {deadlocked(t, onCreate(lab.First(2, lab.Fail(http.StatusServiceUnavailable)))), report.Created},
		"lost create reply": {deadlocked(t, onCreate(loseReply(t))), report.Created},
		"lost update reply": {unjoined(t, lab.On(http.MethodPut, secretsPath, loseReply(t))).SetTokenKey("token-id", "zzzzzz"), report.Replaced},
		"lost delete reply": {wrongType(unjoined(t, lab.On(http.MethodDelete, secretsPath, loseReply(t)))), report.Replaced},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, c.world)
			fix := s.requireOutcome(s.fix("--replace", "--tenant-access=direct"), c.outcome, 0)
			assert.True(t, fix.Verified)
			assert.NotEmpty(t, fix.Undo)
			requireChartsSecret(t, s.world)
		})
	}
}

func TestLastingServerErrorFails(t *testing.T) {
	s := serve(t, deadlocked(t, onCreate(lab.Fail(http.StatusInternalServerError))))
	fix := s.requireOutcome(s.fix("--tenant-access=direct"), report.Failed, 2)
	assert.Contains(t, fix.Reason, "500")
	assert.Empty(t, fix.Undo)
	assert.Nil(t, stored(t, s.world))
}

func TestCtrlCLeavesADeleteAndCreateComplete(t *testing.T) {
	started := make(chan *exec.Cmd, 1)
	// The signal comes at the delete, and again at the create.
	interrupt := lab.Before(func(*http.Request) {
		command := <-started
		assert.NoError(t, command.Process.Signal(os.Interrupt))
		started <- command
	})
	s := serve(t, wrongType(unjoined(t, lab.On(http.MethodDelete, secretsPath, interrupt), onCreate(interrupt))))
	command := s.PluginCommand(s.arguments("--fix", "--yes", "--replace", "--tenant-access=direct")...)
	wait := s.Start(command)
	started <- command
	result := wait()
	assert.True(t, s.requireOutcome(result, report.Replaced, 0).Verified)
	assert.Contains(t, result.Stdout, "Interrupted")
	requireChartsSecret(t, s.world)
}

func TestClosedPipeDoesNotKillRepairs(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer closeAll(reader, writer)
	worlds := []*scenario.World{deadlocked(t, onCreate(once(func() { closeAll(reader) }))), deadlocked(t)}
	s := serve(t, worlds...)
	command := s.PluginCommand("-A", "--fix", "--yes", "--tenant-access=direct")
	command.Stderr = writer
	require.NoError(t, command.Run())
	requireChartsSecret(t, worlds[1])
}

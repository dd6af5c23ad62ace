package fix_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

func TestTheServersClockDecidesWhatIsStuck(t *testing.T) {
	const fast = 15 * time.Minute
	o := options(t, "")
	o.Now = o.Now.Add(-fast)
	all := scenario.All()
	s := serve(t, all[slices.IndexFunc(all, func(s scenario.Scenario) bool { return s.Name == "token-job-running" })].Build(o))
	assert.Equal(t, report.Blocked, s.diagnose().Release().Verdict, "it would be stuck if the server's clock were ours")

	s.logIn(shared.Management.Kubeconfig(proxy(t, shared.Management, lab.ShiftClock(-fast))))
	result := s.diagnose()
	assert.Equal(t, report.Progressing, result.Release().Verdict)
	assert.WithinDuration(t, time.Now().Add(-fast), result.Report().ReadAt, time.Minute)
	assert.Contains(t, result.Report().Notes, "This machine's clock is 15m0s ahead of the API server's. All times are the server's.")
	s.requireRefused(s.fix(), "Job")
}

func TestThePlanSaysWhetherWorkersWait(t *testing.T) {
	waiting, revoked := deadlocked(t), scenario.Healthy(options(t, "")).DeleteToken()
	plan := serve(t, waiting, revoked).Plugin("-A", "--fix", "--dry-run").Stderr
	assert.Regexp(t, waiting.Namespace+`/.*\n.*\n  Workers: 2 waiting to join, since \S+Z \(\d+[hm]\w*\)\n`, plan)
	assert.Regexp(t, revoked.Namespace+`/.*\n.*\n  Workers: none is waiting to join\. The token may have been revoked on purpose\n`, plan)
}

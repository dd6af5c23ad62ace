package inspect_test

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source"
)

// failingReader hides some reads of a source. Which ones depends on the seed alone, and not on their order.
type failingReader struct {
	source.Reader
	seed   int
	hidden *atomic.Int64
}

var errHidden = errors.New("hidden by the test")

func (v failingReader) hides(kind source.Kind, name string) bool {
	// Odd seeds deny whole kinds, as RBAC does. Even ones lose single reads, as a network does.
	if v.seed%2 == 1 {
		name = ""
	}
	hash := fnv.New64()
	_, _ = fmt.Fprint(hash, v.seed, kind.Name, name, v.seed, "salt")
	if kind.Is(source.HelmRelease) || hash.Sum64()>>20%uint64(3+v.seed%7) != 0 {
		return false
	}
	v.hidden.Add(1)
	return true
}

func (v failingReader) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	if v.hides(kind, name) {
		return nil, errHidden
	}
	return v.Reader.Get(ctx, kind, namespace, name)
}

func (v failingReader) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	if v.hides(query.Kind, "list") {
		return errHidden
	}
	return v.Reader.List(ctx, query, each)
}

// vaguer lists, for a code, the codes that say less of the same fault. Hiding a fact may lead to those and no others.
var vaguer = map[report.Code][]report.Code{
	// Without the record or the Secret, all that is known is that the workload is not ready.
	"HookBehindWait": {"WorkloadNotReady"},
	// Flux's error may be older than the Secret.
	"KubeconfigMissing": {"ReleaseFailed"},
	// Without the disk or the instance, the VM is still not up.
	"VMDiskNotReady":  {"VMNotRunning"},
	"VMUnschedulable": {"VMNotRunning"},
	// Plain saved files have no cluster-info, and the finding then asks for it to be checked.
	"KubeadmTokenUnsigned":   {"WorkerSilent"},
	"InfrastructureNotReady": {"ControlPlaneNotReady"},
	// Without a look at what refused it, Flux's last error stands.
	"RetriesExhausted": {"ApplyRejected", "ImmutableField"},
	// Without the controller's flags, all that shows is that it has never acted on the release.
	"SourceNotReady": {"ReleaseNotReconciled"},
	// Without the Pods that wait for it, a dead autoscaler is one more workload that is down.
	"AutoscalerNotScaling": {"WorkloadDegraded"},
	// Without the Job's spec, which says what it is for, so is a Job whose Pod cannot start.
	"BootstrapTemplateStale": {"WorkloadDegraded"},
	"TokenJobFailed":         {"WorkloadDegraded"},
}

var stoppedController = regexp.MustCompile(`Deployment \S+, the controller that should act on it`)

func namesStoppedController(f report.Finding) bool { return stoppedController.MatchString(f.Summary) }

// remainsTrue reports whether a finding that only the partial report has says nothing that the full one denies.
func remainsTrue(s scenario.Scenario, full report.Release, finding report.Finding) bool {
	// Without the trouble that a stopped controller causes, the controller is still a warning.
	if finding.Severity == report.Warning && namesStoppedController(finding) {
		named := stoppedController.FindString(finding.Summary)
		return slices.ContainsFunc(full.Findings, func(f report.Finding) bool { return strings.Contains(f.Summary, named) })
	}
	return s.JustCured && slices.ContainsFunc(full.Awaiting, func(a report.Awaited) bool { return a.Code == finding.Code })
}

func TestHidingFactsLowersCertaintyAndInventsNoFault(t *testing.T) {
	var hidden atomic.Int64
	ran, lessCertain := 0, 0
	for _, s := range scenario.All() {
		t.Run(s.Name, func(t *testing.T) {
			ran++
			lessCertain += hideFacts(t, s, &hidden)
		})
	}
	// Some reads must fail, on average, however few scenarios are run.
	assert.Greater(t, hidden.Load(), int64(5*ran))
	assert.Greater(t, lessCertain, ran)
}

// hideFacts returns how many answers became less certain.
func hideFacts(t *testing.T, s scenario.Scenario, hidden *atomic.Int64) (lessCertain int) {
	const seeds = 24
	in := saveScenario(t, s, scenario.V1Beta1)
	whole := in.report(t)
	for seed := range seeds {
		failing := input{management: failingReader{in.management, seed, hidden}}
		if in.tenant != nil {
			failing.tenant = failingReader{in.tenant, seed + seeds, hidden}
		}
		partial := failing.report(t)
		for _, full := range whole.Releases {
			// A Package, a Kustomization or a lone Cluster has no entry when its list is hidden.
			isListed := slices.ContainsFunc(partial.Releases, func(r report.Release) bool { return r.Name == full.Name && r.Kind == full.Kind })
			if full.Kind != "HelmRelease" && !isListed {
				assert.True(t, partial.Incomplete || len(partial.Unread) > 0, "seed %d: %s went without a word", seed, full.Name)
				continue
			}
			got := entry(t, partial, full.Name)
			where := fmt.Sprintf("seed %d, %s: %s %v became %s %v, unread %v", seed, full.Name, full.Verdict, codesOf(full), got.Verdict, codesOf(got), got.Unread)
			checkNoInvention(t, s, full, got, where)
			if got.Verdict != full.Verdict || len(got.Findings) < len(full.Findings) {
				lessCertain++
				assert.NotEmpty(t, slices.Concat(got.Unread, partial.Unread), "what was lost is listed: %s", where)
			}
		}
	}
	return lessCertain
}

func checkNoInvention(t *testing.T, s scenario.Scenario, full, got report.Release, where string) {
	t.Helper()
	for _, finding := range got.Findings {
		// A note blames nothing, and beside "unknown" it promises nothing.
		if finding.Severity == report.Info && got.Verdict == report.Unknown {
			continue
		}
		implied := slices.ContainsFunc(full.Findings, func(f report.Finding) bool { return slices.Contains(vaguer[f.Code], finding.Code) }) ||
			slices.ContainsFunc(full.Awaiting, func(a report.Awaited) bool {
				return finding.Code == "WorkloadDegraded" && slices.Contains(vaguer[a.Code], finding.Code)
			})
		// These only repeat what Flux says of something that has failed.
		quoted := finding.Code == "ReleaseFailed" && (full.Failures > 0 || full.WaitsOn != nil) ||
			finding.Code == "KustomizationFailed" && full.Kind == "Kustomization"
		assert.True(t, full.Has(finding.Code) || implied || quoted || remainsTrue(s, full, finding), "invented %s: %s", finding.Code, where)
	}
	if full.Verdict != report.Healthy {
		assert.NotEqual(t, report.Healthy, got.Verdict, where)
	}
	assert.True(t, len(got.Cycle) == 0 || len(full.Cycle) > 0, "invented a cycle: %s", where)
	assert.True(t, !got.Fix.Available || full.Fix.Available, "offered a fix: %s", where)
}

//go:build deadlock

package deadlock_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/report"
)

const (
	// patience bounds a wait for something that must happen. It is long because the machine may be busy.
	patience = 4 * time.Minute
	tick     = 500 * time.Millisecond
)

// An answer reports whether a diagnosis is of one form.
type answer func(report.Release) bool

func progressing(got report.Release) bool {
	return got.Verdict == report.Progressing && len(got.Cycle) == 0 && len(faults(got)) == 0
}

func healthy(got report.Release) bool { return got.Verdict == report.Healthy && len(got.Unread) == 0 }

// theDeadlock names the token and the cycle through its hook, and nothing else.
func theDeadlock(got report.Release) bool {
	throughHook := slices.ContainsFunc(got.Cycle, func(edge report.Edge) bool {
		return edge.Kind == report.AfterWait && edge.From.Name == releaseName+"-bootstrap-token-tenant"
	})
	// Helm reads the pool as v1beta2, where it has no Ready condition, so the wait is for the add-on alone.
	throughAddon := slices.ContainsFunc(got.Cycle, func(edge report.Edge) bool {
		return edge.Kind == report.HelmWait && edge.To.Name == releaseName+"-cni"
	})
	return blockedBy(got, "BootstrapTokenMissing", "HookBehindWait") && got.Fix.Available && throughHook && throughAddon
}

func blockedBy(got report.Release, codes ...report.Code) bool {
	return got.Verdict == report.Blocked && got.RootCause == codes[0] && slices.Equal(faults(got), codes)
}

// faults are the codes of the findings that are more than notes.
func faults(got report.Release) (codes []report.Code) {
	for _, finding := range got.Findings {
		if finding.Severity != report.Info {
			codes = append(codes, finding.Code)
		}
	}
	return codes
}

// sample lets the providers take a step and runs the plugin, which must give one of the answers. A wrong sample fails
// the test without ending it, and leaves a snapshot among the test's artifacts.
func (s *story) sample(right ...answer) report.Release {
	s.t.Helper()
	s.stepProviders()
	s.samples++
	snapshot := filepath.Join(s.t.ArtifactDir(), fmt.Sprintf("sample-%d.tar.gz", s.samples))
	result := s.Plugin(releaseName, "-n", s.Namespace, "-o", "json", "--timeout", patience.String(), "--save", snapshot)
	got := result.Release()
	isRight := slices.ContainsFunc(right, func(is answer) bool { return is(got) })
	if isRight {
		require.NoError(s.t, os.Remove(snapshot))
	} else {
		s.t.Errorf("sample %d is wrong", s.samples)
	}
	if brief := fmt.Sprint(got.Verdict, faults(got), got.Summary); brief != s.lastSample {
		s.lastSample = brief
		s.t.Logf("sample %d: %s %v %s", s.samples, got.Verdict, faults(got), got.Summary)
		if !isRight {
			s.t.Log(result.Stdout)
		}
	}
	return got
}

// sampleUntil samples until the state holds, and at least once.
func (s *story) sampleUntil(state func() bool, right ...answer) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(tick) {
		s.sample(right...)
		if state() {
			return
		}
		if time.Now().After(deadline) {
			s.t.Fatal("the state was not reached\n", s.Kubectl("get", "helmreleases,machinedeployments,machines,pods,events"))
		}
	}
}

// sampleSteady samples a state that lasts, and returns the last diagnosis.
func (s *story) sampleSteady(right answer) (got report.Release) {
	s.t.Helper()
	for range 4 {
		time.Sleep(tick)
		got = s.sample(right)
	}
	return got
}

// settles samples a cluster that needs no help, until it has that many workers and reads healthy.
func (s *story) settles(workers int) {
	s.t.Helper()
	settled := s.settled(workers)
	s.sampleUntil(settled, progressing, func(got report.Release) bool {
		return healthy(got) && got.Tenant.ReleaseReady && got.Tenant.Workers.Ready >= workers
	})
	// Cluster API's summaries follow its Machines, so the last moments may still read progressing.
	s.sampleUntil(func() bool { return healthy(s.sample(progressing, healthy)) }, progressing, healthy)
	s.t.Logf("healthy after %d samples", s.samples)
}

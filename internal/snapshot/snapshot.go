package snapshot

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source/saved"
)

// Snapshot is a finished archive.
type Snapshot struct {
	Archive []byte
	// Differing names the entries for which it does not give the run's own verdict, codes and causes.
	Differing []string
}

// Run is inspector.Run, and also returns a snapshot of what it read. The index has what only the caller knows.
func Run(ctx context.Context, inspector inspect.Inspector, selection collect.Selection, index saved.Index) (inspect.Result, Snapshot, error) {
	r := &recording{management: newTape(), others: map[clusterName]*tape{}}
	now := inspector.Clock()
	inspector.Clock = func() time.Time { return now }
	management := recorder{inspector.Management, r, r.management}
	inspector.Management, inspector.Connector = management, connector{inspector.Connector, r}
	result, err := inspector.Run(ctx, selection)
	r.stop()
	if err != nil {
		return result, Snapshot{}, err
	}
	if ctx.Err() != nil {
		return result, Snapshot{}, nil
	}
	index.APIVersion, index.Kind, index.Version = saved.IndexVersion, saved.IndexKind, inspector.Version
	index.CapturedAt, index.LastSeen = now.Add(management.Skew()).UTC(), inspector.Seen
	index.Question.StuckAfter = metav1.Duration{Duration: inspector.StuckAfter}
	index.Question.TenantGiven, index.Question.TenantPinned = inspector.Connector.HasOverride(), inspector.PinTenantCA
	for _, note := range inspector.Notes {
		index.Notes = append(index.Notes, result.Scrub(note))
	}
	var s Snapshot
	if s.Archive, err = r.pack(index, result.Scrub); err == nil {
		s.Differing, err = differing(ctx, s.Archive, selection, result.Report)
	}
	if err != nil {
		return result, s, fmt.Errorf("cannot make the snapshot: %w", err)
	}
	return result, s, nil
}

func (r *recording) pack(index saved.Index, scrub func(string) string) ([]byte, error) {
	names := slices.SortedFunc(maps.Keys(r.others), func(a, b clusterName) int { return cmp.Compare(a.name, b.name) })
	c := newCopier(append(slices.Collect(maps.Values(r.others)), r.management), scrub)
	index.Management = c.describe(r.management, "management.yaml")
	tapes := map[string]*tape{index.Management.File: r.management}
	for i, name := range names {
		// A cluster's name could not be trusted as a file's.
		cluster := c.describe(r.others[name], fmt.Sprintf("cluster-%d.yaml", i+1))
		cluster.Name, cluster.IsTenant = name.name, name.isTenant
		index.Clusters = append(index.Clusters, cluster)
		if cluster.File != "" {
			tapes[cluster.File] = r.others[name]
		}
	}
	a := newArchive(index.CapturedAt)
	if err := a.addIndex(index); err != nil {
		return nil, err
	}
	for _, file := range slices.Sorted(maps.Keys(tapes)) {
		if err := a.addList(file, c, tapes[file].objects); err != nil {
			return nil, err
		}
	}
	return a.close()
}

func (c *copier) describe(t *tape, file string) saved.Cluster {
	if t.unreached != nil {
		return saved.Cluster{Error: c.message(t.unreached.Error())}
	}
	cluster := saved.Cluster{File: file}
	for request, err := range t.reads {
		if request.Outcome = saved.OutcomeOf(err); err != nil && request.Outcome != saved.NotFound {
			request.Error = c.message(err.Error())
		}
		cluster.Reads = append(cluster.Reads, request)
	}
	slices.SortFunc(cluster.Reads, func(a, b saved.Request) int {
		return slices.Compare([]string{a.Namespace, a.Kind, a.Group, a.Name, a.Labels}, []string{b.Namespace, b.Kind, b.Group, b.Name, b.Labels})
	})
	return cluster
}

// differing reads the archive back. What was left out or masked may have been what an answer rested on.
func differing(ctx context.Context, archive []byte, selection collect.Selection, original *report.Report) ([]string, error) {
	input, err := saved.ReadStream("the snapshot", bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	opened, err := input.Snapshot()
	if err != nil {
		return nil, err
	}
	replayed, err := inspect.Replay(opened, opened.CapturedAt).Run(ctx, selection)
	if err != nil {
		return nil, err
	}
	given := map[string]bool{}
	for _, entry := range replayed.Report.Releases {
		given[answerOf(entry)] = true
	}
	var names []string
	for _, entry := range original.Releases {
		if !given[answerOf(entry)] {
			names = append(names, entry.Path())
		}
	}
	return names, nil
}

func answerOf(entry report.Release) string {
	answer := fmt.Sprintln(entry.Kind, entry.Path(), entry.Verdict)
	for _, finding := range entry.Findings {
		answer += fmt.Sprintln(finding.Code, finding.Subject, finding.Cause.Object, finding.Cause.Reason)
	}
	return answer
}

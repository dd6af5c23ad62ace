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
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source/saved"
)

type Snapshot struct {
	Archive []byte
	// Differing names the entries for which it does not give the run's own verdict, codes and causes.
	Differing []string
}

// Run calls inspector.Run, and also returns a snapshot of what it read. The caller fills in what it knows of the
// index. If only the snapshot fails, the report is returned with the error.
func Run(
	ctx context.Context, inspector inspect.Inspector, selection collect.Selection, index saved.Index,
) (inspect.Result, Snapshot, error) {
	r := &recording{management: newClusterRecord(), others: map[saved.ClusterKey]*clusterRecord{}}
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
	quoted := quotesOf(result.Collected, inspector.Scrubber)
	index.Notes = facts.MapSlice(inspector.Notes, quoted.mask)
	made, replayed, err := r.packAndReplay(ctx, index, quoted, selection)
	// A message may have decided an answer without being quoted, as when it rules a cause out.
	if reworded := differing(result.Report, replayed, wordingOf); err == nil && len(reworded) > 0 {
		quoted.keepUnquoted(reworded)
		made, replayed, err = r.packAndReplay(ctx, index, quoted, selection)
	}
	if err != nil {
		return result, Snapshot{}, fmt.Errorf("cannot make the snapshot: %w", err)
	}
	return result, Snapshot{Archive: made, Differing: differing(result.Report, replayed, answerOf)}, nil
}

func (r *recording) pack(index saved.Index, quoted *quotes) ([]byte, error) {
	names := slices.SortedFunc(maps.Keys(r.others), func(a, b saved.ClusterKey) int { return cmp.Compare(a.Name, b.Name) })
	c := newCopier(append(slices.Collect(maps.Values(r.others)), r.management), quoted)
	index.Management = c.describe(r.management, "management.yaml")
	clusters := map[string]*clusterRecord{index.Management.File: r.management}
	for i, name := range names {
		// A cluster's name is not safe to use as a file name.
		cluster := c.describe(r.others[name], fmt.Sprintf("cluster-%d.yaml", i+1))
		cluster.Name, cluster.IsTenant = name.Name, name.IsTenant
		index.Clusters = append(index.Clusters, cluster)
		if cluster.File != "" {
			clusters[cluster.File] = r.others[name]
		}
	}
	return c.archive(index, clusters)
}

func (c *copier) describe(record *clusterRecord, file string) saved.Cluster {
	if record.unreached != nil {
		return saved.Cluster{Error: c.mask(record.unreached.Error()), Outcome: saved.OutcomeOf(record.unreached)}
	}
	cluster := saved.Cluster{File: file, Kinds: record.kinds}
	for request, err := range record.reads {
		if request.Outcome = saved.OutcomeOf(err); err != nil && request.Outcome != saved.NotFound {
			request.Error = c.mask(err.Error())
		}
		cluster.Reads = append(cluster.Reads, request)
	}
	slices.SortFunc(cluster.Reads, func(a, b saved.Request) int {
		return slices.Compare(
			[]string{a.Namespace, a.Kind, a.Group, a.Name, a.Labels},
			[]string{b.Namespace, b.Kind, b.Group, b.Name, b.Labels})
	})
	return cluster
}

// packAndReplay also diagnoses the archive, since an answer may have depended on what was left out or masked.
func (r *recording) packAndReplay(
	ctx context.Context, index saved.Index, quoted *quotes, selection collect.Selection,
) ([]byte, []report.Release, error) {
	archive, err := r.pack(index, quoted)
	if err != nil {
		return nil, nil, err
	}
	input, err := saved.ReadStream("the snapshot", bytes.NewReader(archive))
	if err != nil {
		return nil, nil, err
	}
	opened, err := input.Snapshot()
	if err != nil {
		return nil, nil, err
	}
	replayed, err := inspect.Replay(opened, opened.CapturedAt).Run(ctx, selection)
	if err != nil {
		return nil, nil, err
	}
	return archive, replayed.Report.Releases, nil
}

// differing returns, sorted, the entries that the replay does not describe in the same way.
func differing(original *report.Report, replayed []report.Release, describe func(report.Release) string) []string {
	given := map[string]bool{}
	for _, entry := range replayed {
		given[describe(entry)] = true
	}
	var names []string
	for _, entry := range original.Releases {
		if !given[describe(entry)] {
			names = append(names, entry.Path())
		}
	}
	slices.Sort(names)
	return names
}

// wordingOf is answerOf with the sentences too.
func wordingOf(entry report.Release) string {
	words := answerOf(entry) + fmt.Sprintln(entry.Summary, entry.Consequences)
	for _, awaited := range entry.Awaiting {
		words += fmt.Sprintln(awaited.What)
	}
	for _, finding := range entry.Findings {
		words += fmt.Sprintln(finding.Summary, finding.Cause.Message, finding.Evidence)
	}
	return words
}

func answerOf(entry report.Release) string {
	answer := fmt.Sprintln(entry.Kind, entry.Path(), entry.Verdict)
	for _, finding := range entry.Findings {
		answer += fmt.Sprintln(finding.Code, finding.Subject, finding.Cause.Object, finding.Cause.Reason)
	}
	return answer
}

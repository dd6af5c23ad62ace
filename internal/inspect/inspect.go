// Package inspect is one pass from a source to a report: collect, diagnose, sanitize.
package inspect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/diagnose"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/shell"
	"cozy-diagnose/internal/source"
)

// Inspector makes reports on one management cluster.
type Inspector struct {
	// Options.Now is set from Clock on each run.
	collect.Options
	Clock func() time.Time
	// Server corrects Clock. It is nil for saved input.
	Server     source.Clocked
	StuckAfter time.Duration
	// Seen is the newest time in saved input. It is zero for a live cluster.
	Seen  time.Time
	Shell shell.Commands
	// Rules are rules.Table unless they are set.
	Rules rules.Rows

	Version string
	Source  report.Source
	Context string
	Notes   []string
}

// Result is a report and the diagnoses behind it.
type Result struct {
	Report    *report.Report
	Diagnoses []diagnose.Diagnosis
	// Collected has the facts and the scrubber of every entry that was examined.
	Collected collect.Result
}

// Run reads the selection afresh. The report is sorted and safe to print.
func (i Inspector) Run(ctx context.Context, selection collect.Selection) (Result, error) {
	i.Now = i.Clock()
	collected, err := collect.Collect(ctx, i.Options, selection)
	if err != nil {
		return Result{}, err
	}
	notes := slices.Clone(i.Notes)
	if i.Server != nil {
		skew := i.Server.Skew()
		i.Now, notes = i.Now.Add(skew), append(notes, skewNotes(skew)...)
	}
	options := diagnose.Options{
		Clock: cause.Clock{Now: i.Now, StuckAfter: i.StuckAfter, Seen: cmp.Or(i.Seen, i.Now)}, Shell: i.Shell, Rules: i.Rules,
	}
	if options.Rules == nil {
		options.Rules = rules.Table
	}
	result := Result{
		Diagnoses: diagnose.Run(collected.Entries, options),
		Report: &report.Report{
			APIVersion: report.APIVersion, Kind: report.Kind, Version: i.Version, ReadAt: i.Now.UTC().Truncate(time.Second),
			Source: i.Source, Context: i.Context, Notes: notes, Incomplete: collected.Incomplete,
		},
	}
	result.Report.Releases = make([]report.Release, len(result.Diagnoses))
	for at, diagnosis := range result.Diagnoses {
		result.Report.Releases[at] = diagnosis.Release
	}
	for _, unread := range collected.Unread {
		result.Report.Unread = append(result.Report.Unread, report.Unread{What: unread.What, Reason: unread.Reason})
	}
	result.Report.Sanitize(i.Scrubber, func(at int) *scrub.Scrubber {
		return i.scrubberOf(result.Diagnoses[at], collected.Scrubbers)
	})
	result.Collected = collected
	result.Report.Sort()
	return result, nil
}

func skewNotes(skew time.Duration) []string {
	if skew.Abs() < time.Minute {
		return nil
	}
	way := "ahead of"
	if skew > 0 {
		way = "behind"
	}
	return []string{fmt.Sprintf("This machine's clock is %s %s the API server's. All times are the server's.", skew.Abs().Round(time.Minute), way)}
}

// scrubberOf knows an entry's own secrets, and those of the entries whose messages it quotes.
func (i Inspector) scrubberOf(diagnosis diagnose.Diagnosis, byEntry map[facts.Ref]*scrub.Scrubber) *scrub.Scrubber {
	known := []*scrub.Scrubber{cmp.Or(byEntry[diagnosis.Entry.Ref], i.Scrubber)}
	for _, quoted := range diagnosis.QuotedEntries {
		if other := byEntry[quoted]; other != nil && other.HasSecrets() {
			known = append(known, other)
		}
	}
	return scrub.Joining(known...)
}

package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"k8s.io/apimachinery/pkg/util/duration"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/scrub"
)

// table lists releases under their verdict and cause. They arrive sorted that way.
func (s *screen) table(r *report.Report, releases []*report.Release) {
	if len(releases) == 0 {
		return
	}
	header := []string{"RELEASE", "WORKERS", "STUCK", "DETAIL"}
	rows := make([][]string, len(releases))
	widths := make([]int, len(header)-1)
	for i, release := range releases {
		rows[i] = row(r, release)
		for column := range widths {
			widths[column] = max(widths[column], len(header[column]), lipgloss.Width(rows[i][column]))
		}
	}
	s.row(header, widths)
	for i, release := range releases {
		alike := func(other *report.Release) bool {
			return other.Verdict == release.Verdict && other.RootCause == release.RootCause
		}
		if i == 0 || !alike(releases[i-1]) {
			count := slices.IndexFunc(releases[i:], func(other *report.Release) bool { return !alike(other) })
			if count < 0 {
				count = len(releases) - i
			}
			if i > 0 {
				s.gap()
			}
			s.line(fmt.Sprintf("%s %s (%d)", s.verdictMark(release.Verdict), s.bold.Render(facts.Explain(string(release.Verdict), string(release.RootCause))), count))
		}
		s.row(rows[i], widths)
	}
	s.gap()
	s.line("For the evidence and next steps of one:")
	s.command("  ", s.Shell.Plugin(facts.Ref{Namespace: releases[0].Namespace, Name: releases[0].Name}))
}

func (s *screen) row(cells []string, widths []int) {
	const leastForDetail = 20
	lead := "  "
	for column, width := range widths {
		lead += pad(cells[column], width+2)
	}
	detail := cells[len(widths)]
	if s.Width > 0 && s.Width-lipgloss.Width(lead) < leastForDetail && lipgloss.Width(lead+detail) > s.Width {
		s.line(lead)
		lead = "      "
	}
	s.hang(lead, detail)
}

func row(r *report.Report, release *report.Release) []string {
	workers, stuck := "-", "-"
	if release.Tenant != nil {
		workers = "?"
		if counts := release.Tenant.Workers; counts != nil {
			workers = fmt.Sprintf("%d/%d", counts.Joined, counts.Wanted)
		}
	}
	if release.StuckSince != nil {
		stuck = duration.HumanDuration(max(0, r.ReadAt.Sub(*release.StuckSince)))
	}
	return []string{release.Path(), workers, stuck, detail(release)}
}

func detail(release *report.Release) string {
	switch fix := release.Fix; {
	case fix.Outcome == report.Refused || fix.Outcome == report.Failed:
		return fmt.Sprintf("fix %s: %s", fix.Outcome, fix.Reason)
	case acted(release):
		return "fix: " + string(fix.Outcome)
	case release.WaitsOn != nil:
		return "waits on " + release.WaitsOn.Namespace + "/" + release.WaitsOn.Name
	case release.Verdict == report.Unknown && len(release.Unread) > 0:
		return release.Unread[0].What + ": " + release.Unread[0].Reason
	case release.Verdict == report.Progressing && len(release.Awaiting) > 0:
		return "waiting for " + release.Awaiting[0].What
	case release.RootCause == "":
		return release.Summary
	}
	var others []string
	for _, finding := range release.Findings[1:] {
		if code := string(finding.Code); finding.Code != release.RootCause && !slices.Contains(others, code) {
			others = append(others, code)
		}
	}
	const longestSummary = 100
	switch cause := release.Findings[0]; {
	case len(others) > 0:
		return strings.Join(others, ", ")
	case cause.Subject.Name == release.Name && cause.Subject.Kind == "HelmRelease":
		return scrub.Clip(cause.Summary, longestSummary)
	default:
		return cause.Subject.Kind + " " + cause.Subject.Name
	}
}

func (s *screen) tally(r *report.Report) {
	s.gap()
	s.hang("", Tally(r))
}

// Tally counts the releases by verdict, and those that --fix can repair.
func Tally(r *report.Report) string {
	if len(r.Releases) == 0 {
		return "No releases."
	}
	counts, fixable := map[report.Verdict]int{}, 0
	for i := range r.Releases {
		counts[r.Releases[i].Verdict]++
		if r.Releases[i].Fix.Available {
			fixable++
		}
	}
	var parts []string
	for _, verdict := range report.Verdicts {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], verdict))
		}
	}
	tally := fmt.Sprintf("%s: %s.", rules.Count(len(r.Releases), "release"), strings.Join(parts, ", "))
	if fixable > 0 {
		tally += fmt.Sprintf(" --fix can repair %d.", fixable)
	}
	return tally
}

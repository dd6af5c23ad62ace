package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

// report draws the whole run. What matters most comes last, since that is what a terminal still shows.
func (s *screen) report(r *report.Report) {
	const mostPages = 3
	showsAll := s.Layout == Pages || len(r.Releases) == 1 && s.Layout != Table
	var shown []*report.Release
	for release := range r.All {
		if showsAll || release.Verdict != report.Healthy || acted(release) {
			shown = append(shown, release)
		}
	}
	causes := rowsOf(r, shown)
	isTable := s.Layout == Table || s.Layout == Fitting && len(shown) > mostPages
	if isTable {
		s.table(r, causes)
	} else {
		for _, release := range shown {
			s.gap()
			s.page(r, release)
		}
	}
	if len(r.Unread)+len(r.Notes) > 0 {
		s.gap()
	}
	s.unread(r.Unread)
	for _, note := range r.Notes {
		s.hang("Note: ", note)
	}
	if len(shown) != 1 || len(r.Releases) != 1 || isTable {
		s.gap()
		s.hang("", Tally(r))
	}
	switch {
	case len(causes) == 0:
	case isTable:
		s.worst(r, causes)
	case causes[0][0].RootCause != "" && s.hasScrolledOff(causes[0][0], 0):
		s.recap(causes[0][0], len(shown) > 1)
	}
}

// acted reports whether --fix did, or declined to do, anything to the release.
func acted(release *report.Release) bool {
	return release.Fix.Outcome != "" && release.Fix.Outcome != report.Unchanged
}

// hasScrolledOff reports whether the entry's root cause is off the smallest screen, less a row for the prompt.
func (s *screen) hasScrolledOff(release *report.Release, linesToCome int) bool {
	const columns, rows = 80, 24
	since := ansi.Hardwrap(string(s.out.Bytes()[s.causeAt[release]:]), cmp.Or(s.Width, columns), true)
	return strings.Count(strings.TrimPrefix(since, "\n"), "\n")+linesToCome >= rows
}

func (s *screen) recap(release *report.Release, amongOthers bool) {
	lead := "In short:"
	if amongOthers {
		lead = "Worst: " + release.Object().Title() + ","
	}
	s.gap()
	s.hangUnder("", "  ", s.bold.Render(lead+" "+string(release.RootCause)+".")+" "+causeOf(release, longestCause))
}

// worst ends a table with what to type next. It repeats the first row, unless that is the only one and still in view.
func (s *screen) worst(r *report.Report, rows []row) {
	worst, release := rows[0], rows[0][0]
	if acted(release) && release.Verdict == report.Healthy {
		return
	}
	const stepLines = 2
	if len(rows) > 1 || s.hasScrolledOff(release, stepLines) {
		title := release.Object().Title()
		if others := len(worst) - 1; others > 0 {
			title += fmt.Sprintf(" and %d more", others)
		}
		lead := fmt.Sprintf("Worst: %s, %s.", title, cmp.Or(string(release.RootCause), string(release.Verdict)))
		s.hangUnder("", "  ", s.bold.Render(lead)+" "+detail(r, release, longestCause))
	}
	entry := facts.Ref{Kind: release.Kind, Namespace: release.Namespace, Name: release.Name}
	fix := release.Fix
	switch isRepairable := fix.Available && !fix.NeedsReplace && fix.Outcome == ""; {
	case !isRepairable && r.Source == report.Saved && s.Shell.SavedFlags == nil:
		s.line("For its evidence and next steps, run this again with --details.")
	case !isRepairable:
		s.line("For its evidence and next steps:")
		s.command("  ", s.Shell.Page(entry))
	case len(worst) == 1:
		s.line("This shows the repair, and asks first:")
		s.command("  ", s.Shell.Plugin(entry, "--fix"))
	default:
		s.line("This shows the repairs, and asks first:")
		s.command("  ", s.Shell.Fleet(worst.namespace(), "--only", string(release.RootCause), "--fix"))
	}
}

// Tally counts the releases by verdict, and those that --fix can repair.
func Tally(r *report.Report) string {
	if len(r.Releases) == 0 {
		return "No releases."
	}
	counts, fixable, partlyChecked := map[report.Verdict]int{}, 0, 0
	for release := range r.All {
		if isPartlyChecked(release) {
			partlyChecked++
		}
		counts[release.Verdict]++
		if release.Fix.Available {
			fixable++
		}
	}
	var parts []string
	for _, verdict := range report.Verdicts {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], verdict))
		}
	}
	if partlyChecked > 0 {
		parts[len(parts)-1] += fmt.Sprintf(" (%d not fully checked)", partlyChecked)
	}
	tally := fmt.Sprintf("%s: %s.", rules.Count(len(r.Releases), "release"), strings.Join(parts, ", "))
	if fixable > 0 {
		tally += fmt.Sprintf(" --fix can repair %d.", fixable)
	}
	return tally
}

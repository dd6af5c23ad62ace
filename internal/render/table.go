package render

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"k8s.io/apimachinery/pkg/util/duration"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// longestCause is what a cause may take where no terminal sets a limit.
const longestCause = 200

const causeIndent = "      "

// table gives each cause two lines, or one where they fit, under its verdict.
func (s *screen) table(r *report.Report, causes []row) {
	if len(causes) == 0 {
		return
	}
	header := []string{"RELEASE", "WORKERS", "STUCK", "ROOT CAUSE"}
	rows := make([][]string, len(causes))
	widths := make([]int, len(header))
	for i, c := range causes {
		rows[i] = cells(r, c[0])
		for column, cell := range rows[i] {
			if cell != "" {
				widths[column] = max(widths[column], len(header[column]), lipgloss.Width(cell))
			}
		}
	}
	if excess := lipgloss.Width(inColumns(header, widths)) - s.Width; s.Width > 0 && excess > 0 {
		// One long name must not push every row off the screen.
		const roomForNames = 36
		widths[0] = min(widths[0], max(roomForNames, widths[0]-excess))
	}
	// Each of several causes gets one line, so that they fit the screen.
	room := longestCause
	if s.Width > 0 && len(causes) > 1 {
		room = s.Width - len(causeIndent)
	}
	s.line("  " + inColumns(header, widths))
	for i, c := range causes {
		if verdict := c[0].Verdict; i == 0 || causes[i-1][0].Verdict != verdict {
			s.line(s.mark(verdictMarks[verdict]) + " " + s.bold.Render(string(verdict)))
		}
		s.causeAt[c[0]] = s.out.Len()
		s.cause(r, c, "  "+inColumns(rows[i], widths), room)
	}
}

// inColumns leaves out the columns that are empty in every row.
func inColumns(cells []string, widths []int) (line string) {
	for column, width := range widths {
		if width > 0 {
			line += pad(cells[column], width) + "  "
		}
	}
	return line
}

func cells(r *report.Report, release *report.Release) []string {
	var workers, stuck string
	if release.Tenant != nil {
		workers = "?"
		if counts := release.Tenant.Workers; counts != nil {
			workers = fmt.Sprintf("%d/%d", counts.Ready, counts.Wanted)
		}
	}
	if release.StuckSince != nil {
		stuck = duration.HumanDuration(max(0, r.ReadAt.Sub(*release.StuckSince)))
	}
	return []string{release.Object().Title(), workers, stuck, string(release.RootCause)}
}

func (s *screen) cause(r *report.Report, c row, line string, room int) {
	said := detail(r, c[0], room)
	switch line = strings.TrimRight(line, " "); {
	case s.Width > 0 && lipgloss.Width(line) > s.Width:
		s.hangUnder("  ", causeIndent, line)
		s.hang(causeIndent, said)
	case s.Width > 0 && lipgloss.Width(line+"  "+said) <= s.Width && c[0].RootCause == "":
		s.line(line + "  " + said)
	default:
		s.line(line)
		s.hang(causeIndent, said)
	}
	type victims struct{ how, code string }
	var titles groups[victims, string]
	for _, release := range c[1:] {
		key := victims{how: "The same in"}
		if release.WaitsOn != nil {
			key.how = "Holds up"
		} else if !release.Verdict.AtLeast(c[0].Verdict) {
			key.how = "Degrades"
		}
		if release.RootCause != c[0].RootCause {
			key.code = " (" + string(release.RootCause) + ")"
		}
		titles.add(key, release.Object().Title())
	}
	for _, key := range titles.keys {
		all := titles.of[key]
		s.hang(causeIndent, fmt.Sprintf("%s %d more%s: %s", key.how, len(all), key.code, strings.Join(all, ", ")))
	}
}

// detail gives an entry's cause or state, shortened to fit the room.
func detail(r *report.Report, release *report.Release, room int) string {
	switch {
	case acted(release):
		return fixOf(release)
	case release.RootCause != "":
		return causeOf(release, room)
	case release.Verdict == report.Unknown && len(release.Unread) > 0:
		return shorten("Unread: "+release.Unread[0].What+": ", release.Unread[0].Reason, room)
	case len(release.Awaiting) > 0:
		return shorten("Waiting for ", describeAwaited(r.ReadAt, release.Awaiting[0]), room)
	}
	return release.Summary
}

func causeOf(release *report.Release, room int) string {
	cause := release.Findings[0].Cause
	lead := ""
	if release.WaitsOn != nil {
		lead = "In " + release.WaitsOn.Title() + ": "
	}
	if cause.Message == "does not exist" {
		return shorten(lead, cause.Object.InWords()+" does not exist", room)
	}
	if !facts.SpellsOut(string(release.RootCause)+": "+cause.Message, cause.Reason) {
		lead += cause.Reason + ": "
	}
	// The object is named where there is room, unless the message does that or it is the entry itself.
	named := cause.Object.InWords() + ": "
	isNamed := cause.Object == release.Object() || strings.Contains(cause.Message, cause.Object.Name)
	if !isNamed && lipgloss.Width(lead+named+cause.Message) <= room {
		lead += named
	}
	return shorten(lead, cause.Message, room)
}

// shorten cuts between words. Of a chain of errors it keeps the end, which is the cause, and of a sentence the start.
func shorten(lead, message string, room int) string {
	const shortest = 30
	room = max(room-lipgloss.Width(lead), shortest)
	excess := ansi.StringWidth(message) - room
	if excess <= 0 {
		return lead + message
	}
	if !strings.Contains(message, ": ") {
		start, _, _ := strings.Cut(ansi.Wrap(message, room-1, ""), "\n")
		return lead + start + "…"
	}
	end := ansi.TruncateLeft(message, excess+1, "")
	if broken, words, _ := strings.Cut(end, " "); len(broken) < room/2 {
		end = words
	}
	return lead + "…" + end
}

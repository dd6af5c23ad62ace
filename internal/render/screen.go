package render

import (
	"bytes"
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"cozy-diagnose/internal/report"
)

// widestLine keeps prose readable on a wide terminal.
const widestLine = 130

// screen draws text. Words keep the terminal's own foreground and only marks are coloured, so any background suits it.
type screen struct {
	Options
	out  bytes.Buffer
	bold lipgloss.Style
	// causeAt is where in out each page or row gives its root cause.
	causeAt map[*report.Release]int
}

func newScreen(options Options) *screen {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.Ascii)
	if options.Color {
		renderer.SetColorProfile(termenv.ANSI)
	}
	options.Width = min(options.Width, widestLine)
	return &screen{Options: options, bold: renderer.NewStyle().Bold(true), causeAt: map[*report.Release]int{}}
}

func (s *screen) writeTo(out io.Writer) error {
	_, err := s.out.WriteTo(out)
	return err
}

func (s *screen) line(text string) { s.out.WriteString(strings.TrimRight(text, " ") + "\n") }

// gap separates blocks by one blank line.
func (s *screen) gap() {
	if s.out.Len() > 0 && !bytes.HasSuffix(s.out.Bytes(), []byte("\n\n")) {
		s.out.WriteByte('\n')
	}
}

// hang writes text after a lead, and indents the lines that follow to match.
func (s *screen) hang(lead, text string) {
	s.hangUnder(lead, strings.Repeat(" ", lipgloss.Width(lead)), text)
}

func (s *screen) hangUnder(lead, continuation, text string) {
	for _, line := range s.wrap(text, lipgloss.Width(lead)) {
		s.line(lead + line)
		lead = continuation
	}
}

// wrap breaks only at spaces, so that a name can be copied whole.
func (s *screen) wrap(text string, indent int) []string {
	if s.Width == 0 {
		return []string{text}
	}
	const narrowest = 20
	room := max(s.Width-indent, narrowest)
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && lipgloss.Width(lines[last])+1+lipgloss.Width(word) <= room {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	if len(lines) == 0 {
		return []string{""}
	}
	return lines
}

// command is never wrapped, so that it runs as pasted.
func (s *screen) command(indent, command string) {
	if command != "" {
		s.line(indent + s.bold.Render(command))
	}
}

func (s *screen) heading(text string) {
	s.gap()
	s.line(s.bold.Render(text))
}

// A mark is a sign, and the number of its ANSI colour if it has one.
type mark struct{ sign, color string }

const red, green, magenta = "1", "2", "5"

var verdictMarks = map[report.Verdict]mark{
	report.Blocked: {"✗", red}, report.Degraded: {"!", magenta}, report.Unknown: {"?", magenta},
	report.Progressing: {"…", ""}, report.Healthy: {"✓", green},
}

var linkMarks = map[report.LinkState]mark{
	report.LinkBroken: {"✗", red}, report.LinkUnknown: {"?", magenta},
	report.LinkWaiting: {"·", ""}, report.LinkOK: {"✓", green},
}

func (s *screen) mark(m mark) string {
	return s.bold.Bold(m.color != "").Foreground(lipgloss.Color(m.color)).Render(m.sign)
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-lipgloss.Width(text)))
}

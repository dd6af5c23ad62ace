package render_test

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"cozy-diagnose/internal/lab/golden"
	"cozy-diagnose/internal/render"
)

func TestFindingsPageIsCurrent(t *testing.T) {
	golden.Check(t, "../../docs/findings.md", render.FindingsPage())
}

func TestPictureIsCurrent(t *testing.T) {
	const columns = 100
	incident := demoReport(t)
	incident.Notes = nil
	output := write(t, incident, render.Options{Width: columns, Color: true})
	golden.Check(t, "../../docs/deadlock.svg", terminalPicture("$ kubectl cozy-diagnose demo\n"+output, columns))
}

var (
	styleOrText = regexp.MustCompile("\x1b\\[([0-9;]*)m|[^\x1b]+")
	palette     = map[string]string{"31": "#ff7b72", "32": "#56d364", "35": "#d2a8ff"}
)

// terminalPicture draws output as a terminal of that width would, from the escapes in it.
func terminalPicture(output string, columns int) []byte {
	const cellWidth, lineHeight, margin = 8.4, 19, 16
	lines := strings.Split(ansi.Hardwrap(strings.TrimRight(output, "\n"), columns, true), "\n")
	width, height := float64(columns)*cellWidth+2*margin, len(lines)*lineHeight+2*margin
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%d" viewBox="0 0 %.0f %d" `+
		`font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14" fill="#e6edf3">`+"\n"+
		`<rect width="100%%" height="100%%" rx="8" fill="#0d1117"/>`+"\n", width, height, width, height)
	style := ""
	for row, line := range lines {
		fmt.Fprintf(&svg, `<text x="%d" y="%d" xml:space="preserve" style="white-space:pre">`, margin, margin+14+row*lineHeight)
		for _, piece := range styleOrText.FindAllStringSubmatch(line, -1) {
			if !strings.HasPrefix(piece[0], "\x1b") {
				fmt.Fprintf(&svg, "<tspan%s>%s</tspan>", style, html.EscapeString(piece[0]))
				continue
			}
			style = ""
			for code := range strings.SplitSeq(piece[1], ";") {
				if code == "1" {
					style += ` font-weight="bold"`
				} else if colour := palette[code]; colour != "" {
					style += ` fill="` + colour + `"`
				}
			}
		}
		svg.WriteString("</text>\n")
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}

package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

// page is one release on one screen, the answer first.
func (s *screen) page(r *report.Report, release *report.Release) {
	title := s.bold.Render(release.Object().Title()) + " is " + s.bold.Render(string(release.Verdict))
	s.hang(s.mark(verdictMarks[release.Verdict])+" ", title+": "+headline(release))
	if fix := release.Fix; fix.Outcome != "" {
		s.hang("  ", s.bold.Render("Fix "+string(fix.Outcome)+":")+" "+fix.Detail())
	}
	findings := release.Findings
	if release.RootCause != "" {
		s.causeAt[release] = s.out.Len()
		s.finding("Root cause", release, 0)
	}
	s.links(release)
	for at, finding := range findings {
		if at > 0 || release.RootCause == "" {
			s.finding(heading(release, finding), release, at)
		}
	}
	if len(release.Awaiting) > 0 {
		s.heading("Waiting for:")
	}
	for _, awaited := range release.Awaiting {
		s.hang("  - ", describeAwaited(r.ReadAt, awaited))
	}
	s.steps(findings)
	notChecked := notCheckedOn(release)
	if len(release.Hints)+len(release.Unread)+len(notChecked) > 0 {
		s.gap()
	}
	for _, hint := range release.Hints {
		s.hang("Hint: ", hint)
	}
	s.unread(release.Unread)
	if len(notChecked) > 0 {
		s.hang("Not checked: ", strings.Join(notChecked, "; "))
	}
}

// notCheckedOn returns what a page lists as not checked, besides what it lists as unread.
// A page with a fault has room only for the links that the tenant's providers do not expose.
func notCheckedOn(release *report.Release) []string {
	if release.Verdict == report.Healthy {
		return facts.Filter(release.NotChecked, func(what string) bool {
			return !slices.ContainsFunc(release.Unread, func(u report.Unread) bool { return u.What == what })
		})
	}
	if release.Tenant != nil {
		return release.Tenant.NotChecked
	}
	return nil
}

// headline is the entry's state. A healthy one says what it does not cover.
func headline(release *report.Release) string {
	if !isPartlyChecked(release) {
		return release.Summary
	}
	return release.Summary + " (not checked: " + facts.FirstOf(release.NotChecked, 1) + ")"
}

func isPartlyChecked(release *report.Release) bool {
	return release.Verdict == report.Healthy && len(release.NotChecked) > 0
}

func heading(release *report.Release, finding report.Finding) string {
	row, _ := rules.Lookup(string(finding.Code))
	switch {
	case finding.Severity == report.Info:
		return "Note"
	case row.Family == rules.TokenFate && release.Tenant != nil:
		return "Why it will not heal"
	}
	return "Also"
}

func (s *screen) finding(heading string, release *report.Release, at int) {
	finding := release.Findings[at]
	s.heading(heading + ": " + string(finding.Code))
	cycleAt := slices.IndexFunc(release.Findings, func(f report.Finding) bool { return rules.ShowsCycle(f.Code) })
	hasCycle := at == max(0, cycleAt) && len(release.Cycle) > 0
	if !hasCycle || s.AllEvidence || !rules.ShowsCycle(finding.Code) {
		s.hang("  ", withoutRepeatedReasons(finding.Summary))
		evidence := finding.Evidence
		if !s.AllEvidence {
			evidence = newEvidence(release, finding)
		}
		for _, e := range evidence[:s.atMost(3, len(evidence))] {
			s.hang("  - ", describeEvidence(e))
		}
	}
	if hasCycle {
		s.cycle(release)
	}
}

func describeEvidence(e report.Evidence) string {
	if e.Field == "" {
		return e.Object.InWords() + ": " + e.Observed
	}
	return fmt.Sprintf("%s, %s: %s", e.Object.InWords(), e.Field, e.Observed)
}

func (s *screen) cycle(release *report.Release) {
	edges := release.Cycle[:s.atMost(10, len(release.Cycle))]
	var lines []string
	const indent = 5
	for i, edge := range edges {
		subject, end := "which", ","
		switch {
		case i == 0 && edge.Kind == report.HelmWait && edge.From.Name == release.Name:
			subject = "Helm"
		case i == 0:
			subject = edge.From.InWords()
		case edge.Kind == report.HelmWait:
			subject = "whose Helm run"
		}
		if i == release.CycleLength-1 {
			end = "."
		}
		lines = append(lines, s.wrap(subject+" "+edge.Because+end, indent)...)
	}
	if more := release.CycleLength - len(edges); more > 0 {
		lines = append(lines, fmt.Sprintf("and so on, through %d more, back to the start.", more))
	}
	for i, line := range lines {
		bracket := "│ "
		switch {
		case len(lines) == 1:
			bracket = "↻ "
		case i == 0:
			bracket = "┌▶"
		case i == len(lines)-1:
			bracket = "└─"
		}
		s.line("  " + s.mark(mark{bracket, red}) + " " + line)
	}
}

func (s *screen) links(release *report.Release) {
	if release.Tenant == nil {
		return
	}
	const nameWidth = len("Bootstrap token") + 2
	s.gap()
	for _, link := range release.Tenant.Links {
		s.hang("  "+s.mark(linkMarks[link.State])+" "+pad(link.Name, nameWidth), link.Detail)
	}
	if len(release.Consequences) > 0 {
		s.hang("  · "+pad("Consequences", nameWidth), foldConsequences(release.Consequences))
	}
}

var inPlainWords = map[string]string{"TooManyUnhealthy": "too many Machines fail for the health check to replace any"}

func foldConsequences(consequences []report.Consequence) string {
	var others []string
	addons := 0
	for _, consequence := range consequences {
		plain := cmp.Or(inPlainWords[consequence.Observed], consequence.Observed)
		if consequence.Object.Kind == "HelmRelease" {
			addons++
		} else if !slices.Contains(others, plain) {
			others = append(others, plain)
		}
	}
	if addons > 0 {
		others = slices.Insert(others, 0, rules.Count(addons, "add-on")+" waiting for Nodes")
	}
	return strings.Join(others, "; ")
}

func describeAwaited(now time.Time, awaited report.Awaited) string {
	left := duration.HumanDuration(awaited.FaultAt.Sub(now))
	return fmt.Sprintf("%s; counts as %s in %s", awaited.What, awaited.Code, left)
}

func (s *screen) steps(findings []report.Finding) {
	var steps []report.Step
	for _, finding := range findings {
		for _, step := range finding.NextSteps {
			if !slices.Contains(steps, step) {
				steps = append(steps, step)
			}
		}
	}
	if len(steps) > 0 {
		s.gap()
	}
	for i, step := range steps {
		s.hang(s.bold.Render(fmt.Sprintf("%d.", i+1))+" ", step.Description)
		s.command("   ", step.Command)
	}
}

// unread folds the reads that failed for one reason into one line.
func (s *screen) unread(unread []report.Unread) {
	var byReason groups[string, string]
	for _, u := range unread {
		byReason.add(u.Reason, u.What)
	}
	for _, reason := range byReason.keys {
		things := byReason.of[reason]
		s.hang(s.mark(mark{"Unread:", magenta})+" ", facts.FirstOf(things, s.atMost(3, len(things)))+": "+reason)
	}
}

// atMost is how many of so many things a page has room for.
func (s *screen) atMost(most, count int) int {
	if s.AllEvidence {
		return count
	}
	return min(most, count)
}

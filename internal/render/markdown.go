package render

import (
	"bytes"
	"fmt"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"cozy-diagnose/internal/report"
)

var (
	urlHost = regexp.MustCompile(`(?i)\b([a-z][a-z0-9+.-]*://)[^/\s"']*[^/\s"':;,.]`)
	// Name resolution and certificate errors give a host outside any URL.
	bareHost    = regexp.MustCompile(`\b(lookup|endpoint is|Cluster's is|valid for|, not) [\w*-]+(?:\.[\w*-]+)+(?:, [\w*-]+(?:\.[\w*-]+)+)*`)
	addressLike = regexp.MustCompile(`(?:\d{1,3}\.){3}\d{1,3}|[0-9a-fA-F]{0,4}(?::[0-9a-fA-F]{0,4}){2,7}`)
	backticks   = regexp.MustCompile("`+")
)

// public makes text safe for a public page. It masks hosts and addresses, and
// puts the rest in a code span, where it cannot become a link, an image or a mention.
func public(text string) string {
	text = urlHost.ReplaceAllString(text, "$1[host]")
	text = bareHost.ReplaceAllString(text, "$1 [host]")
	text = addressLike.ReplaceAllStringFunc(text, func(candidate string) string {
		if _, err := netip.ParseAddr(candidate); err != nil {
			return candidate
		}
		return "[address]"
	})
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// writeMarkdown leaves out the context, the tenant's address and the commands, which name the reporter's own systems.
func writeMarkdown(out *bytes.Buffer, r *report.Report) {
	fmt.Fprintf(out, "# cozy-diagnose report\n\n%s Read at %s from %s input", Tally(r),
		r.ReadAt.Format(time.RFC3339), r.Source)
	if r.Version != "" {
		fmt.Fprintf(out, ", by version %s", r.Version)
	}
	out.WriteString(".\n")
	for release := range r.All {
		if release.Verdict != report.Healthy || len(r.Releases) == 1 {
			markdownRelease(out, r, release)
		}
	}
	markdownUnread(out, r.Unread)
	markdownList(out, "Notes", r.Notes, func(note string) string { return note })
	out.WriteString("\nSecret values, the context, commands, URL hosts and IP addresses are left out. Object and image names are not.\n")
}

func markdownRelease(out *bytes.Buffer, r *report.Report, release *report.Release) {
	name := public(release.Path())
	if release.Kind != "HelmRelease" {
		name = release.Kind + " " + name
	}
	fmt.Fprintf(out, "\n## %s is %s\n\n- State: %s\n", name, release.Verdict, public(headline(release)))
	if release.RootCause != "" {
		fmt.Fprintf(out, "- Root cause: **%s**\n", release.RootCause)
	}
	// Every chart of Cozystack has the version 0.0.0. Only the digest that Flux appends tells them apart.
	switch version, digest, _ := strings.Cut(release.ChartVersion, "+"); {
	case version != "0.0.0" && version != "":
		fmt.Fprintf(out, "- Chart version: %s\n", public(release.ChartVersion))
	case digest != "":
		fmt.Fprintf(out, "- Chart digest: %s\n", public(digest))
	}
	fmt.Fprintf(out, "- Failures: %d (install %d, upgrade %d)\n", release.Failures,
		release.InstallFailures, release.UpgradeFailures)
	if release.StuckSince != nil {
		fmt.Fprintf(out, "- Stuck since: %s\n", release.StuckSince.Format(time.RFC3339))
	}
	if release.Fix.Outcome != "" {
		fmt.Fprintf(out, "- Fix: %s, %s\n", release.Fix.Outcome, public(release.Fix.Reason))
	}
	if release.Tenant != nil {
		for _, link := range release.Tenant.Links {
			fmt.Fprintf(out, "- %s: %s, %s\n", link.Name, link.State, public(link.Detail))
		}
	}
	for _, finding := range release.Findings {
		fmt.Fprintf(out, "\n### %s (%s)\n\n%s\n", finding.Code, finding.Severity, public(finding.Summary))
		markdownList(out, "", finding.Evidence, describeEvidence)
	}
	markdownList(out, "Cycle", release.Cycle, func(e report.Edge) string { return e.From.InWords() + " " + e.Because })
	markdownList(out, "Waiting for", release.Awaiting, func(a report.Awaited) string { return describeAwaited(r.ReadAt, a) })
	markdownList(out, "Consequences", release.Consequences, func(c report.Consequence) string {
		return describeEvidence(report.Evidence{Object: c.Object, Observed: c.Observed})
	})
	markdownList(out, "Hints", release.Hints, func(hint string) string { return hint })
	markdownUnread(out, release.Unread)
}

func markdownUnread(out *bytes.Buffer, unread []report.Unread) {
	markdownList(out, "Unread", unread, func(u report.Unread) string { return u.What + ": " + u.Reason })
}

func markdownList[T any](out *bytes.Buffer, heading string, items []T, describe func(T) string) {
	if len(items) == 0 {
		return
	}
	if heading != "" {
		fmt.Fprintf(out, "\n### %s\n", heading)
	}
	out.WriteByte('\n')
	for _, item := range items {
		fmt.Fprintf(out, "- %s\n", public(describe(item)))
	}
}

package snapshot

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/helm"
	"cozy-diagnose/internal/scrub"
)

// cutValue stands for a value that is set. It is too short to be taken for a secret when the snapshot is read.
const cutValue = "(cut)"

// treatments are what fields.yaml can do to a text. One that returns nothing drops the field.
// "drop", and "flags" for a list, need no entry.
var treatments = map[string]func(*copier, string) string{
	"keep":     func(_ *copier, text string) string { return text },
	"cut":      func(*copier, string) string { return cutValue },
	"cutBytes": func(*copier, string) string { return base64.StdEncoding.EncodeToString([]byte(cutValue)) },
	"flags":    func(*copier, string) string { return cutValue },
	"text":     (*copier).message,
	"address":  (*copier).mask,
	"word":     (*copier).word,
	"deeper":   func(_ *copier, text string) string { return onlyTime(text) },
	"namePart": (*copier).namePart,

	"token":            func(c *copier, text string) string { return c.standIns.token(text) },
	"secretHalf":       func(c *copier, text string) string { return c.standIns.secretHalf(text) },
	"certificates":     func(c *copier, text string) string { return c.standIns.certificates(text) },
	"joinOrKubeconfig": (*copier).joinOrKubeconfig,
	"helmRecord":       (*copier).helmRecord,
}

// kubeletsWords say which probe failed, and come before what it printed.
var kubeletsWords = regexp.MustCompile(`^(?:Liveness|Readiness|Startup) probe \w+: `)

// message keeps a text only if a diagnosis rests on it, and masks it as that entry's report is.
func (c *copier) message(text string) string {
	// Helm's log, which Flux appends, quotes whole objects.
	text, _, _ = strings.Cut(text, "\n\nLast Helm logs:")
	scrubbed, isQuoted := c.quote(c.from, text)
	if !isQuoted {
		return kubeletsWords.FindString(text) + cutValue
	}
	if scrubbed != scrub.Plain(text) {
		return scrubbed
	}
	// Nothing was masked, so the message can keep its lines.
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = scrub.Plain(line)
	}
	return strings.Join(lines, "\n")
}

// word is for a field that should hold a name or a keyword, but in which an unknown controller might write anything.
func (c *copier) word(text string) string {
	if strings.ContainsAny(text, " \n?") || strings.Contains(text, "://") {
		return c.message(text)
	}
	return text
}

func onlyTime(text string) string {
	if _, err := time.Parse(time.RFC3339, text); err != nil {
		return ""
	}
	return text
}

// namePart keeps a value only if it is how the name of a Cluster or a pool ends, and so tells nothing new.
func (c *copier) namePart(text string) string {
	if c.nameEndings[text] {
		return text
	}
	return ""
}

// allowedFlags say what a controller serves. Any other argument may be a credential or a script.
var allowedFlags = []string{
	"--watch-label-selector", "--watch-all-namespaces", "--no-cross-namespace-refs", "--default-service-account",
	"--feature-gates", "--cloud-provider", "--node-group-auto-discovery", "--enforce-node-group-min-size",
}

func controllerFlags(words []any) []any {
	kept, awaitsValue := []any{}, false
	for _, each := range words {
		word, _ := each.(string)
		flag, _, hasValue := strings.Cut(word, "=")
		isAllowed := slices.Contains(allowedFlags, flag)
		if isAllowed || awaitsValue && !strings.HasPrefix(word, "-") {
			kept = append(kept, word)
		}
		awaitsValue = isAllowed && !hasValue
	}
	return kept
}

var objectName = regexp.MustCompile(`[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?`)

func (c *copier) helmRecord(stored string) string {
	record, err := helm.Decode([]byte(stored))
	if err != nil {
		return cutValue
	}
	outline, err := record.Outline(func(script string) []string { return c.missedAmong(objectName.FindAllString(script, -1)) })
	if err != nil {
		return cutValue
	}
	return string(outline)
}

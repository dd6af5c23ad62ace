package snapshot

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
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
	"word":     (*copier).keyword,
	"deeper":   (*copier).onlyTime,
	"namePart": (*copier).namePart,

	"token":            (*copier).token,
	"secretHalf":       (*copier).secretHalf,
	"certificates":     (*copier).certificates,
	"joinOrKubeconfig": (*copier).joinOrKubeconfig,
	"helmRecord":       (*copier).helmRecord,
}

// probePrefix says which probe failed, and comes before its output.
var probePrefix = regexp.MustCompile(`^(?:Liveness|Readiness|Startup) probe \w+: `)

// message keeps a text only if a diagnosis depends on it, and masks it as in that entry's report.
func (c *copier) message(text string) string {
	// Helm's log, which Flux appends, quotes whole objects.
	text, _, _ = strings.Cut(text, "\n\nLast Helm logs:")
	scrubbed, isQuoted := c.quote(c.from, text)
	if !isQuoted {
		return probePrefix.FindString(text) + cutValue
	}
	if scrubbed != scrub.Plain(text) {
		return scrubbed
	}
	// Nothing was masked, so the message can keep its lines.
	return strings.Join(facts.MapSlice(strings.Split(text, "\n"), scrub.Plain), "\n")
}

// keyword keeps a name or a keyword. Anything else that a controller wrote in such a field is a message.
func (c *copier) keyword(text string) string {
	if strings.ContainsAny(text, " \n?") || strings.Contains(text, "://") {
		return c.message(text)
	}
	return text
}

func (*copier) onlyTime(text string) string {
	if _, err := time.Parse(time.RFC3339, text); err != nil {
		return ""
	}
	return text
}

// namePart keeps a value only if the name of a Cluster or a pool ends with it, so that it reveals nothing new.
func (c *copier) namePart(text string) string {
	if c.nameSuffixes[text] {
		return text
	}
	return ""
}

// allowedFlags say what a controller serves. Any other argument may be a credential or a script.
var allowedFlags = []string{
	"--watch-label-selector", "--watch-all-namespaces", "--no-cross-namespace-refs", "--default-service-account",
	"--feature-gates", "--cloud-provider", "--node-group-auto-discovery", "--enforce-node-group-min-size",
}

func controllerFlags(arguments []any) []any {
	kept, awaitsValue := []any{}, false
	for _, each := range arguments {
		argument, _ := each.(string)
		flag, _, hasValue := strings.Cut(argument, "=")
		isAllowed := slices.Contains(allowedFlags, flag)
		if isAllowed || awaitsValue && !strings.HasPrefix(argument, "-") {
			kept = append(kept, argument)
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
	outline, err := record.Outline(func(script string) []string {
		return c.notFoundAmong(objectName.FindAllString(script, -1))
	})
	if err != nil {
		return cutValue
	}
	return string(outline)
}

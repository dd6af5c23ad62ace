package flux

import (
	"regexp"

	"cozy-diagnose/internal/facts"
)

var failedInWait = regexp.MustCompile(`(\w+)/(?:[a-z0-9.-]*/)?([\w.:-]+) (?:status: '|not ready\. status: )Failed`)

// saysFailed reports whether a wait's error calls the object failed, and not just unfinished.
func saysFailed(message string, ref facts.Ref) bool {
	for _, match := range failedInWait.FindAllStringSubmatch(message, -1) {
		if match[1] == ref.Kind && match[2] == ref.Name {
			return true
		}
	}
	return false
}

package rules

import (
	"regexp"
	"slices"
	"strings"
)

// What keeps Pods on a Node, in the message of a drain. It has a line for each reason, so several may hold at once.
var (
	heldByBudget   = regexp.MustCompile(`disruption budget|PodDisruptionBudget`)
	evictedLingers = regexp.MustCompile(`deletionTimestamp set`)
)

// evictionFails reports whether a drain has met any other error than a disruption budget.
func evictionFails(message string) bool {
	return slices.ContainsFunc(strings.Split(message, "\n"), func(line string) bool {
		return strings.Contains(line, "failed to evict") && !heldByBudget.MatchString(line)
	})
}

// backsOff reports whether the autoscaler declines because of its own earlier failure, whatever the Pod asks for.
func backsOff(message string) bool { return strings.Contains(message, "in backoff") }

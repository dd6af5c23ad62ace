package rules

import "strings"

// backsOff reports whether the autoscaler declines because of its own earlier failure, and not because of what the Pod asks for.
func backsOff(message string) bool { return strings.Contains(message, "in backoff") }

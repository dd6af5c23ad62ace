package saved

import (
	"regexp"
	"strings"
)

// This file holds every match on controllers' wording. Each is here because no field says the same.

// dependencyNotReady captures the namespace and name of a release that Flux has found, and waits for.
var dependencyNotReady = regexp.MustCompile(`^dependency '([a-z0-9-]+)/([a-z0-9.-]+)' is not ready`)

// saysWaited reports whether Helm failed in its wait, and so after it had applied everything.
func saysWaited(message string) bool {
	return strings.Contains(message, "timeout waiting for: [") && !strings.Contains(message, "pre-install")
}

// saysMissing reports whether some text in an object's JSON says that an object of the kind does not exist.
func saysMissing(object []byte, kind string) bool {
	said, _ := regexp.Match(`(?i)\b`+regexp.QuoteMeta(kind)+`(?:[^"\\]|\\.)*(?:does not exist|do not exist|not found)`, object)
	return said
}

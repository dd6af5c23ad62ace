package saved

import (
	"regexp"
)

const noSuchKind = "the server doesn't have a resource type"

// What kubectl prints besides objects, as it looks at the start of a line.
var (
	colour = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	// klog's E lines count as harmless, since a failed command also prints a line that failure matches.
	harmless = regexp.MustCompile(`^(?:[Ww]arning:|No resources found|[IWE]\d{4} \d\d:\d\d:\d\d|Flag --\S+ has been deprecated)`)
	failure  = regexp.MustCompile(`^(?:Error from server|[Ee]rror:|Unable to connect to the server|The connection to the server|F\d{4} \d\d:\d\d:\d\d)`)
	// An error repeats only these fixed words, since the rest of the line may hold anything.
	failureReason = regexp.MustCompile(`\b(?:Forbidden|Unauthorized|NotFound|Timeout|TooManyRequests|ServiceUnavailable|InternalError|Expired|` + noSuchKind + `)\b`)
	tableHeader   = regexp.MustCompile(`^(?:NAMESPACE|NAME|LAST SEEN)(?:\s+[A-Z]|\s*$)`)
	describeStart = regexp.MustCompile(`^Name:\s`)
	// These two come with text that was pasted.
	codeFence = regexp.MustCompile("^(?:```|~~~)")
	prompt    = regexp.MustCompile(`^(?:[$%>❯➜] |PS .*> |\S+@\S+.*[$#%] |(?:\S+ )?(?:kubectl|k) +(?:get|-))`)
)

// isKubectlNotice reports whether a line is a harmless warning or log line from kubectl. It returns an error for a
// line that shows that kubectl failed, or was not asked for YAML or JSON.
func isKubectlNotice(line []byte, number int) (bool, error) {
	line = colour.ReplaceAll(line, nil)
	switch {
	case harmless.Match(line):
		return true, nil
	case failure.Match(line):
		reason := ""
		if found := failureReason.Find(line); found != nil {
			reason = " (" + string(found) + ")"
		}
		return false, noOutput.at(number, "this is an error from kubectl%s, so objects are missing; put that right and %s", reason, saveAgain)
	case tableHeader.Match(line):
		return false, noOutput.at(number, "this is kubectl's table output; %s", saveAgain)
	case describeStart.Match(line):
		return false, noOutput.at(number, "this is the output of kubectl describe; %s", saveAgain)
	case codeFence.Match(line):
		return false, unrecognised.at(number, "this is a Markdown code fence; keep only what lies between the fences")
	case prompt.Match(line):
		return false, unrecognised.at(number, "this is a shell prompt or a command; keep only what kubectl printed")
	}
	return false, nil
}

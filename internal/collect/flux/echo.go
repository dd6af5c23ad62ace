package flux

import (
	"regexp"
	"strings"
)

var (
	echoedValue  = regexp.MustCompile(`Invalid value: (?:[\w.*&\[\]]*[{\[]|")`)
	templatePath = regexp.MustCompile(`\S*templates/\S+`)
)

// withoutEchoedValues drops the rejected value that the API server repeats, which can be a Helm value, or a Pod template with its environment.
func withoutEchoedValues(message string) string {
	const lead = "Invalid value: "
	var kept strings.Builder
	for {
		at := echoedValue.FindStringIndex(message)
		if at == nil {
			return kept.String() + message
		}
		kept.WriteString(message[:at[0]] + lead + "{…}")
		message = afterValue(message[at[0]+len(lead):])
	}
}

// afterValue skips a JSON or Go literal: up to the first ": " outside brackets and quotes.
func afterValue(text string) string {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		case depth <= 0 && strings.HasPrefix(text[i:], ": "):
			return text[i:]
		}
	}
	return ""
}

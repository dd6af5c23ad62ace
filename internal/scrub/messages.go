package scrub

import (
	"regexp"
	"strings"
)

// This file holds the wording with which the API server, Helm and their parsers repeat their input.
// What they repeat is dropped unseen, since it can be any part of any value, in any spelling.

const (
	dropped = "{…}"
	quoted  = `"(?:[^"\\]|\\.)*"`
)

// echoes are tried in order. Each pattern matches the words before the input, and rest returns what follows the input.
var echoes = []struct {
	hint   string
	prefix *regexp.Regexp
	rest   func(string) string
}{
	{"Invalid value: ", regexp.MustCompile(`(Invalid value: )(?:[\w.*&\[\]]*[{\[]|")`), afterRejectedValue},
	{" value: ", regexp.MustCompile(`((?:Duplicate|Unsupported) value: )[\w.*&\[\]]*[{\[]`), afterLiteral},
	{", got ", regexp.MustCompile(`(expected [\w ()]+, got )&`), afterDump},
	{"map key", regexp.MustCompile(`(invalid map key: )`), afterDump},
	{"map key", regexp.MustCompile(`(unsupported map key of type: )`), fromLast()},
	{"map[", regexp.MustCompile(`()(?:\[\])?map\[(?:string|interface \{\})\](?:interface \{\}|string)\{`), afterDump},
	{"map[", regexp.MustCompile(`()\[?map\[[^\s\]]+:`), afterDump},
	{"anchor '", regexp.MustCompile(`(anchor ')`), fromLast("' referenced", "' value contains itself")},
	{" `", regexp.MustCompile("(cannot (?:unmarshal|decode) !\\S* `)"), fromLast("` into ", "` as a ")},
	{"iterate over ", regexp.MustCompile(`(range can't iterate over )`), fromLast()},
	{"unable to cast ", regexp.MustCompile(`(unable to cast )`), fromLast(" of type ")},
	{" byte of ", regexp.MustCompile(`(error found in #\d+ byte of )`), fromLast()},
}

// quotedEchoes match input that is quoted, between the words that are kept.
var quotedEchoes = []struct {
	hint    string
	pattern *regexp.Regexp
}{
	{"key ", regexp.MustCompile(`(key (?:map )?)` + quoted + `( has no value| already (?:set|defined))`)},
	{"strconv.", regexp.MustCompile(`(strconv\.\w+: parsing )` + quoted + `()`)},
	{" in duration ", regexp.MustCompile(`(unknown unit )` + quoted + ` in duration ` + quoted + `()`)},
	{"invalid ", regexp.MustCompile(`(invalid (?:duration|URL escape|port) )` + quoted + `()`)},
	{"': '", regexp.MustCompile(`(at '[^']*': )'(?:[^'\\]|\\.)*'( does not match pattern| is not valid )`)},
}

// WithoutEchoes drops the parts of a message that repeat its input, such as a Pod template with its environment.
// It keeps the field's path and the reason.
func WithoutEchoes(message string) string {
	for _, echo := range echoes {
		if strings.Contains(message, echo.hint) {
			message = dropAfter(echo.prefix, echo.rest, message)
		}
	}
	for _, echo := range quotedEchoes {
		if strings.Contains(message, echo.hint) {
			message = echo.pattern.ReplaceAllString(message, "${1}"+dropped+"${2}")
		}
	}
	return message
}

func dropAfter(prefix *regexp.Regexp, rest func(string) string, message string) string {
	var kept strings.Builder
	for {
		at := prefix.FindStringSubmatchIndex(message)
		if at == nil {
			return kept.String() + message
		}
		input := message[at[3]:]
		kept.WriteString(message[:at[3]])
		if strings.HasPrefix(input, dropped) {
			message = input
		} else if message = rest(input); message != input {
			kept.WriteString(dropped + classOf(input[:len(input)-len(message)]))
		}
	}
}

// classes show the part of a dropped string that makes it invalid, by a placeholder that holds none of it.
var classes = []struct {
	pattern *regexp.Regexp
	words   string
}{
	{regexp.MustCompile(`^".*\$\{\w+.*\}`), "${VARIABLE}" + dropped},
	{regexp.MustCompile(`^".*\d\.\d+\.\d[\w.-]*\+[0-9a-f]{12}\b`), "+digest"},
}

func classOf(input string) string {
	for _, class := range classes {
		if class.pattern.MatchString(input) {
			return class.words
		}
	}
	return ""
}

// harmlessValue is a quantity or a version, without which the complaint about it says little.
var harmlessValue = regexp.MustCompile(`^"(?:\d{1,5}(?:m|[kMGT]i?)?|v?\d{1,3}\.\d{1,3}(?:\.\d{1,3})?|)": `)

func afterRejectedValue(text string) string {
	if harmlessValue.MatchString(text) {
		return text
	}
	return afterLiteral(text)
}

// afterLiteral skips a JSON or Go literal: up to the first ": " outside brackets and quotes.
func afterLiteral(text string) string {
	depth, inQuotes := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inQuotes && c == '\\':
			i++
		case c == '"':
			inQuotes = !inQuotes
		case inQuotes:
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

// afterDump skips a value that Go printed without escaping it. A stray closing bracket further on shows that
// a string in it held one too. A dump that never closes takes the rest of the text with it.
func afterDump(text string) string {
	depth, lowest, end := 0, 1, len(text)
	for i, c := range text {
		switch c {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if endsWord := i+1 == len(text) || strings.ContainsRune(" \n:;,.)", rune(text[i+1])); endsWord && depth < lowest {
				lowest, end = depth, i+1
			}
		}
	}
	return text[end:]
}

// fromLast skips to the last of the marks. The input is not escaped, so an earlier one may be part of it.
func fromLast(marks ...string) func(string) string {
	return func(text string) string {
		for _, mark := range marks {
			if at := strings.LastIndex(text, mark); at > 0 {
				return text[at:]
			}
		}
		return ""
	}
}

var namedObject = regexp.MustCompile(`"[a-z0-9.-]+" (?:not found|is invalid|is forbidden|already exists|in namespace|with kind)|` +
	`\b[A-Z][A-Za-z]+/[a-z0-9./-]+ (?:status: |not ready|dry-run)|\bimage "[\w./-]+(?::[\w./-]+)*(?:@sha256:\w+)?"|\bKind=\w+|\bkind "\w+" in version "[\w./-]+"`)

// namesInMessage finds where a message names an object, a kind or an image.
func namesInMessage(text string) []span { return matches(namedObject, text) }

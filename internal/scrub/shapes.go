package scrub

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	urlPath    = regexp.MustCompile(`://[^/\s"']*(/[^\s"']*)`)
	urlSegment = regexp.MustCompile(`[^/?&=#]+`)
	// Paths are written in lower case, so there even what could be CamelCase is a token.
	mixedCase  = regexp.MustCompile(`(?:[a-z]+[A-Z]+){3}`)
	fileOrHash = regexp.MustCompile(`\.[a-z][a-z0-9]{1,4}[:,.)]?$|sha256:`)
)

func isToken(segment string) bool {
	return (hasRandomWord(segment) || mixedCase.MatchString(segment)) && !fileOrHash.MatchString(segment)
}

// tokensInURLs finds the parts of a path or a query that look generated. Private repositories and webhooks put a token
// there.
func tokensInURLs(text string) (tokens []span) {
	if !strings.Contains(text, "://") {
		return nil
	}
	for _, url := range urlPath.FindAllStringSubmatchIndex(text, -1) {
		path := text[url[2]:url[3]]
		for _, at := range matches(urlSegment, path) {
			if segment := path[at.start:at.end]; isToken(segment) {
				tokens = append(tokens, span{url[2] + at.start, url[2] + at.start + len(strings.TrimRight(segment, ":,.)"))})
			}
		}
	}
	return tokens
}

var (
	// ordinaryWord is in lower case, capitals or CamelCase, or is a number, a quantity or an API version.
	ordinaryWord = regexp.MustCompile(`^(?:[a-z]+\d{0,2}|[A-Z]+|[a-z]*(?:[A-Z]{1,4}[a-z]{2,})+[A-Z]{0,4}|\d+[A-Za-z]{0,2}|(?:\d+[hms])+|v\d+(?:alpha|beta)\d+|sha\d+)$`)
	objectName   = regexp.MustCompile(`^(?:[a-z]+\d{0,2}|[a-z]\d\d?[a-z])(?:-(?:[a-z]*\d{0,2}|[a-z]\d\d?[a-z]))*$`)
)

// unusualWords finds the runs of letters and digits that no language or API would have: they may be pieces of a secret.
func unusualWords(text string) (unusual []span) {
	start := 0
	for end := 0; end <= len(text); end++ {
		if end < len(text) && isAlphanumeric(text[end]) {
			continue
		}
		if word := text[start:end]; len(word) >= shortestSecret && !ordinaryWord.MatchString(word) {
			unusual = append(unusual, span{start, end})
		}
		start = end + 1
	}
	return unusual
}

func isAlphanumeric(c byte) bool {
	return c < unicode.MaxASCII && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
}

func hasRandomWord(text string) bool {
	const shortestRandom = 8
	return slices.ContainsFunc(unusualWords(text), func(word span) bool { return word.end-word.start >= shortestRandom })
}

// isCommonWord reports whether a secret could be part of a name by chance, as the password "postgres" or a domain is.
func isCommonWord(secret string) bool {
	const longest = 12
	return (len(secret) <= longest || strings.Contains(secret, ".")) &&
		objectName.MatchString(strings.ReplaceAll(secret, ".", "-"))
}

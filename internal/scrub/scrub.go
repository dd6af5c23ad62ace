// Package scrub makes text from a cluster safe to print: no secret value, no terminal control, no great length.
package scrub

import (
	"cmp"
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	mask = "[redacted]"
	// Shorter values would match ordinary words.
	shortestSecret = 6
)

var secretShapes = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`\b([a-z0-9]{6})\.[a-z0-9]{16}\b`), "$1." + mask},
	{regexp.MustCompile(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY-----.*?(-----END [A-Z0-9 ]*PRIVATE KEY-----|$)`), mask},
	{regexp.MustCompile(`\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`), mask},
	{regexp.MustCompile(`(://[^/\s:@]*):[^/\s@]+@`), "$1:" + mask + "@"},
	{regexp.MustCompile(`(?i)([?&][\w-]*(?:token|signature|sig|password|secret|key|credential)=)[^&\s"']+`), "$1" + mask},
}

// Scrubber removes the secret values that it has been told of. It is safe for concurrent use.
type Scrubber struct {
	mu       sync.Mutex
	values   map[string]struct{}
	replacer *strings.Replacer
}

// Add registers secret values, and their base64 forms.
func (s *Scrubber) Add(values ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, value := range values {
		plain := Plain(value)
		if _, known := s.values[plain]; known || len(plain) < shortestSecret {
			continue
		}
		if s.values == nil {
			s.values = map[string]struct{}{}
		}
		s.values[plain] = struct{}{}
		s.values[base64.StdEncoding.EncodeToString([]byte(value))] = struct{}{}
		s.replacer = nil
	}
}

// Text returns one line without secrets or terminal controls.
func (s *Scrubber) Text(text string) string {
	text = s.currentReplacer().Replace(Plain(text))
	for _, shape := range secretShapes {
		text = shape.pattern.ReplaceAllString(text, shape.replacement)
	}
	return text
}

func (s *Scrubber) currentReplacer() *strings.Replacer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.replacer == nil {
		// Longest first, so that a value is not left half masked by one that it starts with.
		values := slices.SortedFunc(maps.Keys(s.values), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		pairs := make([]string, 0, 2*len(values))
		for _, value := range values {
			pairs = append(pairs, value, mask)
		}
		s.replacer = strings.NewReplacer(pairs...)
	}
	return s.replacer
}

// Plain returns the text as one line, without escape sequences or control, direction and other invisible characters.
func Plain(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(text, "\uFFFD")))
	return strings.Join(strings.Fields(visible), " ")
}

// Clip shortens text to about limit characters. It keeps both ends: errors name the object first and the cause last.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	runes := []rune(text)
	return string(runes[:limit/2]) + " […] " + string(runes[len(runes)-limit/2:])
}

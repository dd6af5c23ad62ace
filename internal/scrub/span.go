package scrub

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// span is a part of a text, in bytes.
type span struct{ start, end int }

func (s span) within(outer span) bool { return outer.start <= s.start && s.end <= outer.end }

var (
	nameBefore = regexp.MustCompile(`[[:alnum:]][-./]?$`)
	nameAfter  = regexp.MustCompile(`^([-./]?[[:alnum:]]|:v?\d)`)
)

// continuesIn reports whether the span is only a part of a name, a field's path or an image.
func (s span) continuesIn(text string) bool {
	return nameBefore.MatchString(text[max(0, s.start-2):s.start]) || nameAfter.MatchString(text[s.end:])
}

func occurrences(text, part string) (found []span) {
	for from := 0; ; {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return found
		}
		from += at + len(part)
		found = append(found, span{from - len(part), from})
	}
}

func matches(pattern *regexp.Regexp, text string) (found []span) {
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		found = append(found, span{at[0], at[1]})
	}
	return found
}

// masked puts one mask in place of each run of spans that touch.
func masked(text string, hidden []span) string {
	slices.SortFunc(hidden, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for i, secret := range hidden {
		if i == 0 || secret.start > done {
			out.WriteString(text[done:secret.start] + mask)
		}
		done = max(done, secret.end)
	}
	return out.String() + text[done:]
}

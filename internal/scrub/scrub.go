// Package scrub makes text from a cluster safe to print: no secret value, no terminal control, no great length.
package scrub

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const (
	mask = "[redacted]"
	// Shorter values would match ordinary words.
	shortestSecret = 6
)

// Scrubber removes the secret values that were added to it. It is safe for concurrent use.
type Scrubber struct {
	mu sync.RWMutex
	// secrets holds each spelling of each value.
	secrets, kept map[string]struct{}
	others        []*Scrubber
}

// Joining returns a scrubber that knows what the others know, now or later. What is added to it does not reach them.
func Joining(others ...*Scrubber) *Scrubber {
	return &Scrubber{others: slices.DeleteFunc(slices.Clone(others), func(other *Scrubber) bool { return other == nil })}
}

// Add registers secret values, as they are and as base64, Go, JSON and URLs spell them.
func (s *Scrubber) Add(values ...string) {
	for _, value := range values {
		if len(Plain(value)) >= shortestSecret {
			s.insert(&s.secrets, spellings(value))
		}
	}
}

func spellings(value string) []string {
	all := []string{Plain(value), base64.StdEncoding.EncodeToString([]byte(value))}
	// A bootstrap token's id is public, and names its Secret.
	if match := bootstrapToken.FindStringSubmatch(value); match != nil && match[0] == strings.TrimSpace(value) {
		return []string{match[1], all[1]}
	}
	// A certificate or a file is found by its pieces, however it is escaped.
	const longestEscaped = 256
	if len(value) > longestEscaped {
		return all
	}
	asJSON, _ := json.Marshal(value)
	for _, quoted := range []string{string(asJSON), strconv.Quote(value), strconv.QuoteToASCII(value)} {
		all = append(all, quoted[1:len(quoted)-1])
	}
	return append(all, url.QueryEscape(value), url.PathEscape(value), url.User(value).String())
}

// Keep registers objects' names and controllers' phrases. They are printed even if a secret is the same word,
// since masking them would hide the diagnosis and give the secret away.
func (s *Scrubber) Keep(texts ...string) { s.insert(&s.kept, texts) }

func (s *Scrubber) insert(set *map[string]struct{}, texts []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, text := range texts {
		if len(text) < shortestSecret {
			continue
		}
		if *set == nil {
			*set = map[string]struct{}{}
		}
		(*set)[text] = struct{}{}
	}
}

// Text returns one line without secrets or terminal controls. A second pass changes nothing.
func (s *Scrubber) Text(text string) string {
	text = WithoutEchoes(Plain(text))
	credentials := credentialsIn(text)
	pieces := unusualWords(text)
	hidden := tokensInURLs(text)
	s.visit(func(known *Scrubber) {
		for secret := range known.secrets {
			hidden = appendMatches(hidden, text, secret, pieces)
		}
	})
	if len(hidden) == 0 {
		return masked(text, credentials)
	}
	kept := append(namesInMessage(text), occurrences(text, mask)...)
	s.visit(func(known *Scrubber) {
		for name := range known.kept {
			kept = append(kept, occurrences(text, name)...)
		}
	})
	hidden = slices.DeleteFunc(hidden, func(secret span) bool { return slices.ContainsFunc(kept, secret.within) })
	return masked(text, append(hidden, credentials...))
}

// HasSecrets reports whether any secret was added to this scrubber itself.
func (s *Scrubber) HasSecrets() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.secrets) > 0
}

func (s *Scrubber) visit(read func(*Scrubber)) {
	s.mu.RLock()
	read(s)
	s.mu.RUnlock()
	for _, other := range s.others {
		other.visit(read)
	}
}

// appendMatches adds the places where a text has a secret, or one of its pieces.
func appendMatches(found []span, text, secret string, pieces []span) []span {
	for _, at := range occurrences(text, secret) {
		if !isCommonWord(secret) || !at.continuesIn(text) {
			found = append(found, at)
		}
	}
	for _, piece := range pieces {
		if strings.Contains(secret, text[piece.start:piece.end]) {
			found = append(found, piece)
		}
	}
	return found
}

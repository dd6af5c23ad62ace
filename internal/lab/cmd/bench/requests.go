package main

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
)

type request struct {
	api string
	// namespace is the tenant's, or empty for a read that serves the whole fleet.
	namespace string
	path      string
}

// requestLog sees requests at the proxies. Outside record it keeps nothing.
type requestLog struct {
	mu        sync.Mutex
	recording bool
	seen      []request
}

func (l *requestLog) noteTenant(r *http.Request) { l.note(request{"tenant", callerOf(r), r.URL.Path}) }

func (l *requestLog) noteManagement(r *http.Request) {
	_, rest, _ := strings.Cut(r.URL.Path, "/namespaces/")
	namespace, _, _ := strings.Cut(rest, "/")
	if !strings.HasPrefix(namespace, "tenant-") {
		namespace = ""
	}
	l.note(request{"management", namespace, r.URL.Path})
}

func (l *requestLog) note(r request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.recording {
		l.seen = append(l.seen, r)
	}
}

func (l *requestLog) record(run func() error) ([]request, error) {
	l.restart(true)
	err := run()
	return l.restart(false), err
}

func (l *requestLog) restart(recording bool) []request {
	l.mu.Lock()
	defer l.mu.Unlock()
	seen := l.seen
	l.recording, l.seen = recording, nil
	return seen
}

// breakdown lists in Markdown what was read once for the fleet, and for one tenant of each kind.
func breakdown(requests []request) string {
	var text strings.Builder
	for _, part := range []struct{ title, namespace string }{
		{"the whole fleet", ""}, {"a healthy tenant", healthyTenant.namespace()}, {"a deadlocked tenant", deadlockedTenant.namespace()},
	} {
		counts, total := map[string]int{}, 0
		for _, r := range requests {
			if r.namespace == part.namespace {
				counts[fmt.Sprintf("%s `%s`", r.api, r.path)]++
				total++
			}
		}
		fmt.Fprintf(&text, "The plugin's %d requests for %s:\n\n", total, part.title)
		for _, what := range slices.Sorted(maps.Keys(counts)) {
			fmt.Fprintf(&text, "- %d × %s\n", counts[what], what)
		}
		text.WriteString("\n")
	}
	return text.String()
}

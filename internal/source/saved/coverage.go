package saved

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cozy-diagnose/internal/source"
)

// coverage says where an object that is not in the input is known to be absent. Everywhere else it is unread.
type coverage struct {
	role Role
	// complete has the scopes of which the input has every object. A scope without a namespace covers a list of all
	// namespaces. It covers each single namespace only if its kind is in everywhere.
	complete   map[scope]bool
	everywhere map[groupKind]bool
	// gaps are the complete scopes that the input itself contradicts, each with the reason.
	gaps       map[scope]string
	fileErrors fileErrors
	// stripped names the parts that some objects have lost, such as "Secret data".
	stripped map[string]bool
	// isAssumed is set when the input does not itself say what it covers.
	isAssumed bool
}

func newCoverage(role Role) *coverage {
	return &coverage{
		role: role, complete: map[scope]bool{}, everywhere: map[groupKind]bool{},
		gaps: map[scope]string{}, fileErrors: fileErrors{}, stripped: map[string]bool{},
	}
}

// assume takes the kinds as complete in each namespace that the objects come from.
func (c *coverage) assume(kinds []source.Kind, objects []*object) {
	// A namespace with nothing but Flux sources is complete only for those, since they are often saved for another's
	// sake.
	hasMoreThanSources := map[string]bool{"": true}
	for _, o := range objects {
		hasMoreThanSources[o.namespace] = hasMoreThanSources[o.namespace] || !isFluxSource(o.kind)
	}
	for _, kind := range kinds {
		key := groupKindOf(kind)
		switch {
		case c.role == Tenant && kind.Is(source.Secret):
			c.complete[scope{key, tenantSecretNamespace}] = true
		case c.role == Tenant:
			c.complete[scope{kind: key}], c.everywhere[key] = true, true
		default:
			for namespace, whole := range hasMoreThanSources {
				if whole || isFluxSource(key) {
					c.complete[scope{key, namespace}] = true
				}
			}
		}
	}
}

func (c *coverage) covers(where scope) bool { return c.complete[where] || c.everywhere[where.kind] }

// markGap makes a covered scope unread, and with it the list of that kind in all namespaces.
func (c *coverage) markGap(where scope, why string) {
	for _, lost := range []scope{where, {kind: where.kind}} {
		if c.covers(where) && c.gaps[lost] == "" {
			c.gaps[lost] = why
		}
	}
}

// unread says why the input cannot tell that an object does not exist, or returns nil if it can.
func (c *coverage) unread(kind source.Kind, namespace string) error {
	if err := c.fileErrors.of(kind, namespace); err != nil {
		return err
	}
	key := groupKindOf(kind)
	where := scope{key, namespace}
	why := c.gaps[where]
	if why == "" && c.everywhere[key] {
		why = c.gaps[scope{kind: key}]
	}
	switch {
	case why != "":
		return notSaved("%s are missing from the saved input: %s", kind, why)
	case c.covers(where):
		return nil
	case c.role == Tenant && c.covers(scope{key, tenantSecretNamespace}):
		return notSaved("%s outside %s are not in the saved input", kind, tenantSecretNamespace)
	case c.covers(scope{kind: key}) && c.isAssumed:
		return notSaved("namespace %s is not in the saved input", printable(namespace))
	case kind.Resource == "":
		return notSaved("%s objects are not in the saved input", printable(kind.String()))
	}
	return notSaved("%s are not in the saved input", kind)
}

func notSaved(format string, args ...any) error {
	return source.Because(source.ErrNotSaved, fmt.Sprintf(format, args...))
}

// Notes say how much the input is taken to cover, and what it is seen to lack.
func (s *Store) Notes() []string {
	const mostGaps = 5
	c := s.coverage
	var notes []string
	input := "saved input"
	switch {
	case c.role == Tenant:
		input = "tenant's saved input"
	case c.isAssumed:
		notes = append(notes, "Saved input is taken as complete for the kinds that the manual lists. Every other kind is unread.")
	default:
		notes = append(notes, "A support bundle is taken as complete only for the kinds that it shows were saved. Every other kind is unread.")
	}
	if len(c.stripped) > 0 {
		parts := strings.Join(slices.Sorted(maps.Keys(c.stripped)), ", ")
		notes = append(notes, fmt.Sprintf("Removed or blanked in the %s, and so taken as unread: %s.", input, printable(parts)))
	}
	kindsByReason := map[string][]string{}
	for where, why := range c.gaps {
		if name := printable(where.kind.name); !slices.Contains(kindsByReason[why], name) {
			kindsByReason[why] = append(kindsByReason[why], name)
		}
	}
	for i, why := range slices.Sorted(maps.Keys(kindsByReason)) {
		if i == mostGaps {
			return append(notes, fmt.Sprintf("The %s has %d more such gaps.", input, len(kindsByReason)-i))
		}
		slices.Sort(kindsByReason[why])
		notes = append(notes, fmt.Sprintf("The %s is partial: %s. Taken as unread: %s.", input, why, strings.Join(kindsByReason[why], ", ")))
	}
	return notes
}

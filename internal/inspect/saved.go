package inspect

import (
	"cmp"
	"time"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

// DefaultStuckAfter is how long a step may take unless the user says otherwise.
const DefaultStuckAfter = 10 * time.Minute

// Saved returns an inspector for saved objects, as of now. The tenant may be nil.
func Saved(management, tenant source.Reader, now time.Time) Inspector {
	connector := saved.Connector{Tenant: tenant}
	var seen time.Time
	var notes []string
	if store, isStore := management.(*saved.Store); isStore {
		connector.Management, seen, notes = store, store.Latest, store.Notes()
	}
	if store, isStore := tenant.(*saved.Store); isStore {
		notes = append(notes, store.Notes()...)
	}
	inspector := offline(management, connector, now)
	inspector.Seen, inspector.Notes = seen, notes
	return inspector
}

// Replay returns an inspector that reads a snapshot, as of now.
func Replay(snapshot *saved.Snapshot, now time.Time) Inspector {
	inspector := offline(snapshot.Source, snapshot, now)
	inspector.StuckAfter, inspector.PinTenantCA = snapshot.Question.StuckAfter.Duration, snapshot.Question.TenantPinned
	inspector.Seen, inspector.Notes = cmp.Or(snapshot.LastSeen, snapshot.CapturedAt), snapshot.Notes
	return inspector
}

func offline(management source.Reader, connector source.Connector, now time.Time) Inspector {
	return Inspector{
		Options: collect.Options{
			Management: management, Connector: connector, Scrubber: &scrub.Scrubber{},
			// Nothing waits on a network, so no deadline is wanted.
			Timeout: 24 * time.Hour, Concurrency: 4,
		},
		Clock: func() time.Time { return now }, StuckAfter: DefaultStuckAfter, Source: report.Saved,
	}
}

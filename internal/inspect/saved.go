package inspect

import (
	"time"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

// DefaultStuckAfter is how long a step may take unless the user says otherwise.
const DefaultStuckAfter = 10 * time.Minute

const savedNote = "Saved input is taken as complete for the kinds that the documented kubectl commands save. Every other kind is unread."

// Saved returns an inspector for saved objects, as of now. The tenant may be nil.
func Saved(management, tenant source.Reader, now time.Time) Inspector {
	var seen time.Time
	if store, dated := management.(interface{ Latest() time.Time }); dated {
		seen = store.Latest()
	}
	return Inspector{
		Seen: seen,
		Options: collect.Options{
			Management: management, Connector: saved.Connector{Tenant: tenant}, Scrubber: &scrub.Scrubber{},
			// Nothing waits on a network, so no deadline is wanted.
			Timeout: 24 * time.Hour, Concurrency: 4,
		},
		Clock: func() time.Time { return now }, StuckAfter: DefaultStuckAfter,
		Source: report.Saved, Notes: []string{savedNote},
	}
}

package cli

import (
	"os"
	"runtime/debug"
	"sync"

	"cozy-diagnose/internal/collect"
)

// tuneCollector trades time against memory, unless the user has. Its result is to be called once the lists are in.
func tuneCollector(selection collect.Selection, isSaved bool) (listed func()) {
	const tight, easy, rare = 35, 80, 400
	switch isFleet := selection.Namespace == ""; {
	case os.Getenv("GOGC") != "":
	case isFleet && isSaved:
		debug.SetGCPercent(tight)
	case isFleet:
		// The heap peaks while tenants are read, so until then collecting often would save no memory.
		debug.SetGCPercent(easy)
		return sync.OnceFunc(func() { debug.SetGCPercent(tight) })
	case !isSaved:
		// One namespace's objects are few, and collecting them is a tenth of the run.
		debug.SetGCPercent(rare)
	}
	return func() {}
}

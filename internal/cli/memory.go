package cli

import (
	"os"
	"runtime/debug"
	"sync"

	"cozy-diagnose/internal/collect"
)

// tuneGC trades time against memory, unless the user has. Its result is to be called once the lists are in.
func tuneGC(selection collect.Selection, isSaved, saves bool) (listed func()) {
	const frequent, moderate, rare = 35, 80, 400
	switch isFleet := selection.Namespace == ""; {
	// A snapshot is made from all that was read, so collecting often would save little of its memory.
	case os.Getenv("GOGC") != "", isFleet && saves:
	case isFleet && isSaved:
		debug.SetGCPercent(frequent)
	case isFleet:
		// The heap peaks while tenants are read, so until then collecting often would save no memory.
		debug.SetGCPercent(moderate)
		return sync.OnceFunc(func() { debug.SetGCPercent(frequent) })
	case !isSaved:
		// One namespace's objects are few, and collecting them is a tenth of the run.
		debug.SetGCPercent(rare)
	}
	return func() {}
}

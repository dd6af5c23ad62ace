// Package flux reads HelmReleases: their inputs, Helm's records, what a wait hangs on, and the
// controllers that serve them. Flux's types end here.
package flux

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// Reader fills in the facts of one entry's releases.
type Reader struct {
	*read.Session
	Releases    *read.Index[*Release]
	Controllers *Controllers
	// Find returns a release that was listed.
	Find func(facts.Ref) (*Release, bool)
	// Listed returns an object of another kind, if the run has it from a list.
	Listed func(facts.Ref) ([]byte, bool)
	// IsTokenJob knows the Job that writes the workers' token, by its name and the Secret keys that it reads.
	IsTokenJob func(name string, secretKeys []string) bool
}

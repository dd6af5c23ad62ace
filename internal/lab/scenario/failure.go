package scenario

import (
	"fmt"
	"strings"
)

// Failure is how one Helm action ended.
type Failure struct {
	Error string
	// TimedOut means that the action used up the release's timeout.
	TimedOut bool
	// Hook names the hook that failed.
	Hook string
}

// Refused is an error that ends an action at once.
func Refused(format string, args ...any) Failure { return Failure{Error: fmt.Sprintf(format, args...)} }

// UnnamedTimeout is a wait that ran out without saying what it waited for.
func UnnamedTimeout() Failure {
	return Failure{Error: "client rate limiter Wait returned an error: rate: Wait(n=1) would exceed context deadline", TimedOut: true}
}

// LegacyTimeout is how Helm 3's wait runs out.
func LegacyTimeout() Failure { return Failure{Error: "context deadline exceeded", TimedOut: true} }

// Timeout is a wait that ran out on the given objects, each written Kind/name.
func (r *Release) Timeout(pending ...string) Failure {
	return Failure{Error: "timeout waiting for: " + r.statusList("InProgress", pending), TimedOut: true}
}

// Stalls is a wait that ended early on the given failed objects, each written Kind/name.
func (r *Release) Stalls(failed ...string) Failure {
	return Failure{Error: "failed early due to stalled resources: " + r.statusList("Failed", failed)}
}

// InHook blames a failure on a hook. The prefix is Helm's, such as "failed pre-install".
func (f Failure) InHook(prefix, hook string) Failure {
	f.Error, f.Hook = prefix+": "+f.Error, hook
	return f
}

func (r *Release) statusList(status string, refs []string) string {
	entries := make([]string, len(refs))
	for i, ref := range refs {
		objectKind, name, _ := strings.Cut(ref, "/")
		entries[i] = fmt.Sprintf("%s/%s/%s status: '%s'", objectKind, r.targetNamespace(), name, status)
	}
	return "[" + strings.Join(entries, ", ") + "]"
}

package read

import "sync"

// MaskWith sets how MayQuote loads the entry's secret values. load reports whether it could read them.
// It must be called before the session is shared.
func (s *Session) MaskWith(load func() bool) { s.loadSecrets = sync.OnceValue(load) }

// MayQuote reports whether the scrubber knows the values and Secrets of the entry's releases, so that a container's
// output may be quoted. The first call reads them, so call it only when there is text to keep.
func (s *Session) MayQuote() bool { return s.loadSecrets == nil || s.loadSecrets() }

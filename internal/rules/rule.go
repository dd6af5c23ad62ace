// Package rules puts unmet needs into words. A rule sees one fact, and never another rule.
package rules

import (
	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
)

// Rule is one finding code.
type Rule struct {
	Code report.Code
	// Headline is the trouble in a few words, to follow "is blocked:".
	Headline string
	// Meaning, Detection and Action are the text of `explain` and of the findings page.
	Meaning, Detection, Action string
	Case                       Case
}

// Case returns the function that words a need, or the loop through it if that is not nil. It returns nil for any
// that it does not apply to.
type Case func(*cause.Need, *cause.Loop) func(*Finding)

// on is the case of every need with this key.
func on[T any](key needs.Key[T], explain func(*Finding, T)) Case {
	return when(key, func(T) bool { return true }, explain)
}

// when is the case of those needs with this key to whose fact it applies.
func when[T any](key needs.Key[T], applies func(T) bool, explain func(*Finding, T)) Case {
	return func(need *cause.Need, loop *cause.Loop) func(*Finding) {
		if fact, is := key.Of(need); is && loop == nil && applies(fact) {
			return func(f *Finding) { explain(f, fact) }
		}
		return nil
	}
}

func onLoop(kind report.EdgeKind, explain func(*Finding, *cause.Loop)) Case {
	return func(_ *cause.Need, loop *cause.Loop) func(*Finding) {
		if loop == nil || loop.Kind != kind {
			return nil
		}
		return func(f *Finding) { explain(f, loop) }
	}
}

// firstOf tries the cases in order.
func firstOf(cases ...Case) Case {
	return func(need *cause.Need, loop *cause.Loop) func(*Finding) {
		for _, match := range cases {
			if explain := match(need, loop); explain != nil {
				return explain
			}
		}
		return nil
	}
}

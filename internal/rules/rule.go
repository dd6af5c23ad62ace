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
	Cases                      Cases
}

// Cases are tried in order.
type Cases []explainer

type explainer interface {
	// match returns nil if the case does not apply.
	match(need *cause.Need, loop *cause.Loop) func(*Finding)
}

func (cases Cases) match(need *cause.Need, loop *cause.Loop) func(*Finding) {
	for _, c := range cases {
		if explain := c.match(need, loop); explain != nil {
			return explain
		}
	}
	return nil
}

type Case[T any] struct {
	Need needs.Key[T]
	// When is nil for a case that always applies.
	When    func(T) bool
	Explain func(*Finding, T)
}

func (c Case[T]) match(need *cause.Need, loop *cause.Loop) func(*Finding) {
	fact, is := c.Need.Of(need)
	if loop != nil || !is || c.When != nil && !c.When(fact) {
		return nil
	}
	return func(f *Finding) { c.Explain(f, fact) }
}

type LoopCase struct {
	Through report.EdgeKind
	Explain func(*Finding, *cause.Loop)
}

func (c LoopCase) match(_ *cause.Need, loop *cause.Loop) func(*Finding) {
	if loop == nil || loop.Kind != c.Through {
		return nil
	}
	return func(f *Finding) { c.Explain(f, loop) }
}

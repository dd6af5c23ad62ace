package read

import (
	"slices"

	"cozy-diagnose/internal/facts"
)

// BothStyles decodes the conditions of a Cluster API kind, in both the v1beta1 and the v1beta2 style.
type BothStyles struct {
	Conditions Conditions `json:"conditions"`
	V1Beta2    struct {
		Conditions Conditions `json:"conditions"`
	} `json:"v1beta2"`
	Deprecated struct {
		V1Beta1 struct {
			Conditions Conditions `json:"conditions"`
		} `json:"v1beta1"`
	} `json:"deprecated"`
}

func (s BothStyles) newestFirst() Conditions {
	return slices.Concat(s.V1Beta2.Conditions, s.Conditions, s.Deprecated.V1Beta1.Conditions)
}

// Get returns the condition of that type, in the new style if there is one.
func (s BothStyles) Get(conditionType string) facts.Condition {
	return s.newestFirst().Get(conditionType)
}

// All returns each type of condition once, as Get would.
func (s BothStyles) All() (all []facts.Condition) {
	conditions := s.newestFirst()
	for _, c := range conditions {
		if !slices.ContainsFunc(all, func(known facts.Condition) bool { return known.Type == c.Type }) {
			all = append(all, conditions.Get(c.Type))
		}
	}
	return all
}

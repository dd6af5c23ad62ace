package read

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
)

type Conditions []facts.Condition

// Get returns the condition of that type, or the zero one.
func (all Conditions) Get(conditionType string) facts.Condition {
	return facts.Find(all, func(c facts.Condition) bool { return c.Type == conditionType }).OrZero()
}

// ConditionOf is Conditions.Get for the standard type, which also has a generation.
func ConditionOf(conditions []metav1.Condition, conditionType string) facts.Condition {
	c := cmp.Or(meta.FindStatusCondition(conditions, conditionType), &metav1.Condition{})
	return facts.Condition{
		Type: c.Type, Status: string(c.Status), Reason: c.Reason, Message: c.Message,
		Since: c.LastTransitionTime.Time, Generation: c.ObservedGeneration,
	}
}

func FirstSet(conditions ...facts.Condition) facts.Condition {
	return facts.Find(conditions, func(c facts.Condition) bool { return c.Status != "" }).OrZero()
}

// FirstUnmet returns the first of the conditions that is set and not true.
func FirstUnmet(conditions ...facts.Condition) facts.Condition {
	return facts.Find(conditions, facts.Condition.IsUnmet).OrZero()
}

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
func (s BothStyles) All() (all Conditions) {
	for _, c := range s.newestFirst() {
		if all.Get(c.Type) == (facts.Condition{}) {
			all = append(all, c)
		}
	}
	return all
}

package read

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
)

// condition is what the conditions of all kinds have in common.
type condition struct {
	Type               string      `json:"type"`
	Status             string      `json:"status"`
	Reason             string      `json:"reason"`
	Message            string      `json:"message"`
	LastTransitionTime metav1.Time `json:"lastTransitionTime"`
	LastUpdateTime     metav1.Time `json:"lastUpdateTime"`
}

type Conditions []condition

// Get returns the condition of that type, or the zero one.
func (all Conditions) Get(conditionType string) facts.Condition {
	c := facts.Find(all, func(c condition) bool { return c.Type == conditionType }).OrZero()
	return facts.Condition{Type: c.Type, Status: c.Status, Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time}
}

// ConditionOf is Conditions.Get for the standard type, which also has a generation.
func ConditionOf(conditions []metav1.Condition, conditionType string) facts.Condition {
	c := cmp.Or(meta.FindStatusCondition(conditions, conditionType), &metav1.Condition{})
	return facts.Condition{
		Type: c.Type, Status: string(c.Status), Reason: c.Reason, Message: c.Message,
		Since: c.LastTransitionTime.Time, Generation: c.ObservedGeneration,
	}
}

// FirstSet returns the first of the conditions that the object has.
func FirstSet(conditions ...facts.Condition) facts.Condition {
	return facts.Find(conditions, func(c facts.Condition) bool { return c.Status != "" }).OrZero()
}

// FirstUnmet returns the first of the conditions that is set and not true.
func FirstUnmet(conditions ...facts.Condition) facts.Condition {
	return facts.Find(conditions, facts.Condition.IsUnmet).OrZero()
}

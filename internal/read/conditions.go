package read

import (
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

// Conditions decodes the conditions of any kind.
type Conditions []condition

// Get returns the condition of that type, or the zero one.
func (all Conditions) Get(conditionType string) facts.Condition {
	for _, c := range all {
		if c.Type == conditionType {
			return facts.Condition{Type: c.Type, Status: c.Status, Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time}
		}
	}
	return facts.Condition{}
}

// ConditionOf is Conditions.Get for the standard type, which also has a generation.
func ConditionOf(conditions []metav1.Condition, conditionType string) facts.Condition {
	for _, c := range conditions {
		if c.Type == conditionType {
			return facts.Condition{
				Type: c.Type, Status: string(c.Status), Reason: c.Reason, Message: c.Message,
				Since: c.LastTransitionTime.Time, Generation: c.ObservedGeneration,
			}
		}
	}
	return facts.Condition{}
}

// FirstSet returns the first of the conditions that the object has.
func FirstSet(conditions ...facts.Condition) facts.Condition {
	for _, condition := range conditions {
		if condition.Status != "" {
			return condition
		}
	}
	return facts.Condition{}
}

// FirstUnmet returns the first of the conditions that is set and not true.
func FirstUnmet(conditions ...facts.Condition) facts.Condition {
	for _, condition := range conditions {
		if condition.IsUnmet() {
			return condition
		}
	}
	return facts.Condition{}
}

package collect

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
)

// looseCondition is what the conditions of all kinds have in common.
type looseCondition struct {
	Type               string      `json:"type"`
	Status             string      `json:"status"`
	Reason             string      `json:"reason"`
	Message            string      `json:"message"`
	LastTransitionTime metav1.Time `json:"lastTransitionTime"`
	LastUpdateTime     metav1.Time `json:"lastUpdateTime"`
}

type looseConditions []looseCondition

func (all looseConditions) get(conditionType string) facts.Condition {
	for _, c := range all {
		if c.Type == conditionType {
			return facts.Condition{Status: c.Status, Reason: c.Reason, Message: c.Message, Since: c.LastTransitionTime.Time}
		}
	}
	return facts.Condition{}
}

// firstSet returns the first of the conditions that the object has.
func firstSet(conditions ...facts.Condition) facts.Condition {
	for _, condition := range conditions {
		if condition.Status != "" {
			return condition
		}
	}
	return facts.Condition{}
}

// firstUnmet returns the first of the conditions that is set and not true.
func firstUnmet(conditions ...facts.Condition) facts.Condition {
	for _, condition := range conditions {
		if condition.IsUnmet() {
			return condition
		}
	}
	return facts.Condition{}
}

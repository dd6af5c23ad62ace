package workload

import (
	"cmp"
	"slices"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// noteComplaints finds what an object's own controller says is wrong. Operators agree on no one way to say that.
func noteComplaints(computed *facts.Status, raw []byte, live *Object) {
	if live.Status == nil {
		return
	}
	computed.Trouble = read.FirstUnmet(live.Condition("Ready"), live.Condition("Synced"))
	if live.Condition("Ready").IsTrue() && computed.State == facts.Current {
		return
	}
	for _, each := range live.Status.Conditions {
		switch condition := live.Condition(each.Type); {
		case !complains(condition):
		case computed.Trouble.Status == "":
			computed.Trouble = condition
		case condition.Message != "" && !slices.ContainsFunc(append(computed.More, computed.Trouble), func(told facts.Condition) bool { return told.Message == condition.Message }):
			computed.More = append(computed.More, condition)
		}
	}
	if computed.Trouble.Status == "" {
		computed.Phase = unwellPhase(raw)
	}
}

func unwellPhase(raw []byte) facts.Phase {
	var object struct {
		Status map[string]any `json:"status"`
	}
	if source.Decode(raw, &object) != nil {
		return facts.Phase{}
	}
	text := func(field string) string {
		value, _ := object.Status[field].(string)
		return value
	}
	for _, field := range []string{"phase", "state", "status"} {
		if saysUnwell(text(field)) {
			return facts.Phase{Field: "status." + field, Name: text(field), Message: cmp.Or(text("message"), text("errorMessage"), text("reason"))}
		}
	}
	return facts.Phase{}
}

package kube

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// This file reads the status of a kind that is not known beforehand. Operators agree on no one way to report a fault.

// fields is a JSON object whose schema is unknown.
type fields map[string]any

// text returns the first of the fields that is a string, and not empty.
func (f fields) text(names ...string) string {
	for _, name := range names {
		if value, _ := f[name].(string); value != "" {
			return value
		}
	}
	return ""
}

// at returns the values at a dotted path. Lists are looked through.
func (f fields) at(path string) (values []any) {
	name, rest, isNested := strings.Cut(path, ".")
	items, isList := f[name].([]any)
	if !isList && f[name] != nil {
		items = []any{f[name]}
	}
	if !isNested {
		return items
	}
	for _, item := range items {
		nested, _ := item.(map[string]any)
		values = append(values, fields(nested).at(rest)...)
	}
	return values
}

type anyObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     fields            `json:"spec"`
	Status   fields            `json:"status"`

	ref        facts.Ref
	convention convention
	kstatus    facts.Status
	conditions read.Conditions
}

func decodeAny(ref facts.Ref, raw []byte) (*anyObject, error) {
	object, err := read.Decode[anyObject](raw)
	if err != nil {
		return nil, err
	}
	object.ref, object.convention = ref, conventionOf(ref)
	object.kstatus, object.conditions, err = Kstatus(raw)
	if errors.Is(err, source.ErrNotSaved) {
		return nil, err
	}
	// A status that kstatus cannot read may report a fault all the same.
	object.kstatus.State = cmp.Or(object.kstatus.State, facts.Current)
	return object, nil
}

// isIdleOnPurpose reports whether someone has paused, suspended, halted or scaled it to zero.
func (o *anyObject) isIdleOnPurpose() bool {
	for name, value := range o.Spec {
		if idleSpec.MatchString(fmt.Sprint(name, "=", scalar(value))) {
			return true
		}
	}
	for name, value := range o.Metadata.Annotations {
		if idleAnnotation.MatchString(name + "=" + value) {
			return true
		}
	}
	isIdle := func(word string) bool {
		return idlePhase.MatchString(word) && !slices.Contains(o.convention.stopsUnasked, word)
	}
	for _, condition := range o.conditions {
		if condition.Status == "True" && isIdle(condition.Type) {
			return true
		}
	}
	return isIdle(o.Status.text("phase", "state", "printableStatus"))
}

// isUnobserved reports whether its controller is known not to have seen its spec.
func (o *anyObject) isUnobserved() bool {
	observed, isKept := o.Status["observedGeneration"].(float64)
	return isKept && int64(observed) < o.Metadata.Generation
}

// scalar returns "" for a list or an object.
func scalar(value any) string {
	switch value.(type) {
	case string, bool, float64:
		return fmt.Sprint(value)
	}
	return ""
}

// fault is a part of a status that says that something is wrong.
type fault struct {
	facts.Evidence
	// name is the condition's type or the field's path, and since is zero for a plain field.
	name  string
	since time.Time
	// isSpecific marks one that a convention knows.
	isSpecific bool
}

// describe gives the fault in a sentence. It leaves out a reason that the message only repeats.
func (f fault) describe() string {
	switch {
	case f.Reason == "" && (f.isSpecific || !strings.Contains(f.Message, " ")):
		return f.name + " is " + f.Message
	case facts.SpellsOut(f.Message, f.Reason):
		return f.Message
	}
	return f.Text()
}

// namesFailure tells an error from a bare "not ready", which may follow from any other object's fault.
func (f fault) namesFailure() bool {
	return f.isSpecific || namesFailure(notReady.ReplaceAllString(f.name+" "+f.Text(), ""))
}

// weight is higher for a fault that explains more.
func (f fault) weight() (weight int) {
	if strings.Contains(notReady.ReplaceAllString(f.Message, ""), " ") {
		weight += 2
	}
	if f.namesFailure() {
		weight++
	}
	return weight
}

// faults returns what the status reports, those that explain the most first.
func (o *anyObject) faults() []fault {
	found := slices.Concat(o.convention.faults(o), o.faultsIn(o.Status, "status"))
	if len(found) == 0 && o.kstatus.State == "Failed" {
		found = []fault{{Evidence: o.kstatus.Evidence(o.ref)}}
	}
	slices.SortStableFunc(found, func(a, b fault) int { return cmp.Compare(b.weight(), a.weight()) })
	return found
}

// faultsIn looks at one part of the status and all that is nested in it.
func (o *anyObject) faultsIn(part fields, path string) (found []fault) {
	generation, _ := part["observedGeneration"].(float64)
	if path != "status" && generation > 0 && int64(generation) < o.Metadata.Generation {
		return nil
	}
	if part.text("type") != "" && conditionStatus(part) != "" {
		return o.conditionFault(part, path)
	}
	for _, name := range slices.Sorted(maps.Keys(part)) {
		if historyField.MatchString(name) {
			continue
		}
		found = append(found, o.fieldFault(part, name, path+"."+name)...)
		items := part.at(name)
		if name == "conditions" {
			items = latestOfEachType(items)
		}
		for _, item := range items {
			if nested, isObject := item.(map[string]any); isObject {
				found = append(found, o.faultsIn(nested, path+"."+name)...)
			}
		}
	}
	return found
}

// latestOfEachType is for a controller that appends to its conditions, and so keeps its history there.
func latestOfEachType(conditions []any) (latest []any) {
	positions := map[string]int{}
	for _, item := range conditions {
		condition, _ := item.(map[string]any)
		conditionType := fields(condition).text("type")
		if at, isKnown := positions[conditionType]; isKnown && conditionType != "" {
			latest[at] = item
			continue
		}
		positions[conditionType], latest = len(latest), append(latest, item)
	}
	return latest
}

// conditionStatus returns "true", "false" or "unknown", or "" if the part is no condition.
func conditionStatus(part fields) string {
	if status := strings.ToLower(scalar(part["status"])); status == "true" || status == "false" || status == "unknown" {
		return status
	}
	return ""
}

func (o *anyObject) conditionFault(part fields, path string) []fault {
	name, status, reason, message := part.text("type"), conditionStatus(part), part.text("reason"), part.text("message")
	var isFault bool
	switch {
	case slices.Contains(o.convention.ignoredConditions, name):
	case faultType.MatchString(name):
		isFault = status == "true"
	case mainType.MatchString(name), slices.Contains(o.convention.mainConditions, name):
		isFault = status == "false" || status == "unknown" && namesFailure(reason)
	default:
		isMain := func(other any) bool { return mainType.MatchString(scalar(other)) }
		standsIn := partType.MatchString(name) && !slices.ContainsFunc(o.Status.at("conditions.type"), isMain)
		isFault = namesFailure(reason) || status == "false" && (standsIn || failureSentence.MatchString(message))
	}
	if !isFault {
		return nil
	}
	evidence := facts.Evidence{Object: o.ref, Field: path + "[" + name + "]", Reason: reason, Message: message}
	if evidence.Text() == "" {
		evidence.Message, evidence.Label = scalar(part["status"]), name
	}
	since, _ := time.Parse(time.RFC3339, part.text("lastTransitionTime"))
	return []fault{{Evidence: evidence, name: name, since: since}}
}

// fieldFault is for a phase, state or health field that names a failure, and for an error field that is set.
func (o *anyObject) fieldFault(part fields, name, path string) []fault {
	evidence := facts.Evidence{Object: o.ref, Field: path}
	switch value := part.text(name); {
	case stateField.MatchString(name) && namesFailure(value):
		evidence.Reason = value
		evidence.Message = part.text(name+"Reason", name+"Message", "message", "errorMessage", "error", "reason")
	case errorField.MatchString(name) && value != "":
		evidence.Message, evidence.Label = value, "Error"
	default:
		return nil
	}
	return []fault{{Evidence: evidence, name: path}}
}

// uses returns the objects that its spec names, and that it cannot work without.
func (o *anyObject) uses(api read.API) (used []facts.Ref) {
	for _, reference := range o.convention.uses {
		for _, name := range o.Spec.at(reference.path) {
			used = append(used, api.Ref(reference.kind, o.ref.Namespace, scalar(name)))
		}
	}
	return used
}

// Package facts holds what was read from the clusters as plain data. It holds no secret value.
package facts

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

type state uint8

const (
	unknown state = iota
	absent
	present
)

// Fact is present, absent, or unknown. The zero value is unknown, so what nobody read is never absent.
type Fact[T any] struct {
	state state
	// value is never written through. It is a pointer because most facts of a fleet are large, and never read.
	value  *T
	reason string
}

func Known[T any](value T) Fact[T] { return Fact[T]{state: present, value: &value} }

// Absent is a fact whose object was shown not to exist.
func Absent[T any]() Fact[T] { return Fact[T]{state: absent} }

func Unknown[T any](reason string) Fact[T] { return Fact[T]{reason: reason} }

func (f Fact[T]) Get() (T, bool) { return f.OrZero(), f.state == present }

// OrZero returns the value, or the zero value when it is absent or unknown.
func (f Fact[T]) OrZero() (zero T) { return f.Or(zero) }

// Or is OrZero with a value of the caller's choice.
func (f Fact[T]) Or(fallback T) T {
	if f.state != present {
		return fallback
	}
	return *f.value
}

func (f Fact[T]) IsPresent() bool { return f.state == present }

func (f Fact[T]) IsAbsent() bool { return f.state == absent }

func (f Fact[T]) IsUnknown() bool { return f.state == unknown }

func (f Fact[T]) Reason() string { return f.reason }

// Then derives one fact from another. Absent and unknown carry over.
func Then[T, U any](f Fact[T], derive func(T) Fact[U]) Fact[U] {
	if f.state != present {
		return Fact[U]{state: f.state, reason: f.reason}
	}
	return derive(*f.value)
}

// Map is Then for a derivation that cannot fail.
func Map[T, U any](f Fact[T], derive func(T) U) Fact[U] {
	return Then(f, func(value T) Fact[U] { return Known(derive(value)) })
}

// Find returns the first of the items that is wanted. It is absent if none is.
func Find[T any](items []T, wanted func(T) bool) Fact[T] {
	if at := slices.IndexFunc(items, wanted); at >= 0 {
		return Known(items[at])
	}
	return Absent[T]()
}

// Prefer returns the first of the items that is wanted, or else the first of all. There must be one.
func Prefer[T any](items []T, wanted func(T) bool) T { return Find(items, wanted).Or(items[0]) }

// First returns the first of the items. It is absent if there are none.
func First[T any](items []T) Fact[T] { return Find(items, func(T) bool { return true }) }

// Filter returns the items that are wanted, in a slice of their own, or nil if there are none.
func Filter[T any](items []T, wanted func(T) bool) (kept []T) {
	for _, item := range items {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// All reports whether every item is as wanted.
func All[T any](items []T, wanted func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !wanted(item) })
}

// MapSlice returns what convert makes of each item, or nil if there are none.
func MapSlice[T, U any](items []T, convert func(T) U) []U {
	converted := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// Existence is a fact with nothing to it but whether the object exists.
type Existence = Fact[struct{}]

func (f Fact[T]) Exists() Existence { return Map(f, func(T) struct{} { return struct{}{} }) }

type Unread struct {
	What   string
	Reason string
	// NotChecked says that the read was never possible, as of a kind that was not saved, so the verdict stands.
	// Without it, the entry is unknown unless it has a fault.
	NotChecked bool
	// Optional marks a kind that was not saved, and on which no finding rests. It is reported only as not checked.
	Optional bool
}

// Condition is a status condition. Its Status is empty when the object does not have it.
type Condition struct {
	Type       string    `json:"type"`
	Status     string    `json:"status"`
	Reason     string    `json:"reason"`
	Message    string    `json:"message"`
	Since      time.Time `json:"lastTransitionTime"`
	Generation int64     `json:"-"`
}

func (c Condition) IsTrue() bool { return c.Status == "True" }

func (c Condition) IsFalse() bool { return c.Status == "False" }

func (c Condition) IsUnmet() bool { return c.Status != "" && !c.IsTrue() }

func (c Condition) Text() string { return Explain(c.Reason, c.Message) }

// Field is where the condition stands in its object.
func (c Condition) Field() string {
	if c.Type == "" {
		return "status.conditions"
	}
	return "status.conditions[" + c.Type + "]"
}

// Explain joins a reason and its message, either of which may be empty.
func Explain(reason, message string) string {
	if reason == "" || message == "" {
		return reason + message
	}
	return reason + ": " + message
}

// Submatch returns what the pattern's first group matches in the text, or "".
func Submatch(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// SpellsOut reports whether a message has the words of a reason, as "Cluster Is Not Ready" has those of NotReady.
func SpellsOut(message, reason string) bool {
	squeezed := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }
	return strings.Contains(squeezed(message), squeezed(reason))
}

// Earliest returns the first of the times that are set.
func Earliest(times ...time.Time) time.Time {
	var first time.Time
	for _, t := range times {
		if !t.IsZero() && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}

func Latest(times ...time.Time) time.Time {
	var last time.Time
	for _, t := range times {
		if t.After(last) {
			last = t
		}
	}
	return last
}

// Timestamp writes a time as Kubernetes does.
func Timestamp(at time.Time) string { return at.UTC().Format(time.RFC3339) }

// FalseFirst compares two booleans, for sorting.
func FalseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

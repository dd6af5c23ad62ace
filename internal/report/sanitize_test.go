package report_test

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/scrub"
)

// fill gives every plain string beneath the value this text.
func fill(t *testing.T, value reflect.Value, text string) {
	switch kind := value.Kind(); {
	case value.Type() == reflect.TypeFor[time.Time]():
	case value.Type() == reflect.TypeFor[string]():
		value.SetString(text)
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(t, value.Elem(), text)
	case kind == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(t, value.Index(0), text)
	case kind == reflect.Struct:
		for i := range value.NumField() {
			fill(t, value.Field(i), text)
		}
	default:
		require.NotContains(t, []reflect.Kind{reflect.Map, reflect.Interface, reflect.Array}, kind, "Sanitize does not look into it")
	}
}

// fieldsThatKeep returns the JSON names of the fields in which the secret outlives sanitizing, and the whole result.
func fieldsThatKeep(t *testing.T, r *report.Report, secret string) (names []string, encoded string) {
	scrubber := &scrub.Scrubber{}
	scrubber.Add(secret)
	r.Sanitize(scrubber, func(int) *scrub.Scrubber { return scrubber })
	raw, err := json.Marshal(r)
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(`"(\w+)":\[?"[^"]*`+secret).FindAllStringSubmatch(string(raw), -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names), string(raw)
}

func TestEveryStringIsMaskedUnlessItIsAName(t *testing.T) {
	const secret, text = "hunter2-canary", "\x1b[31m says hunter2-canary"
	r := &report.Report{Notes: []string{text}}
	fill(t, reflect.ValueOf(&r.Unread).Elem(), text)
	fill(t, reflect.ValueOf(&r.Releases).Elem(), text+" aloud")
	_, encoded := fieldsThatKeep(t, r, secret)
	assert.NotContains(t, encoded, `\u001b`)

	// Names are kept in sentences too, so here they differ from every sentence.
	r = &report.Report{Notes: []string{text}}
	fill(t, reflect.ValueOf(&r.Unread).Elem(), text)
	fill(t, reflect.ValueOf(&r.Releases).Elem(), text)
	release := &r.Releases[0]
	finding, edge := &release.Findings[0], &release.Cycle[0]
	for _, object := range []*report.Object{
		release.WaitsOn, &release.Consequences[0].Object, &edge.From, &edge.To, &edge.Evidence.Object,
		&finding.Subject, &finding.Cause.Object, &finding.Evidence[0].Object,
	} {
		*object = report.Object{Kind: "Pod", Name: "web"}
	}
	kept, _ := fieldsThatKeep(t, r, secret)
	assert.Equal(t, []string{"cluster", "command", "kind", "members", "name", "namespace", "route", "undo"}, kept)
}

func TestAnObjectsNameStaysWholeInASentenceThatComesBeforeIt(t *testing.T) {
	r := &report.Report{Releases: []report.Release{{
		Summary: "Pod orders-primary is down", WaitsOn: &report.Object{Kind: "Pod", Name: "orders-primary"},
	}}}
	kept, _ := fieldsThatKeep(t, r, "orders-primary")
	assert.Equal(t, []string{"name", "summary"}, kept)
}

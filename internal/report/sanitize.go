package report

import (
	"reflect"

	"cozy-diagnose/internal/scrub"
)

// longestText is generous for a real explanation, and far below what a controller can put in a message.
const longestText = 700

// Sanitize makes a report safe to print. scrubberOf gives the scrubber for each release, by its position.
func (r *Report) Sanitize(scrubber *scrub.Scrubber, scrubberOf func(at int) *scrub.Scrubber) {
	r.Context = scrub.Plain(r.Context)
	sanitize(reflect.ValueOf(r.Notes), scrubber)
	sanitize(reflect.ValueOf(r.Unread), scrubber)
	for at := range r.Releases {
		sanitize(reflect.ValueOf(&r.Releases[at]), scrubberOf(at))
	}
}

// sanitize masks every string beneath a value, and then cuts it, so that no part of a secret survives.
// The names of its objects stay whole, in its sentences too.
func sanitize(value reflect.Value, scrubber *scrub.Scrubber) {
	var texts []reflect.Value
	eachString(value, "", func(field reflect.Value, tag string) {
		if tag == "" {
			texts = append(texts, field)
			return
		}
		// Scripts and commands need a name whole.
		if field.SetString(scrub.Plain(field.String())); tag == "objectName" {
			scrubber.Keep(field.String())
		}
	})
	for _, text := range texts {
		text.SetString(scrub.Clip(scrubber.Text(text.String()), longestText))
	}
}

// eachString visits the strings beneath a value, each with its field's sanitize tag. It goes by reflection, so that
// a new field is masked unless it says otherwise. A named string type, such as Verdict, holds only our own constants.
func eachString(value reflect.Value, tag string, visit func(field reflect.Value, tag string)) {
	switch value.Kind() {
	case reflect.String:
		if value.Len() > 0 && value.Type() == reflect.TypeFor[string]() {
			visit(value, tag)
		}
	case reflect.Pointer:
		eachString(value.Elem(), tag, visit)
	case reflect.Slice:
		for i := range value.Len() {
			eachString(value.Index(i), tag, visit)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Field(i); field.CanSet() && !field.IsZero() {
				eachString(field, value.Type().Field(i).Tag.Get("sanitize"), visit)
			}
		}
	}
}

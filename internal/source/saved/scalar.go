package saved

import (
	"encoding/base64"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

var (
	decimal = regexp.MustCompile(`^-?(?:0|[1-9]\d*)$`)
	// kubectl signs every exponent, so 123e456 is a hash that another tool left unquoted.
	fraction = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]\d+)?$`)
)

// appendScalar writes the value of key as JSON. What kubectl would never write as a number or a
// boolean, such as yes, off or 12:30, is a string.
func appendScalar(out []byte, node *yaml.Node, key string) []byte {
	value := node.Value
	switch node.Tag {
	case "!!null":
		return append(out, "null"...)
	case "!!bool":
		if truth, err := strconv.ParseBool(value); err == nil {
			return strconv.AppendBool(out, truth)
		}
	case "!!int", "!!float":
		if number, ok := jsonNumber(value); ok {
			return append(out, number...)
		}
	case "!!binary":
		if decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(value), "")); err == nil {
			value = string(decoded)
		}
	}
	if node.Style == 0 && (pastEvents[key] || key == "deletionTimestamp") {
		value = asRFC3339(value)
	}
	return appendString(out, value)
}

func jsonNumber(value string) (string, bool) {
	if decimal.MatchString(value) {
		return value, true
	}
	if fraction.MatchString(value) {
		number, err := strconv.ParseFloat(value, 64)
		// kubectl writes a million as 1e+06 once it has been through a float.
		if err == nil && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
			return strconv.FormatFloat(number, 'f', -1, 64), true
		}
		return value, err == nil
	}
	const longestBinary = 80
	if len(value) <= longestBinary {
		if number, ok := new(big.Int).SetString(value, 0); ok {
			return number.String(), true
		}
	}
	return "", false
}

// asRFC3339 undoes the spelling that YAML libraries give a timestamp when they write it back.
func asRFC3339(value string) string {
	for _, layout := range [...]string{"2006-01-02 15:04:05Z07:00", time.DateTime} {
		if at, err := time.Parse(layout, value); err == nil {
			if at.Nanosecond() != 0 {
				return at.UTC().Format("2006-01-02T15:04:05.000000Z07:00")
			}
			return at.UTC().Format(time.RFC3339)
		}
	}
	return value
}

func appendString(out []byte, value string) []byte {
	out, _ = jsontext.AppendQuote(out, value) // invalid UTF-8 is replaced, as kubectl's JSON does
	return out
}

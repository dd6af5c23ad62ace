package saved_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

// endless repeats its text for ever.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestEndlessInputStopsEarly(t *testing.T) {
	for name, tc := range map[string]struct{ start, repeated, cause string }{
		"zeros":       {"", "\x00", "binary"},
		"words":       {"", "y\n", "not part of a Kubernetes object"},
		"one line":    {"", "y", "limit of 16 MiB"},
		"comments":    {"", "# " + strings.Repeat("y", 100) + "\n", "limit of 16 MiB"},
		"YAML value":  {"data: |\n", "  " + strings.Repeat("y", 100) + "\n", "limit of 16 MiB"},
		"JSON string": {`{"data": "`, "y", "limit of 16 MiB"},
		"JSON arrays": {`{"data": `, "[", "nested deeper"},
	} {
		t.Run(name, func(t *testing.T) {
			stream := &endless{text: strings.Repeat(tc.repeated, 1000)}
			_, err := saved.Parse(saved.Management, "pipe", io.MultiReader(strings.NewReader(tc.start), stream))
			require.ErrorContains(t, err, tc.cause)
			assert.Less(t, stream.read, saved.MaxObjectSize+1<<20)
		})
	}
}

func TestEndlessObjectsStopAtTheTotals(t *testing.T) {
	require.ErrorContains(t, saved.ScanWithin(&endless{text: secretYAML}, 10_000, saved.MaxObjects), "larger than the limit")
	require.ErrorContains(t, saved.ScanWithin(&endless{text: list()}, saved.MaxSize, 100), "limit of 2000000 objects")
	items := io.MultiReader(strings.NewReader("items:\n"), &endless{text: "- {}\n"})
	require.ErrorContains(t, saved.ScanWithin(items, saved.MaxSize, 100), "limit of 2000000 objects")
}

func TestListMayBeLargerThanAnObject(t *testing.T) {
	record := manifest(source.Secret, "ns", "a", "data:", "  release: "+strings.Repeat("H4sI", 1<<18))
	item := compactJSON(t, record)
	mustParse(t, saved.Management, `{"apiVersion":"v1","items":[`+strings.Repeat(item+",", 17)+item+`],"kind":"List"}`)
	mustParse(t, saved.Management, "apiVersion: v1\nitems:\n"+strings.Repeat("- "+indent(record, "  ")[2:], 18)+"kind: List\n")
}

func TestDepth(t *testing.T) {
	const pod = `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"ns"},"spec":%s}`
	for name, layout := range map[string]string{
		"YAML":      manifest(source.Pod, "ns", "a", "spec: %s"),
		"YAML List": list(manifest(source.Pod, "ns", "a", "spec: %s")),
		"JSON":      pod,
		"JSON List": `{"apiVersion":"v1","kind":"List","items":[` + pod + `]}`,
	} {
		t.Run(name, func(t *testing.T) {
			nested := func(depth int) string {
				return fmt.Sprintf(layout, strings.Repeat("[", depth-1)+`"[\"["`+strings.Repeat("]", depth-1))
			}
			mustParse(t, saved.Management, nested(saved.MaxDepth))
			for _, depth := range []int{saved.MaxDepth + 1, 100_000} {
				_, err := parse(saved.Management, nested(depth))
				assert.ErrorContains(t, err, "nested deeper than the limit of 500 levels")
			}
		})
	}
}

func TestAliasBombs(t *testing.T) {
	for name, level := range map[string]string{
		"in one value":  "  a%[1]d: &a%[1]d [%[2]s]\n",
		"across fields": "a%[1]d: &a%[1]d [%[2]s]\n",
		"with merges":   "  a%[1]d: &a%[1]d {<<: {x: [%[2]s]}}\n",
	} {
		t.Run(name, func(t *testing.T) {
			bomb := manifest(source.Pod, "ns", "a", "spec:", "  a0: &a0 "+canary)
			for i := 1; i < 30; i++ {
				bomb += fmt.Sprintf(level, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
			}
			_, err := parse(saved.Management, bomb)
			requireSafe(t, err)
			assert.ErrorContains(t, err, "aliases expand beyond the limit")
		})
	}
}

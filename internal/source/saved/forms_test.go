package saved_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml/kyaml"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

func TestEveryFormReadsLikeACleanFile(t *testing.T) {
	clean := list(releaseYAML, secretYAML, eventYAML)
	first, second := list(releaseYAML), list(secretYAML, eventYAML)
	le, be := binary.LittleEndian, binary.BigEndian
	klog := "E0301 10:00:00.123456   4711 memcache.go:287] couldn't get resource list for metrics.k8s.io/v1beta1\n"
	managed := strings.Replace(secretYAML, "  name:", "  managedFields:\n  - manager: helm\n    time: \"2031-01-01T00:00:00Z\"\n  name:", 1)
	older := strings.NewReplacer(`"41"`, `"9"`, "10:05", "10:01").Replace(releaseYAML)
	untyped := strings.NewReplacer("apiVersion: v1\n", "", "kind: Secret\n", "").Replace(secretYAML)
	typedList := strings.Replace(list(untyped), "\nkind: List", "\nkind: SecretList", 1)
	items := clean[strings.Index(clean, "- "):strings.Index(clean, "\nkind: List")] + "\n"
	var flow strings.Builder
	require.NoError(t, new(kyaml.Encoder).FromYAML(strings.NewReader(clean), &flow))

	forms := map[string]string{
		"clean":                            clean,
		"JSON":                             prettyJSON(t, clean),
		"JSON on one line":                 compactJSON(t, clean),
		"indented JSON":                    indent(prettyJSON(t, clean), "  "),
		"KYAML":                            flow.String(),
		"appended KYAML":                   flow.String() + warning + flow.String(),
		"documents":                        releaseYAML + "---\n" + secretYAML + "---\n" + eventYAML,
		"documents with extras":            "%YAML 1.1\n---\n---\n" + releaseYAML + "...\n--- # next\n" + second + "---",
		"appended Lists":                   first + second,
		"appended empty Lists":             list() + first + list() + second + list(),
		"appended objects":                 releaseYAML + secretYAML + eventYAML,
		"object after a List":              first + eventYAML + secretYAML,
		"List after an object":             secretYAML + list(releaseYAML, eventYAML),
		"appended JSON":                    prettyJSON(t, first) + prettyJSON(t, second),
		"JSON back to back":                compactJSON(t, releaseYAML) + compactJSON(t, secretYAML) + bom + compactJSON(t, eventYAML),
		"JSON and YAML":                    prettyJSON(t, releaseYAML) + secretYAML + prettyJSON(t, eventYAML),
		"JSON documents":                   "--- " + compactJSON(t, first) + "\n---\n" + prettyJSON(t, second),
		"Lists in a List":                  prettyJSON(t, list(first, second)),
		"JSON array":                       "[" + compactJSON(t, releaseYAML) + "," + compactJSON(t, secretYAML) + "]" + prettyJSON(t, "- "+indent(eventYAML, "  ")[2:]),
		"YAML sequence":                    items,
		"sequence before an object":        "- " + indent(secretYAML, "  ")[2:] + releaseYAML + eventYAML,
		"List without its resourceVersion": strings.Replace(clean, "  resourceVersion: \"\"\n", "", 1),
		"typed list":                       typedList + list(releaseYAML, eventYAML),
		"typed list in JSON":               prettyJSON(t, typedList) + list(releaseYAML, eventYAML),
		"kind before indented items":       "kind: List\napiVersion: v1\nitems: # all\n\n" + indent(items, "  "),
		"pasted with a margin":             indent(clean, "    "),
		"CRLF":                             crlf(first + second),
		"CRLF in JSON":                     crlf(prettyJSON(t, clean)),
		"byte-order marks":                 bom + first + bom + second,
		"UTF-16 LE":                        asUTF16(le, bom+crlf(clean)),
		"UTF-16 BE":                        asUTF16(be, bom+clean),
		"appended UTF-16":                  asUTF16(le, bom+first+bom+second),
		"warnings":                         warning + warning + first + warning + second + warning,
		"warnings around JSON":             warning + prettyJSON(t, first) + warning + prettyJSON(t, second),
		"warning in colour":                "\x1b[33;1mWarning:\x1b[0m deprecated\n" + clean,
		"klog lines":                       klog + first + klog + second,
		"no resources":                     first + "No resources found in tenant-oak namespace.\n" + second,
		"managedFields":                    list(releaseYAML, managed, eventYAML),
		"managedFields in JSON":            prettyJSON(t, list(releaseYAML, managed, eventYAML)),
		"duplicates":                       clean + clean,
		"older duplicate first":            older + clean,
		"older duplicate last":             clean + older,
		"comments and blank lines":         "# saved\n\n" + strings.ReplaceAll(clean, "\n- ", "\n# item\n\n- ") + "\n \n\t\n# end",
		"no final newline":                 strings.TrimSuffix(clean, "\n"),
		"unquoted timestamps":              strings.NewReplacer(`"2026`, "2026", `00Z"`, "00Z").Replace(clean),
	}
	want := "[" + compactJSON(t, releaseYAML) + "," + compactJSON(t, secretYAML) + "," + compactJSON(t, eventYAML) + "]"
	for name, content := range forms {
		t.Run(name, func(t *testing.T) {
			store := mustParse(t, saved.Management, content)
			assert.JSONEq(t, want, contents(t, store))
			assert.Equal(t, "2026-03-01 10:07:00 +0000 UTC", store.Latest.String())

			trickled, err := saved.Parse(saved.Management, "pipe", iotest.OneByteReader(strings.NewReader(content)))
			require.NoError(t, err)
			assert.JSONEq(t, want, contents(t, trickled))
		})
	}
}

func TestEmptyListIsValid(t *testing.T) {
	for _, content := range []string{list(), prettyJSON(t, list()), `{"apiVersion":"v1","kind":"PodList","items":null}`} {
		_, err := mustParse(t, saved.Tenant, content+"\n"+bindingYAML).Get(t.Context(), source.Node, "", "worker")
		assert.ErrorIs(t, err, source.ErrNotFound)
	}
}

func TestLinesLongerThanAnyBuffer(t *testing.T) {
	long := manifest(source.Secret, "tenant-oak", "record", "data:", "  release: "+strings.Repeat("H4sI", 90_000), "  note: "+strings.Repeat("é🌳", 30_000))
	want := "[" + compactJSON(t, secretYAML) + "," + compactJSON(t, long) + "]"
	for _, content := range []string{
		list(long, secretYAML),
		asUTF16(binary.LittleEndian, bom+list(long, secretYAML)),
		compactJSON(t, list(long)) + compactJSON(t, secretYAML),
	} {
		assert.JSONEq(t, want, contents(t, mustParse(t, saved.Management, content)))
	}
}

func TestValues(t *testing.T) {
	for written, want := range map[string]string{
		`9007199254740993`:            `9007199254740993`,
		`0644`:                        `420`,
		`1e+06`:                       `1000000`,
		`"12"`:                        `"12"`,
		`"True"`:                      `"True"`,
		`[~, null, ""]`:               `[null,null,""]`,
		`2026-03-01T10:00:00.120000Z`: `"2026-03-01T10:00:00.120000Z"`,
		`{8080: a, true: b}`:          `{"8080":"a","true":"b"}`,
		`[&a {x: 1, z: 1}, {<<: [*a, {x: 3}], z: 2}]`: `[{"x":1,"z":1},{"x":1,"z":2}]`,
	} {
		t.Run(written, func(t *testing.T) {
			store := mustParse(t, saved.Management, manifest(source.Service, "ns", "a", "spec: "+written))
			_, got, _ := strings.Cut(contents(t, store), `"spec":`)
			assert.Equal(t, want+"}]", got)
		})
	}
}

func TestLargeIntegerInJSONStaysExact(t *testing.T) {
	store := mustParse(t, saved.Management, compactJSON(t, manifest(source.Job, "ns", "a", "spec: 9007199254740993")))
	assert.Contains(t, contents(t, store), `"spec":9007199254740993`)
}

func TestAliasesReachAcrossItems(t *testing.T) {
	content := list(
		manifest(source.Pod, "ns", "a", "  labels: &id001 {app: web}"),
		manifest(source.Pod, "ns", "b", "  labels: *id001"),
	)
	assert.Equal(t, []string{"ns/a", "ns/b"}, names(t, mustParse(t, saved.Management, content), source.Query{Kind: source.Pod, Labels: "app=web"}))
}

func TestStringDataIsFoldedIntoData(t *testing.T) {
	for written, want := range map[string]string{
		"stringData: {a: new}":                           "data: {a: bmV3}",
		"stringData: {a: new}\ndata: {a: b2xk, b: b2xk}": "data: {a: bmV3, b: b2xk}",
		"stringData: {}\ndata: {a: b2xk}":                "data: {a: b2xk}",
	} {
		store := mustParse(t, saved.Management, manifest(source.Secret, "ns", "a", written))
		assert.JSONEq(t, "["+compactJSON(t, manifest(source.Secret, "ns", "a", want))+"]", contents(t, store))
	}
}

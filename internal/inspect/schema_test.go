package inspect_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	generate "github.com/google/jsonschema-go/jsonschema"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/lab/golden"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
)

const schemaPath = "../../docs/report.schema.json"

func enum[T ~string](schemas map[reflect.Type]*generate.Schema, values ...T) {
	schema := &generate.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	schemas[reflect.TypeFor[T]()] = schema
}

// openUp lets a later release add fields without failing this schema, and rules out null, which is never written.
func openUp(schema *generate.Schema) {
	if schema == nil {
		return
	}
	schema.AdditionalProperties = nil
	if len(schema.Types) == 2 && schema.Types[0] == "null" {
		schema.Type, schema.Types = schema.Types[1], nil
	}
	for _, property := range schema.Properties {
		openUp(property)
	}
	openUp(schema.Items)
}

func TestSchemaIsCurrent(t *testing.T) {
	types := map[reflect.Type]*generate.Schema{
		reflect.TypeFor[time.Time]():   {Type: "string", Format: "date-time"},
		reflect.TypeFor[report.Code](): {Type: "string", Pattern: "^[A-Z][A-Za-z]+$"},
	}
	enum(types, report.Verdicts...)
	enum(types, report.Created, report.Replaced, report.Unchanged, report.DryRun, report.Refused, report.Failed)
	enum(types, report.Error, report.Warning, report.Info)
	enum(types, report.Live, report.Saved)
	enum(types, report.LinkOK, report.LinkBroken, report.LinkWaiting, report.LinkUnknown)
	schema, err := generate.For[report.Report](&generate.ForOptions{TypeSchemas: types})
	require.NoError(t, err)
	openUp(schema)
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", "kubectl cozy-diagnose report"
	schema.Properties["apiVersion"].Enum, schema.Properties["kind"].Enum = []any{report.APIVersion}, []any{report.Kind}
	encoded, err := json.MarshalIndent(schema, "", "  ")
	require.NoError(t, err)
	golden.Check(t, schemaPath, append(encoded, '\n'))
}

func TestEveryScenarioMatchesTheSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(schemaPath)
	require.NoError(t, err)
	validate := func(document string) error {
		decoded, err := jsonschema.UnmarshalJSON(strings.NewReader(document))
		require.NoError(t, err)
		return schema.Validate(decoded)
	}
	for _, s := range scenario.Sample() {
		got := saveScenario(t, s, scenario.V1Beta1).report(t)
		var asJSON, asYAML bytes.Buffer
		require.NoError(t, render.Write(&asJSON, got, render.Options{Format: render.JSON}))
		require.NoError(t, render.Write(&asYAML, got, render.Options{Format: render.YAML}))
		require.NoError(t, validate(asJSON.String()), s.Name)
		require.Error(t, validate(strings.Replace(asJSON.String(), `"verdict": "`, `"verdict": "very `, 1)), "the schema constrains verdicts")
		converted, err := yaml.YAMLToJSON(asYAML.Bytes())
		require.NoError(t, err)
		assert.JSONEq(t, asJSON.String(), string(converted), "%s: YAML carries the same facts", s.Name)
	}
}

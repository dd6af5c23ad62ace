package saved_test

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

const (
	table     = "NAME              AGE   READY\nkubernetes-mill   5m    False\n"
	described = "Name:         join\nNamespace:    tenant-oak\n\nData\n====\ntoken:  " + canary + "\n"
	forbidden = "Error from server (Forbidden): secrets is forbidden: User \"" + canary + "\" cannot list\n"
	gzipped   = "\x1f\x8b\x08\x00\x00\x00"
)

func TestErrorsGivePlaceAndCause(t *testing.T) {
	secrets := list(secretYAML) // 13 lines
	withValue := func(value string) string { return strings.Replace(secrets, canary, value, 1) }
	for name, tc := range map[string]struct{ content, line, cause string }{
		"empty":                   {"", "1", "empty"},
		"only a mark":             {bom, "1", "empty"},
		"only warnings":           {warning + "No resources found\n# nothing\n", "3", "empty"},
		"table":                   {table, "1", "table output"},
		"table of all namespaces": {warning + "NAMESPACE   NAME\na   b\n", "2", "table output"},
		"table after a List":      {secrets + table, "14", "table output"},
		"table in UTF-16":         {asUTF16(binary.LittleEndian, bom+table), "1", "table output"},
		"describe":                {described, "1", "kubectl describe"},
		"names":                   {"secret/" + canary + "\n", "1", "not the output of kubectl"},
		"escapes":                 {"\x1b[2J" + canary + "\n", "1", "not the output of kubectl"},
		"carriage returns":        {strings.ReplaceAll(secrets, "\n", "\r"), "1", "carriage return"},
		"code fence":              {"```yaml\n" + secrets + "```\n", "1", "code fence"},
		"prompt":                  {"$ kubectl get secrets -o yaml\n" + secrets, "1", "shell prompt"},
		"prompt at the end":       {secrets + "ops@bastion:~$ \n", "14", "shell prompt"},
		"Latin-1":                 {withValue("Gr\xfc\xdfe"), "5", "another encoding"},
		"Latin-1 in JSON":         {"{\n\"a\": \"Gr\xfc\xdfe\"}", "2", "another encoding"},
		"UTF-16 without a mark":   {asUTF16(binary.LittleEndian, secrets), "1", "another encoding"},
		"UTF-16 after UTF-8":      {secrets + asUTF16(binary.LittleEndian, bom+secrets), "14", "another encoding"},
		"report":                  {"apiVersion: cozy-diagnose/v1\nkind: Report\n", "1", "a report"},
		"forbidden":               {secrets + forbidden, "14", "error from kubectl (Forbidden)"},
		"forbidden after JSON":    {compactJSON(t, secrets) + "\n" + forbidden, "2", "error from kubectl (Forbidden)"},
		"unknown resource":        {"error: the server doesn't have a resource type \"x\"\n" + secrets, "1", "doesn't have a resource type"},
		"unreachable":             {"Unable to connect to the server: " + canary, "1", "error from kubectl"},
		"Status":                  {`{"kind":"Status","apiVersion":"v1","message":"` + canary + `"}`, "1", "error from the API server"},
		"Table":                   {`{"kind":"Table","apiVersion":"meta.k8s.io/v1","rows":[]}`, "1", "table"},
		"kubeconfig":              {"apiVersion: v1\nkind: Config\nusers: []\n", "1", "kubeconfig"},
		"gzip":                    {secrets + gzipped, "14", "compressed"},
		"binary":                  {"\x7fELF\x02\x01\x01\x00", "1", "binary"},
		"half a UTF-16 character": {asUTF16(binary.LittleEndian, bom+secrets) + "a\x00p", "14", "cut short"},
		"no kind":                 {secrets + "apiVersion: v1\nmetadata: {name: a}\n", "14", "no kind"},
		"no apiVersion":           {list(secretYAML, "kind: Pod\n"), "11", "no apiVersion"},
		"no name":                 {list(secretYAML, "apiVersion: v1\nkind: Pod\n"), "11", "no metadata.name"},
		"no name in JSON":         {prettyJSON(t, list("apiVersion: v1\nkind: Pod\n")), "4", "no metadata.name"},
		"no namespace":            {manifest(source.Pod, "", "a"), "1", "no metadata.namespace"},
		"labels":                  {manifest(source.Pod, "ns", "a", "  labels: "+canary), "1", "labels"},
		"stringData":              {manifest(source.Secret, "ns", "a", "stringData: "+canary), "1", "stringData"},
		"item is text":            {list(canary + "\n"), "3", "not an object"},
		"one page":                {secrets + "  continue: " + canary + "\n", "1", "one page of several"},
		"one page in JSON":        {prettyJSON(t, secrets+"  continue: "+canary+"\n"), "1", "one page of several"},
		"List without items":      {"apiVersion: v1\nkind: List\n", "1", "cut short"},
		"Lists in Lists in Lists": {list(list(secrets)), "3", "nested"},
		"open quote":              {withValue(`"` + canary), "10", "invalid YAML"},
		"colon in a value":        {withValue(canary + ": x"), "5", "invalid YAML"},
		"value like an alias":     {withValue("*" + canary), "3", "invalid YAML"},
		"alias to itself":         {withValue("&" + canary + " [*" + canary + "]"), "3", "aliases expand"},
		"escape in a value":       {withValue("\x1b[2J" + canary), "3", "invalid YAML"},
		"repeated key":            {withValue("{" + canary + ": a, " + canary + ": b}"), "5", "key is repeated"},
		"repeated key in JSON":    {"{\n\"" + canary + "\": 1,\n\"" + canary + "\": 2}", "3", "key is repeated"},
		"invalid JSON":            {"{\n\"data\": {\"" + canary + "\":\n" + canary + "}}", "3", "invalid JSON"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := parse(saved.Management, tc.content)
			requireSafe(t, err)
			assert.ErrorContains(t, err, "in.yaml: line "+tc.line+": ")
			assert.ErrorContains(t, err, tc.cause)
		})
	}
}

func TestListCutAtAnyByte(t *testing.T) {
	inYAML := list(releaseYAML, secretYAML)
	inJSON := prettyJSON(t, inYAML)
	for format, whole := range map[string]string{"YAML": inYAML, "JSON": inJSON} {
		for name, around := range map[string]struct{ before, after string }{
			"alone":              {},
			"after a List":       {before: list(eventYAML)},
			"before a List":      {after: list(eventYAML)},
			"before a JSON List": {after: prettyJSON(t, list(eventYAML))},
			"before an object":   {after: secretYAML},
			"before a warning":   {after: warning + list(eventYAML)},
			"before a document":  {after: "\n---\n" + list(eventYAML)},
		} {
			t.Run(format+" "+name, func(t *testing.T) {
				for length := 1; length < len(whole)-1; length++ {
					kept := whole[:length]
					// What ends in the List's own kind has every item.
					if strings.Contains(kept, "\nkind: List") {
						continue
					}
					_, err := parse(saved.Management, around.before+kept+around.after)
					require.Error(t, err, "cut after %q", kept)
					requireSafe(t, err)
					// Half a character looks like another encoding.
					if utf8.ValidString(kept) {
						require.Regexp(t, `^in.yaml: line \d+: .*cut short`, err.Error(), "cut after %q", kept)
					}
				}
			})
		}
	}
}

func TestFailedReadIsNotTheEnd(t *testing.T) {
	failure := errors.New("input/output error")
	for _, start := range []string{"", secretYAML, secretYAML + "a", `{"kind":`, "{\n", "{a: b}\n"} {
		_, err := saved.Parse(saved.Management, "pipe", io.MultiReader(strings.NewReader(start), iotest.ErrReader(failure)))
		assert.EqualError(t, err, "pipe: input/output error")
	}
}

func TestSwappedFiles(t *testing.T) {
	node := manifest(source.Node, "", "worker")
	for name, tc := range map[string]struct {
		role    saved.Role
		content string
		swapped bool
	}{
		"Cluster as tenant":           {saved.Tenant, manifest(source.Cluster, "ns", "a"), true},
		"Machine as tenant":           {saved.Tenant, manifest(source.Machine, "ns", "a"), true},
		"Cozystack release as tenant": {saved.Tenant, releaseYAML, true},
		"tenant with its own Flux":    {saved.Tenant, node + manifest(source.HelmRelease, "ns", "a"), false},
		"tenant with a database":      {saved.Tenant, manifest(source.KindOf("postgresql.cnpg.io", "v1", "Cluster"), "ns", "a"), false},
		"Node as management":          {saved.Management, node, true},
		"CSR as management":           {saved.Management, manifest(source.CertificateSigningRequest, "", "a"), true},
		"binding as management":       {saved.Management, manifest(source.ClusterRoleBinding, "", "kubeadm:kubelet-bootstrap"), true},
		"management with its Nodes":   {saved.Management, node + releaseYAML, false},
		"management with a binding":   {saved.Management, manifest(source.ClusterRoleBinding, "", "viewers"), false},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := parse(tc.role, secretYAML+tc.content)
			if !tc.swapped {
				require.NoError(t, err)
				return
			}
			requireSafe(t, err)
			assert.Regexp(t, `^in.yaml: line 9: .*look swapped$`, err.Error())
		})
	}
}

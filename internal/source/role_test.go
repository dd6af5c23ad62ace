package source

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"cozy-diagnose/internal/lab/golden"
)

const roleHead = "# What `kubectl cozy-diagnose` reads in the management cluster. Bind it with a ClusterRoleBinding\n" +
	"# for -A, or with a RoleBinding for one namespace.\n" +
	"# Generated from the kinds in internal/source by `make docs`.\n" +
	`apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cozy-diagnose
rules:
`

// roleNotes explain the grants that a reader of the role would question. Each such kind gets a rule of its own.
var roleNotes = map[Kind]string{
	Secret: "Admin kubeconfigs, tokens and bootstrap data are read by name. Helm's records are listed,\n" +
		"and so are the names of the Secrets that releases apply, one namespace at a time.\n" +
		"This rule makes its holder an administrator of every tenant cluster in scope.",
}

var verbsOf = map[access]string{get: "get", list: "list", get | list: "get, list"}

// roleRule is what the kinds of one rule have in common.
type roleRule struct {
	group, verbs, note string
}

// appliedRows guesses each plural, as a CRD's author does.
func appliedRows() (rows []row) {
	for _, group := range slices.Sorted(maps.Keys(appliedKinds)) {
		for name := range strings.FieldsSeq(appliedKinds[group]) {
			plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: name})
			resource := strings.Replace(plural.Resource, "gatewaies", "gateways", 1)
			rows = append(rows, row{Kind{Group: group, Name: name, Resource: resource}, get | list})
		}
	}
	return rows
}

func role() string {
	var rules []roleRule
	resources := map[roleRule][]string{}
	for _, known := range slices.Concat(table, appliedRows()) {
		verbs, granted := verbsOf[known.access]
		if !granted {
			continue
		}
		rule := roleRule{group: known.Group, verbs: verbs, note: roleNotes[known.Kind]}
		if !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
		resources[rule] = append(resources[rule], known.Resource)
	}
	var text strings.Builder
	text.WriteString(roleHead)
	for _, rule := range rules {
		for line := range strings.Lines(rule.note) {
			fmt.Fprintf(&text, "  # %s\n", strings.TrimSpace(line))
		}
		fmt.Fprintf(&text, "  - apiGroups: [%s]\n    resources: [%s]\n    verbs: [%s]\n",
			cmp.Or(rule.group, `""`), strings.Join(resources[rule], ", "), rule.verbs)
	}
	return text.String()
}

func TestRoleIsCurrent(t *testing.T) {
	golden.Check(t, "../../docs/rbac/diagnose.yaml", []byte(role()))
	golden.Check(t, chartRoles+"diagnose.yaml", []byte(role()))
}

// chartRoles holds copies, since a chart can read only its own files.
const chartRoles = "../../deploy/cozy-diagnose/rbac/"

func TestChartsPortForwardRoleIsCurrent(t *testing.T) {
	original, err := os.ReadFile("../../docs/rbac/port-forward.yaml")
	require.NoError(t, err)
	golden.Check(t, chartRoles+"port-forward.yaml", append([]byte("# Copied from docs/rbac by `make docs`.\n"), original...))
}

package fleet_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

const (
	docsDir = "../../../docs"
	// shippedName names the role, and the example's ServiceAccount and its namespace.
	shippedName = "cozy-diagnose"
)

func shipped(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(docsDir, "rbac", name))
	require.NoError(t, err)
	return content
}

// applyShipped applies the files as they are, and returns the example ServiceAccount's token.
func applyShipped(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"diagnose.yaml", "port-forward.yaml", "service-account.yaml"} {
		require.NoError(t, shared.Management.Apply(shipped(t, name)))
	}
	token, err := shared.Management.ServiceAccountToken(shippedName, shippedName)
	require.NoError(t, err)
	return token
}

// shippedRules returns a shipped role's rules, one for each resource.
func shippedRules(t *testing.T, name string) []rbacv1.PolicyRule {
	t.Helper()
	var role rbacv1.ClusterRole
	require.NoError(t, yaml.UnmarshalStrict(shipped(t, name), &role))
	var rules []rbacv1.PolicyRule
	for _, rule := range role.Rules {
		for _, resource := range rule.Resources {
			rules = append(rules, rbacv1.PolicyRule{APIGroups: rule.APIGroups, Resources: []string{resource}, Verbs: rule.Verbs})
		}
	}
	return rules
}

func nameOf(rule rbacv1.PolicyRule) string {
	return strings.TrimSuffix(rule.Resources[0]+"."+rule.APIGroups[0], ".")
}

// grant returns a manifest that gives a user these rules, in one namespace or, if that is empty, in all.
func grant(t *testing.T, user, namespace string, rules []rbacv1.PolicyRule) []byte {
	t.Helper()
	return grantAs(t, user, user, namespace, rules)
}

// grantAs is grant with a name for the role and its binding.
func grantAs(t *testing.T, name, user, namespace string, rules []rbacv1.PolicyRule) []byte {
	t.Helper()
	kind := func(name string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: name}
	}
	binding := rbacv1.RoleBinding{
		TypeMeta: kind("RoleBinding"), ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: namespace},
		RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name},
		Subjects: []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: user}},
	}
	if namespace == "" {
		binding.Kind = "ClusterRoleBinding"
	}
	role, err := json.Marshal(rbacv1.ClusterRole{TypeMeta: kind("ClusterRole"), ObjectMeta: metav1.ObjectMeta{Name: name}, Rules: rules})
	require.NoError(t, err)
	bound, err := json.Marshal(binding)
	require.NoError(t, err)
	return slices.Concat(role, bound)
}

func userNamed(t *testing.T, name string) *rig.User {
	return shared.User(t, shared.Management.UserKubeconfig("", name))
}

func refusals(t *testing.T, cluster *lab.Cluster, since lab.Mark) []string {
	t.Helper()
	requests, err := cluster.Requests(since)
	require.NoError(t, err)
	var refused []string
	for _, request := range requests {
		if request.Status == 403 {
			refused = append(refused, request.URI)
		}
	}
	return refused
}

func TestShippedRolesOnlyRead(t *testing.T) {
	for _, rule := range slices.Concat(shippedRules(t, "diagnose.yaml"), shippedRules(t, "port-forward.yaml"), shippedRules(t, "platform.yaml")) {
		allowed := []string{"get", "list"}
		if nameOf(rule) == "pods/portforward" {
			allowed = []string{"get", "create"}
		}
		assert.Subset(t, allowed, rule.Verbs, nameOf(rule))
		assert.NotContains(t, nameOf(rule), "*")
	}
}

func TestShippedRolesSuffice(t *testing.T) {
	var names []string
	for _, s := range catalogue() {
		// Another provider's or operator's kinds need their own rules, and a young scenario reads what its older twin does.
		isForeign := strings.Contains(s.Name, "other-providers") || strings.HasPrefix(s.Name, "other-") || strings.Contains(s.Name, "custom-resource")
		isForeign = isForeign || slices.ContainsFunc(s.Build(scenario.Options{}).Management(), func(object *unstructured.Unstructured) bool {
			return strings.HasSuffix(object.GroupVersionKind().Group, ".example.org")
		})
		if !isForeign && !strings.HasSuffix(s.Name, "-young") {
			names = append(names, s.Name)
		}
	}
	shared.Serve(t, worlds(t, "role", names...)...)
	account := shared.User(t, shared.Management.TokenKubeconfig("", applyShipped(t)))
	mark := shared.Management.Mark()

	got := account.Plugin("-A", "-o", "json", "--tenant-access=direct", "--timeout=1m").Report()
	assert.GreaterOrEqual(t, len(got.Releases), len(names))
	assert.NotContains(t, unreadOf(got), "forbidden")
	assert.Empty(t, refusals(t, shared.Management, mark))
}

func TestShippedRolesSufficeForPortForward(t *testing.T) {
	w := world(t, "deadlock", "tunnel")
	shared.Serve(t, w)
	token := applyShipped(t)
	for protocol, server := range map[string]string{"WebSocket": "", "SPDY": proxy(t, shared.Management, lab.RefuseWebSocket())} {
		mark := shared.Management.Mark()
		release := shared.User(t, shared.Management.TokenKubeconfig(server, token)).Plugin("-A", "-o", "json", "--tenant-access=port-forward").Release()
		require.Empty(t, release.Unread, protocol)
		assert.Equal(t, "port-forward", release.Tenant.Access.Route, protocol)
		assert.EqualValues(t, "BootstrapTokenMissing", release.RootCause, protocol)
		assert.Empty(t, refusals(t, shared.Management, mark), protocol)
	}

	require.NoError(t, shared.Management.Apply(grant(t, "reader", "", shippedRules(t, "diagnose.yaml"))))
	got := userNamed(t, "reader").Plugin("-A", "-o", "json", "--tenant-access=port-forward").Report()
	assert.Equal(t, report.Unknown, entryOf(t, got, w).Verdict)
	assert.Contains(t, unreadOf(got), "needs permission to create pods/portforward in namespace tenant-tunnel")
}

func TestRightsInOneNamespace(t *testing.T) {
	all := worlds(t, "own", "deadlock", "healthy", "flux-hook-behind-wait-retrying", "flux-dependency-in-another-namespace")
	stuck, well, abroad := all[0], all[1], all[3]
	shared.Serve(t, all...)
	rules := slices.Concat(shippedRules(t, "diagnose.yaml"), shippedRules(t, "port-forward.yaml"))
	for _, w := range all {
		require.NoError(t, shared.Management.Apply(grant(t, w.App, w.Namespace, rules)))
		arguments := []string{"-n", w.Namespace, "-o", "json", "--tenant-access=port-forward"}
		if w == well {
			alone := userNamed(t, w.App).Plugin(arguments...).Report()
			assert.Equal(t, report.Unknown, entryOf(t, alone, w).Verdict, "a dead controller would look the same")
			assert.Contains(t, unreadOf(alone), "needs permission to list deployments.apps at cluster scope")
		}
		require.NoError(t, shared.Management.Apply(grantAs(t, w.App+"-platform", w.App, "", shippedRules(t, "platform.yaml"))))
		full, got := shared.Admin(t).Plugin(arguments...), userNamed(t, w.App).Plugin(arguments...)
		if w == abroad {
			assertNothingInvented(t, full.Report(), got.Report())
			assert.Contains(t, unreadOf(got.Report()), "needs permission to get helmreleases.helm.toolkit.fluxcd.io in namespace")
			continue
		}
		assert.Equal(t, full.Status, got.Status)
		assert.Equal(t, diagnoses(full.Report()), diagnoses(got.Report()))
	}

	result := userNamed(t, stuck.App).Plugin("-A")
	assert.Equal(t, 2, result.Status)
	assert.Contains(t, result.Stderr, "needs permission to list helmreleases.helm.toolkit.fluxcd.io at cluster scope")

	result = userNamed(t, stuck.App).Plugin("-n", stuck.Namespace, "--as", "another")
	assert.Equal(t, 2, result.Status)
	assert.Contains(t, result.Stderr, "cannot impersonate", "the right that is missing is not the one to list")
}

func TestEachManagementKindDeniedInTurn(t *testing.T) {
	shared.Serve(t, worlds(t, "deny", slices.Concat(varied, []string{"flux-repository-refuses", "flux-kustomization-source-fails", "flux-package-never-reconciled"})...)...)
	rules := shippedRules(t, "diagnose.yaml")
	var manifest []byte
	for i, rule := range rules {
		manifest = append(manifest, grant(t, "no-"+nameOf(rule), "", slices.Delete(slices.Clone(rules), i, i+1))...)
	}
	require.NoError(t, shared.Management.Apply(manifest))
	arguments := []string{"-A", "-o", "json", "--tenant-access=direct"}
	mark := shared.Management.Mark()
	full := shared.Admin(t).Plugin(arguments...).Report()
	requests, err := shared.Management.Requests(mark)
	require.NoError(t, err)

	for _, rule := range rules {
		isRead := func(r lab.Request) bool {
			return r.Resource == rule.Resources[0] && strings.Contains(r.URI, rule.APIGroups[0])
		}
		if !slices.ContainsFunc(requests, isRead) {
			continue
		}
		t.Run(nameOf(rule), func(t *testing.T) {
			result := userNamed(t, "no-"+nameOf(rule)).Plugin(arguments...)
			assert.Regexp(t, "needs permission to (get|list) "+nameOf(rule)+" (in namespace|at cluster scope)", result.String())
			if rule.Resources[0] == "helmreleases" {
				assert.Equal(t, 2, result.Status)
				return
			}
			assertNothingInvented(t, full, result.Report())
		})
	}
}

func TestEachTenantKindDeniedInTurn(t *testing.T) {
	read := func(group, resource string) rbacv1.PolicyRule {
		return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: []string{resource}, Verbs: []string{"get", "list"}}
	}
	rules := []rbacv1.PolicyRule{
		read("", "nodes"), read("", "secrets"), read("", "pods"),
		read("certificates.k8s.io", "certificatesigningrequests"), read(rbacv1.GroupName, "clusterrolebindings"),
	}
	var all []*scenario.World
	for i, name := range []string{"healthy", "deadlock", "token-deleted-after-join", "workers-silent", "csr-not-approved", "provider-id-differs", "cni-image-missing"} {
		o := options(t, fmt.Sprint("guest", i), "")
		o.Kubeconfigs = map[string][]byte{"super-admin.conf": shared.Tenant.UserKubeconfig("", "guest")}
		all = append(all, build(t, name, o))
	}
	shared.Serve(t, all...)
	reportWith := func(t *testing.T, rules []rbacv1.PolicyRule) report.Report {
		require.NoError(t, shared.Tenant.Apply(grant(t, "guest", "", rules)))
		return shared.Admin(t).Plugin("-A", "-o", "json").Report()
	}
	full := reportWith(t, append(slices.Clone(rules), read("*", "*")))
	require.Empty(t, unreadOf(full))
	for i, rule := range rules {
		t.Run(nameOf(rule), func(t *testing.T) {
			got := reportWith(t, slices.Delete(slices.Clone(rules), i, i+1))
			assert.Regexp(t, `\(tenant\): forbidden: needs permission to (get|list) `+nameOf(rule)+" ", unreadOf(got))
			assertNothingInvented(t, full, got)
		})
	}
}

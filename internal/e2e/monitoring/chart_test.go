//go:build monitoring

package monitoring_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/rig"
	"cozy-diagnose/internal/lab/scenario"
)

// installed is the name of the chart's release, and of its namespace.
const installed = "cozy-diagnose"

func helm(t *testing.T, user *rig.User, verb string, flags ...string) rig.Result {
	chart, err := filepath.Abs("../../../deploy/cozy-diagnose")
	require.NoError(t, err)
	arguments := []string{verb, installed, chart, "--namespace", installed, "--set", "image=unpublished.invalid/cozy-diagnose:test"}
	return user.Start(user.Command(tool(t, "helm"), append(arguments, flags...)...))()
}

// install puts the chart into a namespace that enforces the restricted level, and returns the Pod that it asks for.
func install(t *testing.T, flags ...string) *corev1.Pod {
	t.Cleanup(func() { require.NoError(t, shared.Reset()) })
	require.NoError(t, shared.Management.InstallCRDs(
		lab.CRD{Group: "monitoring.coreos.com", Version: "v1", Kind: "PodMonitor", Plural: "podmonitors"},
		lab.CRD{Group: "monitoring.coreos.com", Version: "v1", Kind: "PrometheusRule", Plural: "prometheusrules"},
	))
	admin := shared.Admin(t)
	prepared := admin.Shell("kubectl create namespace " + installed + "; kubectl label namespace " + installed + " pod-security.kubernetes.io/enforce=restricted")
	require.Zero(t, prepared.Status, prepared.String())
	result := helm(t, admin, "install", flags...)
	require.Zero(t, result.Status, result.String())
	deployment, err := shared.Management.Client.AppsV1().Deployments(installed).Get(t.Context(), installed, metav1.GetOptions{})
	require.NoError(t, err)
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "exporter", Labels: deployment.Spec.Template.Labels}, Spec: deployment.Spec.Template.Spec}
}

// writeRules renders the PrometheusRule, and writes its spec as rules.yaml.
func writeRules(t *testing.T, user *rig.User, flags ...string) {
	rendered := helm(t, user, "template", append(flags, "--show-only", "templates/alerts.yaml")...)
	require.Zero(t, rendered.Status, rendered.String())
	var rule struct{ Spec json.RawMessage }
	require.NoError(t, yaml.Unmarshal([]byte(rendered.Stdout), &rule))
	require.NoError(t, os.WriteFile(filepath.Join(user.Home, "rules.yaml"), rule.Spec, 0o600))
}

func TestTheChartIsAcceptedAtTheRestrictedLevel(t *testing.T) {
	pod := install(t, "--set", "podMonitor.labels.release=stack,alerts.labels.release=stack")
	admit := func() error {
		_, err := shared.Management.Client.CoreV1().Pods(installed).Create(t.Context(), pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return err
	}
	require.NoError(t, admit())
	pod.Spec.SecurityContext = nil
	require.ErrorContains(t, admit(), `violates PodSecurity "restricted`, "the level is really enforced")

	admin := shared.Admin(t)
	labelled := admin.Shell("kubectl -n " + installed + " get podmonitors,prometheusrules -l release=stack -o 'jsonpath={.items[*].kind}'")
	assert.Equal(t, "PodMonitor PrometheusRule", labelled.Stdout)
	var monitor struct {
		Selector            metav1.LabelSelector
		PodMetricsEndpoints []struct{ Port string }
	}
	require.NoError(t, json.Unmarshal([]byte(admin.Shell("kubectl -n "+installed+" get podmonitor "+installed+" -o 'jsonpath={.spec}'").Stdout), &monitor))
	container := pod.Spec.Containers[0]
	assert.Equal(t, pod.Labels, monitor.Selector.MatchLabels)
	assert.Equal(t, container.Ports[0].Name, monitor.PodMetricsEndpoints[0].Port)
	assert.Contains(t, container.Args, fmt.Sprintf("--listen=:%d", container.Ports[0].ContainerPort))

	assert.Contains(t, helm(t, admin, "template", "--set", "image=").Stderr, "set image")
}

func TestExtraKindsAreGrantedForReadingOnly(t *testing.T) {
	install(t)
	const kinds = `extraKinds=[{"apiGroups":["db.example.org"],"resources":["databases"],"verbs":["delete"]}]`
	require.Zero(t, helm(t, shared.Admin(t), "upgrade", "--set-json", kinds).Status)
	role, err := shared.Management.Client.RbacV1().ClusterRoles().Get(t.Context(), installed+"-exporter", metav1.GetOptions{})
	require.NoError(t, err)
	assert.Contains(t, role.Rules, rbacv1.PolicyRule{
		APIGroups: []string{"db.example.org"}, Resources: []string{"databases"}, Verbs: []string{"get", "list"},
	})
}

func TestTheNetworkPolicyAdmitsOnlyTheScraper(t *testing.T) {
	pod, admin := install(t), shared.Admin(t)
	policies := shared.Management.Client.NetworkingV1().NetworkPolicies(installed)
	admitted := func() networkingv1.NetworkPolicyPeer {
		policy, err := policies.Get(t.Context(), installed, metav1.GetOptions{})
		require.NoError(t, err)
		assert.Equal(t, pod.Labels, policy.Spec.PodSelector.MatchLabels)
		assert.Equal(t, []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}, policy.Spec.PolicyTypes)
		require.Len(t, policy.Spec.Ingress, 1)
		rule := policy.Spec.Ingress[0]
		assert.Equal(t, pod.Spec.Containers[0].Ports[0].Name, rule.Ports[0].Port.String())
		require.Len(t, rule.From, 1)
		return rule.From[0]
	}
	scraper := admitted()
	assert.Equal(t, map[string]string{corev1.LabelMetadataName: "cozy-monitoring"}, scraper.NamespaceSelector.MatchLabels)
	assert.Equal(t, map[string]string{"app.kubernetes.io/name": "vmagent"}, scraper.PodSelector.MatchLabels)

	const other = `networkPolicy.scrapers=[{"namespaceSelector":{"matchLabels":{"team":"watch"}}}]`
	require.Zero(t, helm(t, admin, "upgrade", "--set-json", other).Status)
	assert.Equal(t, networkingv1.NetworkPolicyPeer{
		NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"team": "watch"}},
	}, admitted())

	assert.Contains(t, helm(t, admin, "template", "--set-json", "networkPolicy.scrapers=[]").Stderr, "set networkPolicy.scrapers")
	without := helm(t, admin, "template", "--set", "networkPolicy.enabled=false")
	require.Zero(t, without.Status, without.String())
	assert.NotContains(t, without.Stdout, "NetworkPolicy")
}

func TestPromtoolPassesTheRules(t *testing.T) {
	user := shared.Admin(t)
	writeRules(t, user)
	tests, err := os.ReadFile("testdata/alerts.yaml")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(user.Home, "tests.yaml"), tests, 0o600))
	result := user.Start(user.Command(tool(t, "promtool"), "test", "rules", "tests.yaml"))()
	assert.Zero(t, result.Status, result.String())
}

type alert struct {
	State               string
	Labels, Annotations map[string]string
}

func startPrometheus(t *testing.T, target string) *server {
	user := shared.Admin(t)
	writeRules(t, user, "--set", "alerts.blocked.for=2s")
	config := `{global: {scrape_interval: 1s, evaluation_interval: 1s}, rule_files: [rules.yaml],
  scrape_configs: [{job_name: exporter, static_configs: [{targets: ["` + target + `"], labels: {namespace: cozy-diagnose}}]}]}`
	require.NoError(t, os.WriteFile(filepath.Join(user.Home, "prometheus.yaml"), []byte(config), 0o600))
	command := user.Command(tool(t, "prometheus"), "--config.file=prometheus.yaml", "--storage.tsdb.path=data", "--web.listen-address=127.0.0.1:0")
	prometheus := startServer(t, user, command, `Listening on.*address=`)
	prometheus.awaitOK("/-/ready")
	return prometheus
}

func (s *server) alerts(t require.TestingT) []alert {
	var reply struct{ Data struct{ Alerts []alert } }
	_, body := s.get(t, "/api/v1/alerts")
	require.NoError(t, json.Unmarshal([]byte(body), &reply), body)
	return reply.Data.Alerts
}

func TestTheDeadlockFiresAnAlertThatTheRepairResolves(t *testing.T) {
	closed, err := lab.Closed()
	require.NoError(t, err)
	defer func() { _ = closed.Close() }()
	// The tenant's own address is closed, so the exporter needs the chart's right to port-forward as well.
	w := scenario.Installed(shared.Options(t, "tenant-blue", "shop", closed.URL()), stuck).Deadlock()
	shared.Serve(t, w)
	require.NoError(t, shared.StartControllers())
	pod := install(t, "--set", "interval=500ms")
	token, err := shared.Management.ServiceAccountToken(installed, pod.Spec.ServiceAccountName)
	require.NoError(t, err)
	management, tenant := shared.Management.Mark(), shared.Tenant.Mark()
	container := pod.Spec.Containers[0]
	exporter := startExporter(t, shared.User(t, shared.Management.TokenKubeconfig("", token), append(w.Secrets(), token)...), container.Args...)
	exporter.awaitOK(container.LivenessProbe.HTTPGet.Path)
	exporter.awaitOK(container.ReadinessProbe.HTTPGet.Path)
	prometheus := startPrometheus(t, exporter.address)

	var firing alert
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		alerts := prometheus.alerts(c)
		at := slices.IndexFunc(alerts, func(a alert) bool { return a.State == "firing" })
		require.GreaterOrEqual(c, at, 0, "%v\n%s", alerts, exporter.log())
		firing = alerts[at]
	}, patience, poll)
	assert.Equal(t, "CozyDiagnoseBlocked", firing.Labels["alertname"])
	assert.Equal(t, "tenant-blue/kubernetes-shop", firing.Labels["exported_instance"])
	const command = "kubectl cozy-diagnose -n tenant-blue helmrelease/kubernetes-shop"
	assert.Regexp(t, `^Root cause: BootstrapTokenMissing\. Secret kube-system/bootstrap-token-\w{6}: \w+\. `+
		"For the evidence and the next steps, run: "+command+"$", firing.Annotations["description"])
	for cluster, mark := range map[*lab.Cluster]lab.Mark{shared.Management: management, shared.Tenant: tenant} {
		writes, err := cluster.Writes(mark)
		require.NoError(t, err)
		assert.Empty(t, writes)
	}

	worker := w.Workers()[0].VMName
	joining := lab.Worker{Token: w.Token(), Name: worker, ProviderID: "kubevirt://" + worker}
	require.ErrorIs(t, shared.Join(t.Context(), joining), lab.ErrUnauthorized)
	repaired := shared.Admin(t, w.Secrets()...).Shell(command + " --fix --yes")
	require.Zero(t, repaired.Status, repaired.String())
	require.NoError(t, shared.Join(t.Context(), joining))
	// The lab has no Cluster API and no Flux, so the model plays what they do once workers join.
	w.AcceptToken(w.Cluster.Token, time.Second)
	w.Pool().StopAt(scenario.Joined, "")
	for _, release := range w.Releases {
		release.Create(stuck).Succeed(time.Second)
	}
	require.NoError(t, shared.Tenant.Load(slices.DeleteFunc(w.Tenant(), isRealAlready(worker))))
	require.NoError(t, shared.Management.Load(w.Management()))

	require.EventuallyWithT(t, func(c *assert.CollectT) {
		_, scraped := prometheus.get(c, `/api/v1/query?query=cozy_diagnose_releases==1`)
		assert.Contains(c, scraped, `"verdict":"healthy"`, "the alert ended by recovery, and not for want of data")
		assert.Empty(c, prometheus.alerts(c))
	}, patience, poll)
	stopped := exporter.terminate()
	assert.Zero(t, stopped.Status)
	assert.NotContains(t, stopped.Stderr, "unread")
}

// isRealAlready keeps the model from writing over the token that --fix made, and the Node that joined with it.
func isRealAlready(node string) func(*unstructured.Unstructured) bool {
	return func(object *unstructured.Unstructured) bool {
		return object.GetKind() == "Secret" && strings.HasPrefix(object.GetName(), "bootstrap-token-") || object.GetKind() == "Node" && object.GetName() == node
	}
}

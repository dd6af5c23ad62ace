// Package shell writes the commands that a report suggests, so that each runs as pasted.
package shell

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/scrub"
)

// forwardedRoute is the route of a tenant whose own addresses may not work from here.
const forwardedRoute = "port-forward"

// Commands carries the flags that make a command reach the same clusters as this run.
type Commands struct {
	// ClusterFlags select the management cluster. They hold no credential.
	ClusterFlags []string
	// PluginFlags are those of the plugin that change what it finds.
	PluginFlags []string
	// TenantKubeconfig is the file that the user gave for the tenant, if any.
	TenantKubeconfig string
}

func join(words ...[]string) string {
	all := slices.Concat(words...)
	for i, word := range all {
		all[i] = scrub.Plain(word)
	}
	return shellescape.QuoteCommand(all)
}

func inNamespace(namespace string) []string {
	if namespace == "" {
		return nil
	}
	return []string{"-n", namespace}
}

// Run is a tool that takes kubectl's flags, aimed at the management cluster.
func (c Commands) Run(tool, namespace string, arguments ...string) string {
	return join([]string{tool}, c.ClusterFlags, inNamespace(namespace), arguments)
}

// Kubectl is kubectl, aimed at the management cluster.
func (c Commands) Kubectl(namespace string, arguments ...string) string {
	return c.Run("kubectl", namespace, arguments...)
}

// Reconcile asks Flux to act on a release now.
func (c Commands) Reconcile(release facts.Ref, flags ...string) string {
	return c.Run("flux", release.Namespace, append([]string{"reconcile", "helmrelease", release.Name}, flags...)...)
}

// Patch merges a change into an object of the management cluster.
func (c Commands) Patch(ref facts.Ref, patch string) string {
	return c.Kubectl(ref.Namespace, "patch", ref.Type(), ref.Name, "--type=merge", "-p", patch)
}

// Plugin is this plugin, aimed at one release.
func (c Commands) Plugin(release facts.Ref, flags ...string) string {
	name := release.Name
	if !strings.HasPrefix(name, "kubernetes-") {
		// Any other name may also be a subcommand's, or another release's app.
		name = "hr/" + name
	}
	return join([]string{"kubectl", "cozy-diagnose"}, c.ClusterFlags, c.PluginFlags, inNamespace(release.Namespace), []string{name}, flags)
}

// InTenant is kubectl, aimed at a tenant cluster by the route that this run took.
func (c Commands) InTenant(tenant *facts.Tenant, namespace string, arguments ...string) string {
	kubectl := c.pipedKubectl(tenant.KubeconfigRef, tenant.KubeconfigKey)
	if c.TenantKubeconfig != "" {
		kubectl = join([]string{"kubectl", "--kubeconfig", c.TenantKubeconfig})
	}
	request := join(inNamespace(namespace), arguments)
	if tenant.Access.OrZero().Route != forwardedRoute {
		return kubectl + " " + request
	}
	service := cmp.Or(tenant.Cluster.OrZero().ControlPlaneRef.Name, tenant.ClusterRef.Name)
	forward := c.Kubectl(tenant.ClusterRef.Namespace, "port-forward", "service/"+service, ":6443")
	// kubectl announces the free port that it chose. The tenant's certificate covers 127.0.0.1, so TLS is still verified.
	return fmt.Sprintf(`(%s & echo $!) | (read -r pid; trap 'kill $pid' EXIT; read -r _ _ at _ && %s --server "https://$at" %s)`, forward, kubectl, request)
}

// Through is kubectl, aimed at the cluster whose kubeconfig is in a Secret.
func (c Commands) Through(secret facts.Ref, key, namespace string, arguments ...string) string {
	return c.pipedKubectl(secret, key) + " " + join(inNamespace(namespace), arguments)
}

// pipedKubectl hands the credential over through a pipe, not a file.
func (c Commands) pipedKubectl(secret facts.Ref, key string) string {
	fetch := c.Kubectl(secret.Namespace, "get", "secret", secret.Name, "-o", "jsonpath={.data."+strings.ReplaceAll(key, ".", `\.`)+"}")
	return fetch + " | base64 -d | kubectl --kubeconfig /dev/stdin"
}

// Package shell writes the commands that a report suggests, so that each runs as pasted.
package shell

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/scrub"
)

// Commands carries the flags that make a command reach the same clusters as this run.
type Commands struct {
	// ClusterFlags select the management cluster. They hold no credential.
	ClusterFlags []string
	// TenantFlags say how the plugin reaches a tenant, and PluginFlags are its others that change what it finds.
	TenantFlags, PluginFlags []string
	// SavedFlags open this run's saved input. They are nil for a live cluster, and for a pipe, which is read only once.
	SavedFlags []string
}

func join(words ...[]string) string {
	return shellescape.QuoteCommand(facts.MapSlice(slices.Concat(words...), scrub.Plain))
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

var plugin = []string{"kubectl", "cozy-diagnose"}

// Plugin is this plugin, aimed at one entry.
func (c Commands) Plugin(entry facts.Ref, flags ...string) string {
	return join(plugin, c.ClusterFlags, c.TenantFlags, c.PluginFlags, inNamespace(entry.Namespace),
		[]string{nameOf(entry)}, flags)
}

// Page is Plugin for the input that this run read, whether live or saved.
func (c Commands) Page(entry facts.Ref) string { return c.Plugin(entry, c.SavedFlags...) }

// nameOf is the argument that selects an entry and nothing else.
func nameOf(entry facts.Ref) string {
	switch {
	case entry.Kind != "" && entry.Kind != "HelmRelease":
		return strings.ToLower(entry.Kind) + "/" + entry.Name
	case strings.HasPrefix(entry.Name, "kubernetes-"):
		return entry.Name
	}
	// Without its kind, the name might be taken for a subcommand, or for another release's app.
	return "hr/" + entry.Name
}

// InTenant is kubectl, aimed at a tenant cluster by the route that a diagnosis takes.
func (c Commands) InTenant(tenant *facts.Tenant, namespace string, arguments ...string) string {
	cluster := tenant.ClusterRef
	return join(plugin, []string{"in-tenant"}, c.ClusterFlags, c.TenantFlags, inNamespace(cluster.Namespace),
		[]string{"cluster/" + cluster.Name, "--"}, inNamespace(namespace), arguments)
}

// Through is kubectl, aimed at the cluster whose kubeconfig is in a Secret. The credential passes through a pipe, not a
// file. It stops if there is none, since kubectl takes an empty kubeconfig as permission to use its default server.
func (c Commands) Through(secret facts.Ref, key, namespace string, arguments ...string) string {
	fetch := c.Kubectl(secret.Namespace, "get", "secret", secret.Name, "-o",
		"jsonpath={.data."+strings.ReplaceAll(key, ".", `\.`)+"}")
	return fmt.Sprintf(`(kubeconfig=$(%s) && : "${kubeconfig:?is not in the Secret}" && `+
		`printf %%s "$kubeconfig" | base64 -d | kubectl --kubeconfig /dev/stdin %s)`,
		fetch, join(inNamespace(namespace), arguments))
}

// Fleet is this plugin, aimed at every entry of a namespace, or of all if that is empty.
func (c Commands) Fleet(namespace string, flags ...string) string {
	scope := inNamespace(namespace)
	if namespace == "" {
		scope = []string{"-A"}
	}
	return join(plugin, c.ClusterFlags, c.TenantFlags, c.PluginFlags, scope, flags)
}

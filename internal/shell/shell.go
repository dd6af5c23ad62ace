// Package shell writes the commands that a report suggests, so that each runs as pasted.
package shell

import (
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
	if !strings.Contains(name, "-") {
		// A short name may be a subcommand's, or another release's app.
		name = "hr/" + name
	}
	return join([]string{"kubectl", "cozy-diagnose"}, c.ClusterFlags, c.PluginFlags, inNamespace(release.Namespace), []string{name}, flags)
}

// InTenant is kubectl, aimed at a tenant cluster.
func (c Commands) InTenant(tenant *facts.Tenant, namespace string, arguments ...string) string {
	if c.TenantKubeconfig != "" {
		return join([]string{"kubectl", "--kubeconfig", c.TenantKubeconfig}, inNamespace(namespace), arguments)
	}
	return c.Through(tenant.KubeconfigRef, tenant.KubeconfigKey, namespace, arguments...)
}

// Through is kubectl, aimed at the cluster whose kubeconfig is in a Secret. The credential goes through a pipe, not a file.
func (c Commands) Through(secret facts.Ref, key, namespace string, arguments ...string) string {
	fetch := c.Kubectl(secret.Namespace, "get", "secret", secret.Name, "-o", "jsonpath={.data."+strings.ReplaceAll(key, ".", `\.`)+"}")
	return fetch + " | base64 -d | " + join([]string{"kubectl", "--kubeconfig", "/dev/stdin"}, inNamespace(namespace), arguments)
}

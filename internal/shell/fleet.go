package shell

// Fleet is this plugin, aimed at every entry of a namespace, or of all if that is empty.
func (c Commands) Fleet(namespace string, flags ...string) string {
	scope := inNamespace(namespace)
	if namespace == "" {
		scope = []string{"-A"}
	}
	return join(plugin, c.ClusterFlags, c.TenantFlags, c.PluginFlags, scope, flags)
}

package source

// The kinds beside a Cluster that only some installations use.
var (
	MachinePool = namespaced(groupClusterAPI, "v1beta1", "MachinePool", "machinepools", list)
	DataStore   = inVersion("v1alpha1", clusterScoped("kamaji.clastix.io", "DataStore", "datastores", get))
)

// inVersion corrects the version of the kind that was declared last.
func inVersion(version string, kind Kind) Kind {
	kind.Version = version
	table[len(table)-1].Kind = kind
	return kind
}

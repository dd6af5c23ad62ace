package source

// What creates releases, and the sources that a Kustomization reads.
var (
	Kustomization = namespaced("kustomize.toolkit.fluxcd.io", "v1", "Kustomization", "kustomizations", list)
	Package       = func() Kind {
		kind := Kind{Group: "cozystack.io", Version: "v1alpha1", Name: "Package", Resource: "packages", ClusterScoped: true}
		table = append(table, row{kind, list})
		return kind
	}()

	GitRepository = namespaced(groupFluxSource, "v1", "GitRepository", "gitrepositories", get|list)
	Bucket        = namespaced(groupFluxSource, "v1", "Bucket", "buckets", get|list)
)

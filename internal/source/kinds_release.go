package source

// The kinds that are read only to explain a release's source, or what refuses its objects.
var (
	HelmRepository    = namespaced(groupFluxSource, "v1", "HelmRepository", "helmrepositories", get|list)
	ArtifactGenerator = namespaced("source.extensions.fluxcd.io", "v1beta1", "ArtifactGenerator", "artifactgenerators", get)

	ServiceAccount = namespaced("", "v1", "ServiceAccount", "serviceaccounts", get)

	CustomResourceDefinition       = clusterScoped("apiextensions.k8s.io", "CustomResourceDefinition", "customresourcedefinitions", get|list)
	ValidatingWebhookConfiguration = clusterScoped(groupAdmission, "ValidatingWebhookConfiguration", "validatingwebhookconfigurations", list)
	MutatingWebhookConfiguration   = clusterScoped(groupAdmission, "MutatingWebhookConfiguration", "mutatingwebhookconfigurations", list)
)

const groupAdmission = "admissionregistration.k8s.io"

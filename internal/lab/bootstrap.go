package lab

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	bootstrapapi "k8s.io/cluster-bootstrap/token/api"
	bootstraputil "k8s.io/cluster-bootstrap/token/util"
)

const (
	nodeTokenGroup = "system:bootstrappers:kubeadm:default-node-token"
	nodesGroup     = "system:nodes"
)

// NewToken returns a random bootstrap token. Tests should not share one: the API server goes on
// accepting a token for 10 s after its Secret is gone.
func NewToken() string { return must(bootstraputil.GenerateBootstrapToken()) }

// TokenSecret returns the Secret that lets a token join Nodes, given KubeadmBindings.
func TokenSecret(token string) *unstructured.Unstructured { return Unstructured(tokenSecret(token)) }

func tokenSecret(token string) *corev1.Secret {
	id, secret, _ := strings.Cut(token, ".")
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: bootstraputil.BootstrapTokenSecretName(id)},
		Type:       corev1.SecretTypeBootstrapToken,
		Data: map[string][]byte{
			bootstrapapi.BootstrapTokenIDKey:               []byte(id),
			bootstrapapi.BootstrapTokenSecretKey:           []byte(secret),
			bootstrapapi.BootstrapTokenUsageAuthentication: []byte("true"),
			bootstrapapi.BootstrapTokenExtraGroupsKey:      []byte(nodeTokenGroup),
		},
	}
}

// KubeadmBindings returns the kubeadm:* ClusterRoleBindings that Kamaji gives a tenant, and the one
// ClusterRole among theirs that Kubernetes lacks.
func KubeadmBindings() []*unstructured.Unstructured {
	const (
		getNodes = "kubeadm:get-nodes"
		csrRoles = "system:certificates.k8s.io:certificatesigningrequests:"
	)
	bind := func(name, role, group string) *unstructured.Unstructured {
		return Unstructured(&rbacv1.ClusterRoleBinding{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role},
			Subjects:   []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.GroupKind, Name: group}},
		})
	}
	return []*unstructured.Unstructured{
		bind("kubeadm:kubelet-bootstrap", "system:node-bootstrapper", nodeTokenGroup),
		bind("kubeadm:node-autoapprove-bootstrap", csrRoles+"nodeclient", nodeTokenGroup),
		bind("kubeadm:node-autoapprove-certificate-rotation", csrRoles+"selfnodeclient", nodesGroup),
		bind("kubeadm:cluster-admins", "cluster-admin", "kubeadm:cluster-admins"),
		bind(getNodes, getNodes, nodeTokenGroup),
		Unstructured(&rbacv1.ClusterRole{
			ObjectMeta: metav1.ObjectMeta{Name: getNodes},
			Rules:      []rbacv1.PolicyRule{{Verbs: []string{"get"}, APIGroups: []string{""}, Resources: []string{"nodes"}}},
		}),
	}
}

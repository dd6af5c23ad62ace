package lab

import (
	"cmp"
	"context"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

const (
	// AdminUser is the member of system:masters in Kubeconfig and RESTConfig. Its requests are audited.
	AdminUser = "kubernetes-super-admin"

	labUser      = "lab"
	mastersGroup = "system:masters"
)

// CAPEM returns the certificate of the CA behind the serving certificate and every client's.
func (c *Cluster) CAPEM() []byte { return c.ca.Cert }

// CA returns that certificate with its key, as a control plane publishes them.
func (c *Cluster) CA() KeyPair { return c.ca.KeyPair }

// ClientCertificate issues a certificate that the cluster accepts as that user.
func (c *Cluster) ClientCertificate(user string, groups ...string) KeyPair {
	return c.ca.client(user, groups...)
}

// RESTConfig returns a new configuration for AdminUser, with no rate limit.
func (c *Cluster) RESTConfig() *rest.Config { return c.restConfig(c.admin) }

func (c *Cluster) restConfig(client KeyPair) *rest.Config {
	return &rest.Config{
		Host:            c.URL(),
		TLSClientConfig: rest.TLSClientConfig{CAData: c.ca.Cert, CertData: client.Cert, KeyData: client.Key},
		QPS:             -1,
		WarningHandler:  rest.NoWarnings{},
	}
}

// Kubeconfig returns a self-contained kubeconfig for AdminUser. An empty server means URL.
func (c *Cluster) Kubeconfig(server string) []byte { return c.certificateKubeconfig(server, c.admin) }

// UserKubeconfig is Kubeconfig for a user who has only the rights that RBAC gives.
func (c *Cluster) UserKubeconfig(server, user string, groups ...string) []byte {
	return c.certificateKubeconfig(server, c.ca.client(user, groups...))
}

// TokenKubeconfig is Kubeconfig for a bearer token, such as one from ServiceAccountToken.
func (c *Cluster) TokenKubeconfig(server, token string) []byte {
	return c.kubeconfig(server, &clientcmdapi.AuthInfo{Token: token})
}

// ServiceAccountToken returns a token, good for an hour, for a ServiceAccount that exists.
func (c *Cluster) ServiceAccountToken(namespace, name string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	issued, err := c.Client.CoreV1().ServiceAccounts(namespace).CreateToken(ctx, name, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("token for ServiceAccount %s/%s: %w", namespace, name, err)
	}
	return issued.Status.Token, nil
}

func (c *Cluster) certificateKubeconfig(server string, client KeyPair) []byte {
	return c.kubeconfig(server, &clientcmdapi.AuthInfo{ClientCertificateData: client.Cert, ClientKeyData: client.Key})
}

func (c *Cluster) kubeconfig(server string, user *clientcmdapi.AuthInfo) []byte {
	return must(clientcmd.Write(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{c.name: {Server: cmp.Or(server, c.URL()), CertificateAuthorityData: c.ca.Cert}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{c.name: user},
		Contexts:       map[string]*clientcmdapi.Context{c.name: {Cluster: c.name, AuthInfo: c.name}},
		CurrentContext: c.name,
	}))
}

package live

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// untrustedConfig takes the server and the inline credentials from a kubeconfig found in a Secret.
// Whoever can write that Secret must not get to run a program, read a file or divert a request here.
func untrustedConfig(kubeconfig []byte) (*rest.Config, error) {
	loaded, err := clientcmd.Load(kubeconfig)
	if err != nil {
		// The parser's error may quote a key.
		return nil, errors.New("it is not a valid kubeconfig")
	}
	cluster, user, err := currentEntries(loaded)
	if err != nil {
		return nil, err
	}
	for _, field := range []struct {
		name string
		set  bool
	}{
		{"exec", user.Exec != nil},
		{"auth-provider", user.AuthProvider != nil},
		{"the file path in certificate-authority", cluster.CertificateAuthority != ""},
		{"the file path in client-certificate", user.ClientCertificate != ""},
		{"the file path in client-key", user.ClientKey != ""},
		{"the file path in tokenFile", user.TokenFile != ""},
		{"proxy-url", cluster.ProxyURL != ""},
		{"insecure-skip-tls-verify", cluster.InsecureSkipTLSVerify},
	} {
		if field.set {
			return nil, fmt.Errorf("refusing %s in a kubeconfig from a Secret", field.name)
		}
	}
	switch {
	case len(cluster.CertificateAuthorityData) == 0:
		return nil, errors.New("it has no inline CA")
	case user.Token == "" && (len(user.ClientCertificateData) == 0 || len(user.ClientKeyData) == 0):
		return nil, errors.New("it has no inline credentials")
	}
	config := &rest.Config{
		Host:        cluster.Server,
		BearerToken: user.Token,
		TLSClientConfig: rest.TLSClientConfig{
			CAData: cluster.CertificateAuthorityData, CertData: user.ClientCertificateData, KeyData: user.ClientKeyData,
		},
	}
	return config, requireVerifiedTLS(config)
}

func currentEntries(config *clientcmdapi.Config) (*clientcmdapi.Cluster, *clientcmdapi.AuthInfo, error) {
	current := config.Contexts[config.CurrentContext]
	if current == nil && len(config.Contexts) == 1 {
		for _, only := range config.Contexts {
			current = only
		}
	}
	if current == nil || config.Clusters[current.Cluster] == nil || config.AuthInfos[current.AuthInfo] == nil {
		return nil, nil, errors.New("it has no current context with a cluster and a user")
	}
	return config.Clusters[current.Cluster], config.AuthInfos[current.AuthInfo], nil
}

// LoadTenantKubeconfig reads a file that the user named. It is theirs, so credential plugins work. TLS is verified.
func LoadTenantKubeconfig(path string) (*rest.Config, error) {
	loaded, err := (&clientcmd.ClientConfigLoadingRules{ExplicitPath: path}).Load()
	if err != nil {
		return nil, KubeconfigError(err)
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*loaded, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("it names no cluster")
	}
	if err != nil {
		return nil, KubeconfigError(err)
	}
	return config, requireVerifiedTLS(config)
}

var (
	parseFailure = regexp.MustCompile(`^error loading config file "([^"]*)": (?:open |read )?`)
	badProxy     = regexp.MustCompile(`(?s)invalid 'proxy-url' .* for cluster ("[^"]*")`)
)

// KubeconfigError drops a parser's detail from an error about a kubeconfig file, since it may quote a credential.
func KubeconfigError(err error) error {
	if match := badProxy.FindStringSubmatch(err.Error()); match != nil {
		return fmt.Errorf("the proxy-url of cluster %s is not a valid http, https or socks5 URL", match[1])
	}
	match := parseFailure.FindStringSubmatch(err.Error())
	if match == nil || !strings.HasSuffix(match[0], `": `) {
		return err
	}
	return fmt.Errorf("%s is not a valid kubeconfig", match[1])
}

func requireVerifiedTLS(config *rest.Config) error {
	server, err := url.Parse(config.Host)
	switch {
	case err != nil || server.Scheme != "https" || server.Hostname() == "" || server.User != nil:
		return errors.New("its server is not a plain https address")
	case config.Insecure:
		return errors.New("refusing insecure-skip-tls-verify: a tenant's certificate is always verified")
	}
	return nil
}

// WithoutUser returns a server's address without the user and password in it, even if it is no valid URL.
func WithoutUser(server string) string {
	at := strings.LastIndex(server, "@")
	if at < 0 {
		return server
	}
	if scheme, _, has := strings.Cut(server[:at], "://"); has {
		return scheme + "://" + server[at+1:]
	}
	return server[at+1:]
}

package snapshot

import (
	"encoding/base64"
	"fmt"
	"net"
	"strconv"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"cozy-diagnose/internal/kubeadm"
	"cozy-diagnose/internal/talos"
)

// joinOrKubeconfig writes a new document with only what a diagnosis takes from a machine's configuration or a kubeconfig.
func (c *copier) joinOrKubeconfig(text string) string {
	if config, err := talos.Parse([]byte(text)); err == nil {
		return c.talosOutline(config)
	}
	if discovery, isLegible := kubeadm.Parse([]byte(text)); isLegible {
		return c.kubeadmOutline(discovery)
	}
	if config, err := clientcmd.Load([]byte(text)); err == nil && len(config.Clusters) > 0 {
		return c.kubeconfigOutline(config)
	}
	return cutValue
}

func (c *copier) talosOutline(config talos.Config) string {
	outline := "version: v1alpha1\nmachine:\n  type: worker\n"
	if host, _, _ := net.SplitHostPort(config.Host); config.PinnedAddress != "" {
		outline += fmt.Sprintf("  network: {extraHostEntries: [{ip: %+q, aliases: [%+q]}]}\n", config.PinnedAddress, host)
	}
	outline += fmt.Sprintf("cluster:\n  token: %+q\n", c.token(config.Token))
	if config.Host != "" {
		outline += fmt.Sprintf("  controlPlane: {endpoint: %+q}\n", "https://"+config.Host)
	}
	if len(config.CA) > 0 {
		outline += fmt.Sprintf("  ca: {crt: %s}\n", base64.StdEncoding.EncodeToString([]byte(c.certificates(string(config.CA)))))
	}
	return outline
}

func (c *copier) kubeadmOutline(discovery kubeadm.Discovery) string {
	outline := fmt.Sprintf(`write_files:
- path: /run/kubeadm/kubeadm-join-config.yaml
  content: |
    discovery:
      bootstrapToken:
        token: %+q
        apiServerEndpoint: %+q
        caCertHashes:
`, c.token(discovery.Token), discovery.APIServerEndpoint)
	for _, hash := range discovery.CACertHashes {
		outline += "        - " + strconv.QuoteToASCII(hash) + "\n"
	}
	return outline
}

// kubeconfigOutline keeps where the cluster is, and when the client's certificate expires.
func (c *copier) kubeconfigOutline(config *clientcmdapi.Config) string {
	outline := clientcmdapi.NewConfig()
	outline.CurrentContext = config.CurrentContext
	for name, context := range config.Contexts {
		outline.Contexts[name] = &clientcmdapi.Context{Cluster: context.Cluster, AuthInfo: context.AuthInfo}
	}
	for name, cluster := range config.Clusters {
		outline.Clusters[name] = &clientcmdapi.Cluster{Server: c.mask(cluster.Server)}
	}
	for name, user := range config.AuthInfos {
		outline.AuthInfos[name] = &clientcmdapi.AuthInfo{ClientCertificateData: c.lifetime(user.ClientCertificateData)}
	}
	written, err := clientcmd.Write(*outline)
	if err != nil {
		return cutValue
	}
	return string(written)
}

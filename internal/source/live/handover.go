package live

import (
	"cmp"
	"context"
	"io"
	"net"
	"net/http"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// HandoverContext names the one context of the kubeconfig that Handover returns.
const HandoverContext = "tenant"

// Handover returns a kubeconfig with which another program, such as kubectl, takes the same route and credentials. A
// port-forward listens on loopback until the context ends. It only relays TLS, so it gives nobody a credential.
func (c *Connection) Handover(ctx context.Context) ([]byte, error) {
	config := c.route.config
	cluster := &clientcmdapi.Cluster{
		Server: config.Host, TLSServerName: config.ServerName, CertificateAuthority: config.CAFile,
		CertificateAuthorityData: config.CAData,
	}
	if c.route.pinnedCA != nil {
		cluster.CertificateAuthority, cluster.CertificateAuthorityData = "", c.route.pinnedCA
	}
	if c.route.forwarder != nil {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { _ = listener.Close() })
		go c.route.relay(ctx, listener)
		address := *c.base
		address.Host = listener.Addr().String()
		cluster.Server = address.String()
		cluster.TLSServerName = cmp.Or(cluster.TLSServerName, c.base.Hostname())
	} else if config.Proxy != nil {
		if proxy, _ := config.Proxy(&http.Request{URL: c.base}); proxy != nil {
			cluster.ProxyURL = proxy.String()
		}
	}
	user := &clientcmdapi.AuthInfo{
		Token: config.BearerToken, Username: config.Username, Password: config.Password,
		ClientCertificate: config.CertFile, ClientCertificateData: config.CertData,
		ClientKey: config.KeyFile, ClientKeyData: config.KeyData,
		Exec: config.ExecProvider, AuthProvider: config.AuthProvider,
		Impersonate: config.Impersonate.UserName, ImpersonateUID: config.Impersonate.UID,
		ImpersonateGroups: config.Impersonate.Groups, ImpersonateUserExtra: config.Impersonate.Extra,
	}
	return clientcmd.Write(clientcmdapi.Config{
		CurrentContext: HandoverContext,
		// Inside a Pod, kubectl would otherwise take that Pod's namespace.
		Contexts:  map[string]*clientcmdapi.Context{HandoverContext: {Cluster: HandoverContext, AuthInfo: HandoverContext, Namespace: "default"}},
		Clusters:  map[string]*clientcmdapi.Cluster{HandoverContext: cluster},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{HandoverContext: user},
	})
}

func (r *route) relay(ctx context.Context, listener net.Listener) {
	for {
		local, err := listener.Accept()
		if err != nil {
			return
		}
		go r.relayOne(ctx, local)
	}
}

func (r *route) relayOne(ctx context.Context, local net.Conn) {
	defer func() { _ = local.Close() }()
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	remote, err := r.forwarder.dial(ctx, "", "")
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(remote, local)
		_ = remote.Close()
	}()
	_, _ = io.Copy(local, remote)
}

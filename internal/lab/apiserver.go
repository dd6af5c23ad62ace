package lab

import (
	"context"
	"net"
	"os"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func (c *Cluster) startAPIServer(ctx context.Context, program string) (err error) {
	kubeletClient := c.ca.client("kube-apiserver-kubelet-client")
	for name, content := range map[string][]byte{
		"ca.crt":             c.ca.Cert,
		"ca.key":             c.ca.Key,
		"serving.crt":        c.serving.Cert,
		"serving.key":        c.serving.Key,
		"kubelet-client.crt": kubeletClient.Cert,
		"kubelet-client.key": kubeletClient.Key,
		"sa.key":             encodeKey(newKey()),
		"audit-policy.yaml":  []byte(auditPolicy),

		controllersKubeconfig: c.UserKubeconfig("", controllersUser, mastersGroup),
	} {
		if err := os.WriteFile(c.path(name), content, 0o600); err != nil {
			return err
		}
	}
	if c.server, err = startProcess(program, c.path("kube-apiserver.log"), c.apiServerFlags()...); err != nil {
		return err
	}
	return c.server.await(ctx, func(ctx context.Context) error {
		if err := c.request("/readyz").Do(ctx).Error(); err != nil {
			return err
		}
		// These can appear after /readyz passes, and Reset must know them as part of the start.
		for _, name := range []string{metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, corev1.NamespaceNodeLease} {
			if err := c.request("/api/v1/namespaces", name).Do(ctx).Error(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *Cluster) apiServerFlags() []string {
	_, port, _ := net.SplitHostPort(c.address)
	flags := []string{
		"--etcd-servers=" + c.etcdURL,
		"--etcd-prefix=/" + c.name,
		"--bind-address=" + loopback,
		"--advertise-address=" + loopback,
		"--secure-port=" + port,
		// The reconcilers reject a loopback address.
		"--endpoint-reconciler-type=none",
		"--tls-cert-file=" + c.path("serving.crt"),
		"--tls-private-key-file=" + c.path("serving.key"),
		"--client-ca-file=" + c.path("ca.crt"),
		"--authorization-mode=Node,RBAC",
		"--enable-bootstrap-token-auth=" + strconv.FormatBool(c.bootstrapTokens),
		// A webhook's Service then leads to the endpoints that a test gives it, and its cluster IP is never dialled.
		"--enable-aggregator-routing=" + strconv.FormatBool(c.routesToEndpoints),
		"--service-account-issuer=https://kubernetes.default.svc",
		"--service-account-key-file=" + c.path("sa.key"),
		"--service-account-signing-key-file=" + c.path("sa.key"),
		"--service-cluster-ip-range=10.96.0.0/16",
		"--kubelet-certificate-authority=" + c.path("ca.crt"),
		"--kubelet-client-certificate=" + c.path("kubelet-client.crt"),
		"--kubelet-client-key=" + c.path("kubelet-client.key"),
		"--kubelet-preferred-address-types=InternalIP",
		"--enable-admission-plugins=NodeRestriction",
		// No controller here creates default ServiceAccounts or lifts the not-ready taint.
		"--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
		// Through this API the server would add Warnings about loaded Services' addresses to a
		// scenario. Events are still served in the core group.
		"--runtime-config=events.k8s.io/v1=false",
	}
	if c.audited {
		flags = append(flags,
			"--audit-policy-file="+c.path("audit-policy.yaml"),
			"--audit-log-path="+c.path(auditLog),
			"--audit-log-mode=blocking",
			// A Mark is an offset, so the log must never rotate.
			"--audit-log-maxsize=1000000",
		)
	}
	return flags
}

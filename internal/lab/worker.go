package lab

import (
	"context"
	"crypto/x509/pkix"
	"errors"
	"fmt"

	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	certutil "k8s.io/client-go/util/cert"
)

const workerAgent = "lab-worker"

// The ways in which a tenant turns a Worker away.
var (
	// ErrUnauthorized is a 401: the tenant does not know the token.
	ErrUnauthorized = errors.New("the tenant refused the worker's token")
	// ErrForbidden is a 403: the token is good, but RBAC does not let it ask for a certificate.
	ErrForbidden = errors.New("the tenant forbade the worker's request")
	// ErrNoCertificate means that the wait ended with the CSR unapproved or unsigned.
	ErrNoCertificate = errors.New("the worker was issued no certificate")
)

// Worker is a machine that wants to become a Node.
type Worker struct {
	Token, Name, ProviderID string
}

// Join makes one attempt at a kubelet's TLS bootstrap: it asks for a certificate with the token alone,
// then registers a Ready Node with that certificate alone. To succeed it needs StartControllers,
// KubeadmBindings and the token's Secret.
func (c *Cluster) Join(ctx context.Context, worker Worker) error {
	credentials, err := c.requestNodeCertificate(ctx, worker)
	if err == nil {
		_, err = c.workerClient(credentials, "").CoreV1().Nodes().Create(ctx, readyNode(worker.Name, worker.ProviderID), metav1.CreateOptions{})
	}
	switch {
	case apierrors.IsUnauthorized(err):
		return fmt.Errorf("%w: %w", ErrUnauthorized, err)
	case apierrors.IsForbidden(err):
		return fmt.Errorf("%w: %w", ErrForbidden, err)
	}
	return err
}

// Join joins the worker to the lab's own tenant.
func (l *Lab) Join(ctx context.Context, worker Worker) error { return l.Tenant.Join(ctx, worker) }

func (c *Cluster) requestNodeCertificate(ctx context.Context, worker Worker) (KeyPair, error) {
	key := newKey()
	subject := &pkix.Name{CommonName: "system:node:" + worker.Name, Organization: []string{nodesGroup}}
	requests := c.workerClient(KeyPair{}, worker.Token).CertificatesV1().CertificateSigningRequests()
	created, err := requests.Create(ctx, &certificatesv1.CertificateSigningRequest{
		ObjectMeta: metav1.ObjectMeta{GenerateName: "csr-"},
		Spec: certificatesv1.CertificateSigningRequestSpec{
			Request:    must(certutil.MakeCSR(key, subject, nil, nil)),
			SignerName: certificatesv1.KubeAPIServerClientKubeletSignerName,
			Usages:     []certificatesv1.KeyUsage{certificatesv1.UsageDigitalSignature, certificatesv1.UsageClientAuth},
		},
	}, metav1.CreateOptions{})
	if err != nil {
		return KeyPair{}, err
	}
	credentials := KeyPair{Key: encodeKey(key)}
	err = eventually(ctx, func(ctx context.Context) error {
		current, err := requests.Get(ctx, created.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if credentials.Cert = current.Status.Certificate; len(credentials.Cert) == 0 {
			return fmt.Errorf("%s is not signed", created.Name)
		}
		return nil
	})
	if err != nil {
		return KeyPair{}, fmt.Errorf("%w: %w", ErrNoCertificate, err)
	}
	return credentials, nil
}

func (c *Cluster) workerClient(certificate KeyPair, token string) kubernetes.Interface {
	config := c.restConfig(certificate)
	config.BearerToken, config.UserAgent = token, workerAgent
	return must(kubernetes.NewForConfig(config))
}

func readyNode(name, providerID string) *corev1.Node {
	now := metav1.Now()
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name}},
		Spec:       corev1.NodeSpec{ProviderID: providerID},
		Status: corev1.NodeStatus{Conditions: []corev1.NodeCondition{{
			Type:               corev1.NodeReady,
			Status:             corev1.ConditionTrue,
			Reason:             "KubeletReady",
			Message:            "kubelet is posting ready status",
			LastHeartbeatTime:  now,
			LastTransitionTime: now,
		}}},
	}
	// Cluster API calls a Node healthy only if it reports these too.
	for _, pressure := range []corev1.NodeConditionType{corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure} {
		node.Status.Conditions = append(node.Status.Conditions, corev1.NodeCondition{
			Type: pressure, Status: corev1.ConditionFalse, LastHeartbeatTime: now, LastTransitionTime: now,
		})
	}
	return node
}

package collect

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// KeyFingerprints identifies certificates by their public keys, as kubeadm's caCertHashes do.
// A CA that was renewed with the same key is the same CA.
func KeyFingerprints(certificatesPEM []byte) []string {
	certificates, _ := cert.ParseCertsPEM(certificatesPEM)
	var fingerprints []string
	for _, certificate := range certificates {
		sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
		fingerprints = append(fingerprints, "sha256:"+hex.EncodeToString(sum[:]))
	}
	return fingerprints
}

// readEndpoint reads the live values that bootstrap data froze when it was written.
func (t *tenantReader) readEndpoint() {
	endpoint := &t.facts.Endpoint
	endpoint.CARef = secretBeside(t.seed.ref, "-ca")
	if t.seed.cluster != nil {
		endpoint.Published = t.seed.cluster.endpoint
	}
	together(func() { endpoint.CA = facts.Map(t.readCA(t.management.detail()), KeyFingerprints) }, func() {
		if !t.isKamaji() {
			return
		}
		ref := refIn(facts.Management, source.Service, t.seed.ref.Namespace, t.seed.ref.Name)
		endpoint.ServiceRef = ref
		endpoint.Service = facts.Map(get[corev1.Service](t.management.detail(), ref), func(service *corev1.Service) facts.Service {
			reduced := facts.Service{Host: fmt.Sprintf("%s.%s.svc", ref.Name, ref.Namespace), Addresses: service.Spec.ClusterIPs}
			if len(reduced.Addresses) == 0 && service.Spec.ClusterIP != "" {
				reduced.Addresses = []string{service.Spec.ClusterIP}
			}
			for _, ingress := range service.Status.LoadBalancer.Ingress {
				reduced.Addresses = append(reduced.Addresses, ingress.IP)
			}
			for _, port := range service.Spec.Ports {
				reduced.Ports = append(reduced.Ports, fmt.Sprint(port.Port))
			}
			return reduced
		})
	})
}

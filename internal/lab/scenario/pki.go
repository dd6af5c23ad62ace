package scenario

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"math/big"
	"time"
)

// Ed25519 signs without randomness, so the same seed always gives the same certificate.
func privateKey(seed string) ed25519.PrivateKey {
	sum := sha256.Sum256([]byte(seed))
	return ed25519.NewKeyFromSeed(sum[:])
}

func certificateTemplate(serial int64, subject pkix.Name) *x509.Certificate {
	return &x509.Certificate{
		SerialNumber: big.NewInt(serial),
		Subject:      subject,
		NotBefore:    time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC),
		NotAfter:     time.Date(2080, time.January, 1, 0, 0, 0, 0, time.UTC),
		KeyUsage:     x509.KeyUsageDigitalSignature,
	}
}

func authorityTemplate() *x509.Certificate {
	template := certificateTemplate(1, pkix.Name{CommonName: "kubernetes"})
	template.IsCA, template.BasicConstraintsValid = true, true
	template.KeyUsage |= x509.KeyUsageCertSign
	return template
}

func authorityPEM(seed string) []byte {
	key, template := privateKey(seed), authorityTemplate()
	return encodePEM("CERTIFICATE", must(x509.CreateCertificate(stream(seed), template, template, key.Public(), key)))
}

func kubeletSubject(node string) pkix.Name {
	return pkix.Name{CommonName: "system:node:" + node, Organization: []string{"system:nodes"}}
}

func kubeletRequestPEM(node string, dnsNames ...string) []byte {
	request := &x509.CertificateRequest{Subject: kubeletSubject(node), DNSNames: dnsNames}
	return encodePEM("CERTIFICATE REQUEST", must(x509.CreateCertificateRequest(stream(node), request, privateKey(node))))
}

func kubeletCertificatePEM(node, authoritySeed string) []byte {
	template := certificateTemplate(2, kubeletSubject(node))
	template.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}
	der, err := x509.CreateCertificate(stream(node), template, authorityTemplate(), privateKey(node).Public(), privateKey(authoritySeed))
	return encodePEM("CERTIFICATE", must(der, err))
}

// publicKeyPin is how kubeadm's join configuration names a certificate authority.
func publicKeyPin(caPEM []byte) string {
	pinned := caPEM
	if block, _ := pem.Decode(caPEM); block != nil {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			pinned = certificate.RawSubjectPublicKeyInfo
		}
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256(pinned))
}

func encodePEM(blockType string, der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: blockType, Bytes: der})
}

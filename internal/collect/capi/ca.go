package capi

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// CARef names the Secret with a cluster's own CA.
func CARef(cluster facts.Ref) facts.Ref { return SecretBeside(cluster, "-ca") }

func ReadCA(ctx context.Context, management source.Reader, cluster facts.Ref) ([]byte, error) {
	ref := CARef(cluster)
	secret, err := read.Fetch[corev1.Secret](ctx, management, ref)
	if err != nil {
		return nil, err
	}
	for _, key := range []string{"ca.crt", corev1.TLSCertKey} {
		if len(KeyFingerprints(secret.Data[key])) > 0 {
			return secret.Data[key], nil
		}
	}
	return nil, errors.New("it holds no CA certificate")
}

// CA is ReadCA, once for the session. A failure is noted as api says.
func (t *Reader) CA(api read.API) facts.Fact[[]byte] {
	ca, err := read.Remember(&t.Reads, "ca", func() ([]byte, error) { return ReadCA(t.Context, t.Source, t.Facts.ClusterRef) })
	if err != nil {
		return read.Unread[[]byte](api, CARef(t.Facts.ClusterRef).Full(), err)
	}
	return facts.Known(ca)
}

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

package lab

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"time"

	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// KeyPair is a certificate and its private key, in PEM.
type KeyPair struct {
	Cert, Key []byte
}

func (p KeyPair) forTLS() tls.Certificate { return must(tls.X509KeyPair(p.Cert, p.Key)) }

// authority is one cluster's CA.
type authority struct {
	KeyPair
	certificate *x509.Certificate
	signer      *ecdsa.PrivateKey
}

func newAuthority(name string) *authority {
	key := newKey()
	certificate := must(certutil.NewSelfSignedCACert(certutil.Config{CommonName: name, NotBefore: time.Now().Add(-time.Hour)}, key))
	return &authority{KeyPair: encodePair(certificate.Raw, key), certificate: certificate, signer: key}
}

func (a *authority) client(user string, groups ...string) KeyPair {
	return a.issue(&x509.Certificate{
		Subject:     pkix.Name{CommonName: user, Organization: groups},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	})
}

func (a *authority) server(names ...string) KeyPair {
	return a.issue(&x509.Certificate{
		Subject:     pkix.Name{CommonName: "lab"},
		DNSNames:    append([]string{"localhost"}, names...),
		IPAddresses: []net.IP{net.ParseIP(loopback)},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	})
}

func (a *authority) issue(template *x509.Certificate) KeyPair {
	template.NotBefore, template.NotAfter = a.certificate.NotBefore, a.certificate.NotAfter
	template.KeyUsage = x509.KeyUsageDigitalSignature
	key := newKey()
	return encodePair(must(x509.CreateCertificate(rand.Reader, template, a.certificate, key.Public(), a.signer)), key)
}

func (a *authority) pool() *x509.CertPool {
	pool := x509.NewCertPool()
	pool.AddCert(a.certificate)
	return pool
}

func newKey() *ecdsa.PrivateKey { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

func encodeKey(key *ecdsa.PrivateKey) []byte { return must(keyutil.MarshalPrivateKeyToPEM(key)) }

func encodePair(der []byte, key *ecdsa.PrivateKey) KeyPair {
	return KeyPair{Cert: pem.EncodeToMemory(&pem.Block{Type: certutil.CertificateBlockType, Bytes: der}), Key: encodeKey(key)}
}

// must is for steps that work in memory on the lab's own values, and so fail only through a bug.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

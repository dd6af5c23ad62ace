package snapshot

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"math/big"
	"regexp"
	"strings"

	"k8s.io/client-go/util/cert"

	"cozy-diagnose/internal/read"
)

// placeholders makes harmless values that compare as the real ones did. Equal values get the same placeholder.
type placeholders struct {
	secrets read.Memo
	// signer is thrown away with the run, so nothing trusts what it signs.
	signer ed25519.PrivateKey
}

func newPlaceholders() *placeholders {
	_, signer, _ := ed25519.GenerateKey(nil) // the system's source cannot fail
	return &placeholders{signer: signer}
}

var (
	tokenID   = regexp.MustCompile(`^\s*[^.\s]{1,6}(?:\.|\s*$)`)
	tokenPart = regexp.MustCompile(`[^.\s]+`)
)

// token keeps the id, which is public and names the token's Secret.
func (p *placeholders) token(text string) string {
	id := tokenID.FindString(text)
	return id + p.secretHalf(text[len(id):])
}

// secretHalf keeps the length, any stray space, and whether each character is one that a token may have.
func (p *placeholders) secretHalf(text string) string {
	return tokenPart.ReplaceAllStringFunc(text, func(part string) string {
		return read.Cached(&p.secrets, part, func() string { return strings.Map(randomLike, part) })
	})
}

func randomLike(r rune) rune {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789"
	if !strings.ContainsRune(allowed, r) {
		return 'X'
	}
	return rune(strings.ToLower(rand.Text())[0])
}

// certificates keeps each public key, by which CAs are compared, and each lifetime.
func (p *placeholders) certificates(certificatesPEM string) string {
	certificates, err := cert.ParseCertsPEM([]byte(certificatesPEM))
	if err != nil {
		return cutValue
	}
	var all []byte
	for _, real := range certificates {
		all = append(all, p.certificate(real, real.PublicKey)...)
	}
	return string(all)
}

// lifetime keeps nothing of a certificate but its dates. It returns nil for anything else.
func (p *placeholders) lifetime(certificatePEM []byte) []byte {
	certificates, err := cert.ParseCertsPEM(certificatePEM)
	if err != nil {
		return nil
	}
	return p.certificate(certificates[0], p.signer.Public())
}

func (p *placeholders) certificate(real *x509.Certificate, key crypto.PublicKey) []byte {
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "stand-in"},
		NotBefore: real.NotBefore, NotAfter: real.NotAfter,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key, p.signer)
	if err != nil {
		return []byte(cutValue)
	}
	return pem.EncodeToMemory(&pem.Block{Type: cert.CertificateBlockType, Bytes: der})
}

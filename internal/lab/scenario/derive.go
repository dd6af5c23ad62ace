package scenario

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// stream gives the same bytes for the same seed, which keeps every World reproducible.
func stream(seed string) *rand.ChaCha8 { return rand.NewChaCha8(sha256.Sum256([]byte(seed))) }

// letters uses the alphabet of generated Kubernetes names, which is also valid in a token.
func letters(seed string, length int) string {
	const alphabet = "bcdfghjklmnpqrstvwxz2456789"
	source := stream(seed)
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[source.Uint64()%uint64(len(alphabet))]
	}
	return string(text)
}

func hexSum(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return hex.EncodeToString(sum[:])
}

func base64Of(data []byte) string { return base64.StdEncoding.EncodeToString(data) }

func digest(seed string) string { return "sha256:" + hexSum(seed) }

// address picks a host in a /16, given its first two octets.
func address(network, seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return fmt.Sprintf("%s.%d.%d", network, sum[0], 2+sum[1]%250)
}

// seed makes a purpose unique to this World, so that many Worlds can share an API server.
func (w *World) seed(purpose string) string { return w.Namespace + "/" + w.App + "/" + purpose }

func (w *World) random(purpose string, length int) string { return letters(w.seed(purpose), length) }

func (w *World) ago(age time.Duration) metav1.Time { return metav1.NewTime(w.Now.Add(-age)) }

// after is the age of something that followed an event of the given age by delay.
func after(age, delay time.Duration) time.Duration { return max(age-delay, 0) }

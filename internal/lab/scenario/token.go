package scenario

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const bootstrapGroup = "system:bootstrappers:kubeadm:default-node-token"

// Token is a bootstrap token.
type Token struct{ ID, Secret string }

func (t Token) String() string {
	if t == (Token{}) {
		return ""
	}
	return t.ID + "." + t.Secret
}

// SecretName is the tenant Secret in which the API server looks the token up.
func (t Token) SecretName() string { return "bootstrap-token-" + t.ID }

// NewToken derives a token, the same one for the same purpose.
func (w *World) NewToken(purpose string) Token {
	return w.confidentialToken(Token{ID: w.random("token/"+purpose, 6), Secret: w.random("token-secret/"+purpose, 16)})
}

// The whole token is noted too, because its base64 does not contain that of the secret half.
func (w *World) confidentialToken(token Token) Token {
	w.confidential(token.Secret)
	w.confidential(token.String())
	return token
}

// AcceptToken gives the tenant a valid Secret for a token.
func (w *World) AcceptToken(token Token, age time.Duration) *corev1.Secret {
	secret := w.tokenSecret(token, age)
	w.Cluster.TokenSecrets = append(w.Cluster.TokenSecrets, secret)
	return secret
}

// TokenSecret is the tenant's Secret for the release's token, to edit. It is nil once deleted.
func (w *World) TokenSecret() *corev1.Secret {
	for _, secret := range w.Cluster.TokenSecrets {
		if secret.Name == w.Cluster.Token.SecretName() {
			return secret
		}
	}
	return nil
}

// SetTokenKey changes one key of the token's Secret.
func (w *World) SetTokenKey(key, value string) *World {
	w.TokenSecret().Data[key] = []byte(value)
	return w
}

// DeleteToken removes the tenant's bootstrap tokens.
func (w *World) DeleteToken() *World {
	w.Cluster.TokenSecrets = nil
	return w
}

// RotateToken gives the release and the tenant a new token. Templates and Machines keep the old one.
func (w *World) RotateToken(age time.Duration) *World {
	w.Cluster.Token = w.NewToken("rotated")
	w.DeleteToken().AcceptToken(w.Cluster.Token, age)
	w.Release.Succeed(age)
	return w
}

// UseToken replaces the token everywhere, as if the release had been installed with it.
func (w *World) UseToken(token Token) *World {
	w.Cluster.Token = w.confidentialToken(token)
	w.DeleteToken().AcceptToken(token, w.Cluster.Age)
	return w.EditJoinConfigs(func(config *JoinConfig) { config.Token = token })
}

func (w *World) tokenSecret(token Token, age time.Duration) *corev1.Secret {
	meta := metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: token.SecretName(), CreationTimestamp: w.ago(age)}
	return newSecret(meta, corev1.SecretTypeBootstrapToken, map[string]string{
		"token-id": token.ID, "token-secret": token.Secret, "auth-extra-groups": bootstrapGroup,
		"usage-bootstrap-authentication": "true", "usage-bootstrap-signing": "true",
		"description": "Talos worker bootstrap token, managed by cozystack kubernetes chart",
	})
}

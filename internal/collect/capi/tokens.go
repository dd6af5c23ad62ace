package capi

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

// Judge parses a token from bootstrap data, and says what the tenant makes of it.
func (t *Reader) Judge(text string) (facts.Token, token.Token) {
	t.Scrubber.Add(text)
	parsed, err := token.Parse(text)
	if err != nil {
		return facts.Token{Malformed: true}, parsed
	}
	return t.JudgeParsed(parsed), parsed
}

// JudgeParsed says what the tenant makes of a token.
func (t *Reader) JudgeParsed(presented token.Token) facts.Token {
	_, secretHalf, _ := strings.Cut(presented.Bearer(), ".")
	t.Scrubber.Add(secretHalf)
	tenant := t.API()
	ref := tenant.Ref(source.Secret, token.Namespace, presented.SecretName())
	secret := facts.Map(read.Get[corev1.Secret](tenant, ref), func(secret *corev1.Secret) facts.TokenSecret {
		t.Scrubber.Add(string(secret.Data["token-secret"]))
		return presented.Judge(secret, t.Now)
	})
	return facts.Token{ID: presented.ID(), SecretRef: ref, Secret: secret}
}

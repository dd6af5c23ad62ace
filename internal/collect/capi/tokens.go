package capi

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	bootstrapapi "k8s.io/cluster-bootstrap/token/api"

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
	t.Scrubber.Keep(presented.ID())
	tenant := t.API()
	ref := tenant.Ref(source.Secret, token.Namespace, presented.SecretName())
	secret := facts.Then(read.Get[corev1.Secret](tenant, ref), func(secret *corev1.Secret) facts.Fact[facts.TokenSecret] {
		t.Scrubber.Add(string(secret.Data["token-secret"]))
		group := t.agreedGroup(token.GroupsIn(secret))
		return facts.Map(group, func(group string) facts.TokenSecret {
			return presented.InGroup(group).Validate(secret, t.Now)
		})
	})
	return facts.Token{ID: presented.ID(), SecretRef: ref, Secret: secret}
}

// ReadSignatures reads for which tokens the tenant has signed cluster-info.
func (t *Reader) ReadSignatures() {
	found := read.Get[corev1.ConfigMap](t.API(), t.Facts.ClusterInfoRef())
	t.Facts.Signatures = facts.Map(found, func(info *corev1.ConfigMap) (ids []string) {
		for key, signature := range info.Data {
			if id, isSignature := strings.CutPrefix(key, bootstrapapi.JWSSignatureKeyPrefix); isSignature && signature != "" {
				ids = append(ids, id)
			}
		}
		return ids
	})
}

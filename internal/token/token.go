// Package token holds a bootstrap token, and validates a Secret against it as the API server does.
package token

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	bootstrapapi "k8s.io/cluster-bootstrap/token/api"
	bootstraputil "k8s.io/cluster-bootstrap/token/util"
	"k8s.io/cluster-bootstrap/util/tokens"

	"cozy-diagnose/internal/facts"
)

const (
	// Namespace is where the API server looks for token Secrets.
	Namespace = metav1.NamespaceSystem
	// Group is the group that kubeadm's bindings, and so Kamaji's, let request a node certificate.
	Group = facts.KubeadmGroup
	// EveryToken is the group that a token has whatever its Secret says.
	EveryToken = bootstrapapi.BootstrapDefaultGroup

	// RepairedByAnnotation and RepairedAtAnnotation mark a Secret that the plugin wrote.
	RepairedByAnnotation = "cozy-diagnose/repaired-by"
	RepairedAtAnnotation = "cozy-diagnose/repaired-at"

	description = "Talos worker bootstrap token, managed by cozystack kubernetes chart"
)

// Keys of a release's talos-secrets. Its key "token" has the same shape, but belongs to trustd.
const (
	KeyWhole  = "bootstrapToken"
	KeyID     = "bootstrapTokenId"
	KeySecret = "bootstrapTokenSecret"
)

// ErrMalformed is the error for text that is not a token. It does not quote the text.
var ErrMalformed = errors.New("not of the form [a-z0-9]{6}.[a-z0-9]{16}")

// Token is a well-formed bootstrap token. Printing it shows only the id.
type Token struct {
	id string
	// A pointer, so that printing a struct that contains a Token shows an address.
	secret *string
	// group is the one that its Secret must give it.
	group string
}

// Parse accepts exactly what the API server accepts.
func Parse(text string) (Token, error) {
	id, secret, err := tokens.ParseToken(text)
	if err != nil {
		return Token{}, ErrMalformed
	}
	return Token{id: id, secret: &secret, group: Group}, nil
}

// FromRelease reads the token in a release's talos-secrets. When the keys disagree it returns
// the token that workers are given together with an error.
func FromRelease(data map[string][]byte) (Token, error) {
	if _, ok := data[KeyWhole]; !ok {
		return Token{}, fmt.Errorf("key %s is missing", KeyWhole)
	}
	parsed, err := Parse(string(data[KeyWhole]))
	switch {
	case err != nil:
		return Token{}, fmt.Errorf("key %s is malformed: %w", KeyWhole, err)
	case string(data[KeyID]) != parsed.id:
		return parsed, fmt.Errorf("keys %s and %s are inconsistent", KeyWhole, KeyID)
	case !parsed.hasSecret(data[KeySecret]):
		return parsed, fmt.Errorf("keys %s and %s are inconsistent", KeyWhole, KeySecret)
	}
	return parsed, nil
}

// InGroup returns the token for a cluster whose bindings name another group than kubeadm's.
func (t Token) InGroup(group string) Token {
	t.group = cmp.Or(group, t.group)
	return t
}

func (t Token) IsZero() bool { return t.id == "" }

// ID is the public half.
func (t Token) ID() string { return t.id }

// String shows the public half only.
func (t Token) String() string { return t.id }

// Bearer is the whole token, for an Authorization header.
func (t Token) Bearer() string { return bootstraputil.TokenFromIDAndSecret(t.id, *t.secret) }

// Equal compares both halves.
func (t Token) Equal(other Token) bool {
	return t.id == other.id && (t.IsZero() || t.hasSecret([]byte(*other.secret)))
}

// SecretName is the name under which the API server looks the token up.
func (t Token) SecretName() string { return bootstraputil.BootstrapTokenSecretName(t.id) }

func (t Token) hasSecret(secret []byte) bool {
	return subtle.ConstantTimeCompare([]byte(*t.secret), secret) == 1
}

// Secret returns the token's Secret as the chart's Job writes it.
func (t Token) Secret() *corev1.Secret {
	secret := &corev1.Secret{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"},
		ObjectMeta: metav1.ObjectMeta{Namespace: Namespace, Name: t.SecretName()},
		Type:       bootstrapapi.SecretTypeBootstrapToken,
		Data: map[string][]byte{
			bootstrapapi.BootstrapTokenIDKey:               []byte(t.id),
			bootstrapapi.BootstrapTokenSecretKey:           []byte(*t.secret),
			bootstrapapi.BootstrapTokenUsageAuthentication: []byte("true"),
			bootstrapapi.BootstrapTokenUsageSigningKey:     []byte("true"),
			bootstrapapi.BootstrapTokenDescriptionKey:      []byte(description),
		},
	}
	if t.group != EveryToken {
		secret.Data[bootstrapapi.BootstrapTokenExtraGroupsKey] = []byte(t.group)
	}
	return secret
}

// Validate lists why the Secret does not let the token bootstrap a kubelet, in the API server's order.
func (t Token) Validate(secret *corev1.Secret, now time.Time) facts.TokenSecret {
	repaired, _ := time.Parse(time.RFC3339, secret.Annotations[RepairedAtAnnotation])
	result := facts.TokenSecret{
		Written:  facts.Latest(secret.CreationTimestamp.Time, repaired),
		Deleting: secret.DeletionTimestamp != nil,
		Group:    t.group,
		Groups:   GroupsIn(secret),
		Signs:    string(secret.Data[bootstrapapi.BootstrapTokenUsageSigningKey]) == "true",
	}
	fault := func(field, problem string) {
		if problem != "" {
			result.Faults = append(result.Faults, facts.TokenFault{Field: field, Problem: problem})
		}
	}
	key := func(name string, check func(value string) string) {
		value, set := secret.Data[name]
		problem := check(string(value))
		switch {
		case problem != "" && !set:
			problem = "is missing"
		case problem != "" && check(strings.TrimSpace(string(value))) == "":
			problem = "has a stray newline or space"
		}
		fault(name, problem)
	}
	if result.Deleting {
		fault("metadata.deletionTimestamp", "is set: the Secret is being deleted")
	}
	if secret.Type != bootstrapapi.SecretTypeBootstrapToken {
		actual := cmp.Or(secret.Type, corev1.SecretTypeOpaque)
		fault("type", fmt.Sprintf("is %s, not %s", actual, bootstrapapi.SecretTypeBootstrapToken))
	}
	key(bootstrapapi.BootstrapTokenSecretKey, func(v string) string {
		return unless(t.hasSecret([]byte(v)), "differs from the workers' token")
	})
	key(bootstrapapi.BootstrapTokenIDKey, func(v string) string { return unless(v == t.id, "is not "+t.id) })
	key(bootstrapapi.BootstrapTokenExpirationKey, func(v string) string { return checkExpiration(v, now) })
	key(bootstrapapi.BootstrapTokenUsageAuthentication, func(v string) string { return unless(v == "true", `is not "true"`) })
	key(bootstrapapi.BootstrapTokenExtraGroupsKey, t.checkGroups)
	return result
}

func unless(fine bool, problem string) string {
	if fine {
		return ""
	}
	return problem
}

func checkExpiration(value string, now time.Time) string {
	if value == "" {
		return ""
	}
	expires, err := time.Parse(time.RFC3339, value)
	if err != nil {
		return "is not an RFC 3339 time, which counts as expired"
	}
	return unless(now.Before(expires), "passed at "+facts.Timestamp(expires))
}

// GroupsIn returns the valid groups that a Secret gives its token, besides EveryToken.
func GroupsIn(secret *corev1.Secret) []string {
	groups := strings.Split(strings.TrimSpace(string(secret.Data[bootstrapapi.BootstrapTokenExtraGroupsKey])), ",")
	return slices.DeleteFunc(groups, func(group string) bool { return !IsExtraGroup(group) })
}

// IsExtraGroup reports whether a Secret can give its token this group.
func IsExtraGroup(group string) bool { return bootstraputil.ValidateBootstrapGroupName(group) == nil }

func (t Token) checkGroups(value string) string {
	groups := strings.Split(value, ",")
	if value != "" && !facts.All(groups, IsExtraGroup) {
		return "has an entry that is not a valid system:bootstrappers:… group, so the API server rejects the token"
	}
	return unless(t.group == EveryToken || slices.Contains(groups, t.group), "lacks "+t.group)
}

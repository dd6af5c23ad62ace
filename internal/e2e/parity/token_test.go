package parity_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/token"
)

func TestTokensAreJudgedAsTheAPIServerJudgesThem(t *testing.T) {
	t.Cleanup(func() { require.NoError(t, shared.Reset()) })
	set := func(key, value string) func(*corev1.Secret) {
		return func(s *corev1.Secret) { s.Data[key] = []byte(value) }
	}
	drop := func(key string) func(*corev1.Secret) { return func(s *corev1.Secret) { delete(s.Data, key) } }
	admitted := 0
	for name, edit := range map[string]func(*corev1.Secret){
		"as the chart writes it": func(*corev1.Secret) {},
		"being deleted": func(s *corev1.Secret) {
			s.DeletionTimestamp, s.Finalizers = new(metav1.Now()), []string{"example.org/hold"}
		},
		"opaque":               func(s *corev1.Secret) { s.Type = corev1.SecretTypeOpaque },
		"no data":              func(s *corev1.Secret) { s.Data = nil },
		"another secret":       set("token-secret", "0000000000000000"),
		"newline after secret": func(s *corev1.Secret) { s.Data["token-secret"] = append(s.Data["token-secret"], '\n') },
		"another id":           set("token-id", "zzzzzz"),
		"expired":              set("expiration", time.Now().Add(-time.Hour).Format(time.RFC3339)),
		"expires later":        set("expiration", time.Now().Add(time.Hour).Format(time.RFC3339)),
		"empty expiry":         set("expiration", ""),
		"expiry is a date":     set("expiration", "2999-01-01"),
		"usage in capitals":    set("usage-bootstrap-authentication", "True"),
		"no usage":             drop("usage-bootstrap-authentication"),
		"no signing":           drop("usage-bootstrap-signing"),
		"no groups":            drop("auth-extra-groups"),
		"another group too":    set("auth-extra-groups", "system:bootstrappers:workers,"+token.Group),
		"space between groups": set("auth-extra-groups", token.Group+", system:bootstrappers:workers"),
		"bare group":           set("auth-extra-groups", token.Group+",system:bootstrappers"),
		"trailing comma":       set("auth-extra-groups", token.Group+","),
	} {
		presented, err := token.Parse(lab.NewToken())
		require.NoError(t, err)
		secret := presented.Secret()
		edit(secret)
		require.NoError(t, shared.Tenant.Load([]*unstructured.Unstructured{lab.Unstructured(secret)}))
		review, err := shared.Tenant.Client.AuthenticationV1().TokenReviews().Create(t.Context(),
			&authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: presented.Bearer()}}, metav1.CreateOptions{})
		require.NoError(t, err)
		works := review.Status.Authenticated && slices.Contains(review.Status.User.Groups, token.Group)
		assert.Equal(t, works, len(presented.Validate(secret, time.Now()).Faults) == 0, name)
		if works {
			admitted++
		}
	}
	assert.Equal(t, 5, admitted)
}

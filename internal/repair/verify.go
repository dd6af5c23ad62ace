package repair

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	authv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/live"
	"cozy-diagnose/internal/token"
)

// verifyTimeout outlasts the 10 s for which the API server remembers a token's old groups.
const (
	verifyTimeout  = 15 * time.Second
	verifyInterval = 200 * time.Millisecond
)

// verify does what a kubelet would: it presents the token and nothing else, and asks to create certificate requests.
func verify(ctx context.Context, tenant *live.Connection, presented token.Token) error {
	ctx, cancel := source.WithTimeout(ctx, verifyTimeout)
	defer cancel()
	var worker *live.Connection
	var last error
	for {
		var err error
		if worker == nil {
			if worker, err = tenant.WithOnlyToken(ctx, presented.Bearer()); err == nil {
				defer worker.Close()
			}
		}
		if err == nil {
			err = mayRequestCertificates(ctx, worker)
		}
		if err == nil {
			return nil
		}
		if ctx.Err() == nil || last == nil {
			last = err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("it failed verification for %s: %w", verifyTimeout, last)
		case <-time.After(verifyInterval):
		}
	}
}

func mayRequestCertificates(ctx context.Context, worker *live.Connection) error {
	switch allowed, err := mayCreate(ctx, worker, source.CertificateSigningRequest, ""); {
	case live.HasStatus(err, http.StatusUnauthorized):
		return errors.New("the tenant's API server still rejects the token")
	case err == nil && !allowed:
		return errors.New("the token authenticates, but may not request certificates")
	default:
		return err
	}
}

func mayCreate(ctx context.Context, caller *live.Connection, kind source.Kind, namespace string) (bool, error) {
	review := &authv1.SelfSubjectAccessReview{
		TypeMeta: metav1.TypeMeta{APIVersion: authv1.SchemeGroupVersion.String(), Kind: "SelfSubjectAccessReview"},
		Spec: authv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authv1.ResourceAttributes{
			Verb: "create", Group: kind.Group, Resource: kind.Resource, Namespace: namespace,
		}},
	}
	reply, err := caller.Send(ctx, http.MethodPost, "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", nil, review)
	if err == nil {
		err = source.Decode(reply, review)
	}
	return review.Status.Allowed, err
}

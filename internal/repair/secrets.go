package repair

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/live"
	"cozy-diagnose/internal/token"
)

const secretsPath = "/api/v1/namespaces/" + token.Namespace + "/secrets"

var errCannotCreate = errors.New("the Secret must be deleted to be corrected, and creating it again is not allowed")

// secrets writes to the tenant's kube-system Secrets. Every request is conditional, so repeating one is safe.
type secrets struct {
	connection *live.Connection
	dryRun     bool
}

func (s secrets) apply(ctx context.Context, plan *Plan, secret *corev1.Secret) error {
	switch plan.Action {
	case Update:
		_, err := s.connection.Send(ctx, http.MethodPut, path.Join(secretsPath, secret.Name), s.query(), secret)
		return wrap("update", err)
	case Recreate:
		return s.recreate(ctx, plan.existing, secret)
	default:
		return s.create(ctx, secret)
	}
}

func (s secrets) query() url.Values {
	query := url.Values{"fieldManager": {"cozy-diagnose"}}
	if s.dryRun {
		query.Set("dryRun", metav1.DryRunAll)
	}
	return query
}

func (s secrets) create(ctx context.Context, secret *corev1.Secret) error {
	_, err := s.connection.Send(ctx, http.MethodPost, secretsPath, s.query(), secret)
	return wrap("create", err)
}

func (s secrets) recreate(ctx context.Context, existing, secret *corev1.Secret) error {
	// Authorization and admission come before storage, so "already exists" means that both would pass.
	if err := (secrets{s.connection, true}).create(ctx, secret); err != nil && !live.HasStatus(err, http.StatusConflict) {
		return fmt.Errorf("%w: %w", errCannotCreate, err)
	}
	options := &metav1.DeleteOptions{
		TypeMeta:      metav1.TypeMeta{APIVersion: "v1", Kind: "DeleteOptions"},
		Preconditions: &metav1.Preconditions{UID: &existing.UID, ResourceVersion: &existing.ResourceVersion},
		DryRun:        s.query()["dryRun"],
	}
	_, err := s.connection.Send(ctx, http.MethodDelete, path.Join(secretsPath, secret.Name), s.query(), options)
	if err != nil && !live.HasStatus(err, http.StatusNotFound) || s.dryRun {
		return wrap("delete", err)
	}
	if err = s.create(ctx, secret); err == nil || live.HasStatus(err, http.StatusConflict) {
		return err
	}
	old := existing.DeepCopy()
	old.UID, old.ResourceVersion, old.ManagedFields = "", "", nil
	if restoreErr := s.create(ctx, old); restoreErr != nil {
		return fmt.Errorf("%w; the old Secret, which admitted no worker, was deleted and could not be put back", err)
	}
	return fmt.Errorf("%w; the old Secret was put back", err)
}

// creationDenied lets a plan be refused before it is confirmed. Where it cannot tell, recreate's own check decides.
func creationDenied(ctx context.Context, connection *live.Connection) bool {
	allowed, err := mayCreate(ctx, connection, source.Secret, token.Namespace)
	return err == nil && !allowed
}

func wrap(verb string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s the Secret: %w", verb, err)
}

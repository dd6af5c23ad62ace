package lab

import (
	"context"
	"errors"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/rand"
)

// The authenticator and the authorizer read informers, which trail the watch caches. An informer gets
// changes in order, so once a probe written last takes effect, so has everything before it.

func (c *Cluster) commitAndSettle(ctx context.Context, writes []write) error {
	if err := c.commit(ctx, writes); err != nil {
		return err
	}
	if slices.ContainsFunc(writes, func(w write) bool { return w.resource.Group == rbacv1.GroupName }) {
		if err := c.settleRBAC(ctx); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(writes, func(w write) bool { return strings.HasPrefix(w.key, c.prefix()+"secrets/kube-system/") }) {
		return c.settleTokens(ctx)
	}
	return nil
}

func (c *Cluster) settleTokens(ctx context.Context) error {
	if !c.bootstrapTokens {
		return nil
	}
	token := NewToken()
	return c.probe(ctx, []*unstructured.Unstructured{TokenSecret(token)}, func(ctx context.Context) error {
		review := &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}}
		review, err := c.Client.AuthenticationV1().TokenReviews().Create(ctx, review, metav1.CreateOptions{})
		if err == nil && !review.Status.Authenticated {
			return errors.New("the authenticator has not caught up")
		}
		return err
	})
}

func (c *Cluster) settleRBAC(ctx context.Context) error {
	name := "lab-probe-" + rand.String(8)
	global := metav1.ObjectMeta{Name: name}
	local := metav1.ObjectMeta{Name: name, Namespace: metav1.NamespaceSystem}
	subjects := []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: name}}
	allow := func(verb string) []rbacv1.PolicyRule {
		return []rbacv1.PolicyRule{{Verbs: []string{verb}, APIGroups: []string{""}, Resources: []string{name}}}
	}
	role := func(kind string) rbacv1.RoleRef {
		return rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kind, Name: name}
	}
	objects := []*unstructured.Unstructured{
		Unstructured(&rbacv1.ClusterRole{ObjectMeta: global, Rules: allow("get")}),
		Unstructured(&rbacv1.ClusterRoleBinding{ObjectMeta: global, Subjects: subjects, RoleRef: role("ClusterRole")}),
		Unstructured(&rbacv1.Role{ObjectMeta: local, Rules: allow("list")}),
		Unstructured(&rbacv1.RoleBinding{ObjectMeta: local, Subjects: subjects, RoleRef: role("Role")}),
	}
	return c.probe(ctx, objects, func(ctx context.Context) error {
		for _, verb := range []string{"get", "list"} {
			review, err := c.Client.AuthorizationV1().SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{
				Spec: authorizationv1.SubjectAccessReviewSpec{
					User:               name,
					ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: local.Namespace, Verb: verb, Resource: name},
				},
			}, metav1.CreateOptions{})
			if err != nil {
				return err
			}
			if !review.Status.Allowed {
				return errors.New("the authorizer has not caught up")
			}
		}
		return nil
	})
}

// probe keeps objects in the cluster until inEffect succeeds.
func (c *Cluster) probe(ctx context.Context, objects []*unstructured.Unstructured, inEffect func(context.Context) error) error {
	writes, err := c.puts(objects)
	if err != nil {
		return err
	}
	if err := c.commit(ctx, writes); err != nil {
		return err
	}
	err = eventually(ctx, inEffect)
	return errors.Join(err, c.commit(ctx, deletions(writes)))
}

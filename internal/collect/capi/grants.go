package capi

import (
	"errors"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

// grant is a permission that bootstrap tokens need, with the binding and role that usually give it.
type grant struct {
	facts.Grant
	resource string
}

var (
	requestGrant  = grant{facts.RequestGrant, "certificatesigningrequests"}
	approvalGrant = grant{facts.ApprovalGrant, "certificatesigningrequests/nodeclient"}
)

// ReadMayRequest reads whether bootstrap tokens may ask for a certificate.
func (t *Reader) ReadMayRequest() { t.Facts.MayRequest = t.readGrant(requestGrant) }

// ReadAutoApproval reads whether requests are approved without anyone's help, if one is pending.
func (t *Reader) ReadAutoApproval() {
	if slices.ContainsFunc(t.Facts.Requests.OrZero(), facts.CertificateRequest.Pending) {
		t.Facts.AutoApproval = t.readGrant(approvalGrant)
	}
}

// readGrant is absent only when no binding at all gives the permission to the tokens' groups.
func (t *Reader) readGrant(wanted grant) facts.Fact[facts.Binding] {
	api := t.API()
	reduce := func(binding *rbacv1.ClusterRoleBinding) facts.Binding {
		return facts.Binding{Ref: api.Ref(source.ClusterRoleBinding, "", binding.Name), Created: binding.CreationTimestamp.Time}
	}
	usual := read.Get[rbacv1.ClusterRoleBinding](api, api.Ref(source.ClusterRoleBinding, "", wanted.Binding))
	if binding, known := usual.Get(); usual.IsUnknown() || known && binding.RoleRef.Name == wanted.Role && bindsTokens(binding) {
		return facts.Map(usual, reduce)
	}
	all := read.List(api, source.Query{Kind: source.ClusterRoleBinding}, func(binding *rbacv1.ClusterRoleBinding) *rbacv1.ClusterRoleBinding { return binding })
	return facts.Then(all, func(bindings []*rbacv1.ClusterRoleBinding) facts.Fact[facts.Binding] {
		result := facts.Absent[facts.Binding]()
		for _, binding := range bindings {
			if !bindsTokens(binding) {
				continue
			}
			switch gives := roleGives(api, binding.RoleRef.Name, wanted); {
			case gives.OrZero():
				return facts.Known(reduce(binding))
			case gives.IsUnknown():
				result = read.Unread[facts.Binding](api, "the role behind ClusterRoleBinding "+binding.Name, errors.New(gives.Reason()))
			}
		}
		return result
	})
}

func bindsTokens(binding *rbacv1.ClusterRoleBinding) bool {
	return slices.ContainsFunc(binding.Subjects, func(subject rbacv1.Subject) bool {
		return subject.Kind == rbacv1.GroupKind && slices.Contains([]string{token.Group, "system:bootstrappers", "system:authenticated"}, subject.Name)
	})
}

func roleGives(api read.API, name string, wanted grant) facts.Fact[bool] {
	// Kubernetes and kubeadm define these, and no other of theirs gives the permission.
	if name == wanted.Role || strings.HasPrefix(name, "system:") || strings.HasPrefix(name, "kubeadm:") {
		return facts.Known(name == wanted.Role)
	}
	covers := func(list []string, value string) bool {
		return slices.Contains(list, value) || slices.Contains(list, "*")
	}
	return facts.Map(read.Get[rbacv1.ClusterRole](api, api.Ref(source.ClusterRole, "", name)), func(role *rbacv1.ClusterRole) bool {
		return slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool {
			return covers(rule.APIGroups, source.CertificateSigningRequest.Group) && covers(rule.Resources, wanted.resource) && covers(rule.Verbs, "create")
		})
	})
}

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

// grantedResources are what a role of another name must let its holder create.
var grantedResources = map[facts.Grant]string{
	facts.RequestGrant:  "certificatesigningrequests",
	facts.ApprovalGrant: "certificatesigningrequests/nodeclient",
}

// binding is a ClusterRoleBinding with those of its groups that a bootstrap token can be in.
type binding struct {
	facts.Binding
	role   string
	groups []string
}

// addedBindings leaves out the fifty or so that every API server makes for itself.
const addedBindings = "kubernetes.io/bootstrapping!=rbac-defaults"

// amongBindings asks a question of the bindings that were added to the cluster, which is nearly always enough.
// An answer that is absent is asked again of them all.
func amongBindings[T any](t *Reader, ask func([]binding) facts.Fact[T]) facts.Fact[T] {
	if answer := facts.Then(t.bindings(addedBindings), ask); !answer.IsAbsent() {
		return answer
	}
	return facts.Then(t.bindings(""), ask)
}

// isBound is false also when the bindings could not be read.
func (t *Reader) isBound(matches func(binding) bool) bool {
	return amongBindings(t, func(all []binding) facts.Fact[binding] { return facts.Find(all, matches) }).IsPresent()
}

func (t *Reader) bindings(selector string) facts.Fact[[]binding] {
	api := t.API()
	return read.List(api, source.Query{Kind: source.ClusterRoleBinding, Labels: selector}, func(object *rbacv1.ClusterRoleBinding) binding {
		reduced := binding{role: object.RoleRef.Name, Binding: facts.Binding{
			Ref: api.Ref(source.ClusterRoleBinding, "", object.Name), Created: object.CreationTimestamp.Time,
		}}
		for _, subject := range object.Subjects {
			switch {
			case subject.Kind != rbacv1.GroupKind:
			case subject.Name == "system:authenticated":
				reduced.groups = append(reduced.groups, token.EveryToken)
			case strings.HasPrefix(subject.Name, token.EveryToken):
				reduced.groups = append(reduced.groups, subject.Name)
			}
		}
		return reduced
	})
}

// ReadBindings fetches what ReadGrants needs, so that it can run beside the reads of the tokens.
func (t *Reader) ReadBindings() { t.bindings(addedBindings) }

// ReadGrants says whether the tokens that were read may ask for a certificate, and have it approved.
func (t *Reader) ReadGrants() {
	tenant := t.Facts
	tenant.Convention, tenant.TokenGroup = t.convention(), facts.KubeadmGroup
	var others []string
	if tenant.UsesTalos {
		tenant.TokenGroup = t.expectedGroup()
		tokens := tenant.TalosTokens()
		if at := slices.IndexFunc(tokens, func(held facts.Token) bool { return held.Secret.IsPresent() }); at >= 0 {
			secret := tokens[at].Secret.OrZero()
			tenant.TokenGroup, others = secret.Group, secret.Groups
		}
	}
	groups := slices.Concat(others, []string{tenant.TokenGroup})
	tenant.MayRequest, tenant.AutoApproval = t.grantTo(groups, facts.RequestGrant), t.grantTo(groups, facts.ApprovalGrant)
}

func (t *Reader) convention() facts.Convention {
	binds := func(convention facts.Convention) bool {
		return t.isBound(func(b binding) bool { return slices.Contains(b.groups, convention.Group()) })
	}
	if t.Facts.ControlPlaneRef().Kind == "TalosControlPlane" || !binds(facts.ByKubeadm) && binds(facts.ByTalos) {
		return facts.ByTalos
	}
	return facts.ByKubeadm
}

// boundGroups are those that a Secret can name to let its token ask for a certificate.
func (t *Reader) boundGroups() []string {
	return amongBindings(t, func(all []binding) facts.Fact[[]string] {
		var groups []string
		for _, b := range all {
			if b.role == string(facts.RequestGrant) {
				groups = append(groups, b.groups...)
			}
		}
		if groups = facts.Filter(groups, token.IsExtraGroup); len(groups) == 0 {
			return facts.Absent[[]string]()
		}
		return facts.Known(groups)
	}).OrZero()
}

// expectedGroup is the group that a new Secret should name.
func (t *Reader) expectedGroup() string {
	usual, bound := t.convention().Group(), t.boundGroups()
	if len(bound) == 0 || slices.Contains(bound, usual) {
		return usual
	}
	return bound[0]
}

// agreedGroup is the group to judge a Secret by. It is one of the Secret's own, unless the Secret is what is wrong.
func (t *Reader) agreedGroup(own []string) facts.Fact[string] {
	// A token in the usual group is right, whatever has become of the binding.
	if usual := t.convention().Group(); slices.Contains(own, usual) {
		return facts.Known(usual)
	}
	for _, group := range slices.Concat([]string{token.EveryToken}, own) {
		if t.isBound(func(b binding) bool { return b.role == string(facts.RequestGrant) && slices.Contains(b.groups, group) }) {
			return facts.Known(group)
		}
	}
	switch granted := t.grantTo(own, facts.RequestGrant); {
	case granted.IsUnknown():
		return facts.Unknown[string](granted.Reason())
	case granted.IsPresent() && len(own) == 0:
		return facts.Known(token.EveryToken)
	// With no binding for any group, the binding is what is missing.
	case granted.IsPresent() || len(own) > 0 && len(t.boundGroups()) == 0:
		return facts.Known(own[0])
	}
	return facts.Known(t.expectedGroup())
}

// grantTo is absent only when no binding at all gives the permission to a token in these groups.
func (t *Reader) grantTo(groups []string, wanted facts.Grant) facts.Fact[facts.Binding] {
	return amongBindings(t, func(all []binding) facts.Fact[facts.Binding] {
		held := facts.Filter(all, func(b binding) bool {
			return slices.ContainsFunc(b.groups, func(group string) bool {
				return group == token.EveryToken || slices.Contains(groups, group)
			})
		})
		if at := slices.IndexFunc(held, func(b binding) bool { return b.role == string(wanted) }); at >= 0 {
			return facts.Known(held[at].Binding)
		}
		result := facts.Absent[facts.Binding]()
		for _, b := range held {
			switch gives := roleGives(t.API(), b.role, wanted); {
			case gives.OrZero():
				return facts.Known(b.Binding)
			case gives.IsUnknown():
				result = read.Unread[facts.Binding](t.API(), "the role behind "+b.Ref.String(), errors.New(gives.Reason()))
			}
		}
		return result
	})
}

func roleGives(api read.API, name string, wanted facts.Grant) facts.Fact[bool] {
	// Kubernetes and kubeadm define these, and no other of theirs gives the permission.
	if strings.HasPrefix(name, "system:") || strings.HasPrefix(name, "kubeadm:") {
		return facts.Known(false)
	}
	covers := func(list []string, value string) bool {
		return slices.Contains(list, value) || slices.Contains(list, "*")
	}
	return facts.Map(read.Get[rbacv1.ClusterRole](api, api.Ref(source.ClusterRole, "", name)), func(role *rbacv1.ClusterRole) bool {
		return slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool {
			return covers(rule.APIGroups, source.CertificateSigningRequest.Group) &&
				covers(rule.Resources, grantedResources[wanted]) && covers(rule.Verbs, "create")
		})
	})
}

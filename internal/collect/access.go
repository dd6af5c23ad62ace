package collect

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// KubeconfigLookup is where a tenant cluster's admin kubeconfig was looked for, and what was found.
type KubeconfigLookup struct {
	Target source.Target
	Ref    facts.Ref
	// Key is the one whose address works from outside the management cluster.
	Key string
	// keys are those of Target.Kubeconfigs.
	keys []string
	// Err is source.ErrNotFound when the control plane has published none.
	Err error
}

// FindKubeconfig reads the kubeconfigs of a tenant cluster. controlPlane is the Cluster's reference, or zero if unread.
func FindKubeconfig(ctx context.Context, management source.Reader, cluster, controlPlane facts.Ref) KubeconfigLookup {
	read := func(suffix string, keySets ...[]string) KubeconfigLookup {
		lookup := KubeconfigLookup{Ref: secretBeside(cluster, suffix), Target: source.Target{IsTenant: true, Namespace: cluster.Namespace}}
		secret, err := decoded[corev1.Secret](management.Get(ctx, source.Secret, lookup.Ref.Namespace, lookup.Ref.Name))
		if err != nil {
			lookup.Key, lookup.Err = keySets[0][0], err
			return lookup
		}
		for _, keys := range keySets {
			if lookup.Target.Kubeconfigs = kubeconfigsIn(secret, keys...); len(lookup.Target.Kubeconfigs) > 0 {
				lookup.keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return len(secret.Data[key]) == 0 })
				lookup.Key = lookup.keys[0]
				return lookup
			}
		}
		lookup.Key, lookup.Err = keySets[0][0], fmt.Errorf("it has none of the keys %s", strings.Join(slices.Concat(keySets...), ", "))
		return lookup
	}
	if !controlPlane.IsZero() && controlPlane.Kind != source.KamajiControlPlane.Name {
		return read(contractKubeconfigSuffix, []string{"value"})
	}
	lookup := read(adminKubeconfigSuffix, []string{"super-admin.conf", "super-admin.svc"}, []string{"admin.conf", "admin.svc"})
	if lookup.Err != nil && (controlPlane.IsZero() || !errors.Is(lookup.Err, source.ErrNotFound)) {
		if contract := read(contractKubeconfigSuffix, []string{"value"}); contract.Err == nil {
			lookup = contract
		}
	}
	lookup.Target.ControlPlane = cmp.Or(controlPlane.Name, cluster.Name)
	return lookup
}

// keyFor is the key that has this address. From inside the management cluster, only the .svc one may work.
func (l KubeconfigLookup) keyFor(address string) string {
	at := slices.IndexFunc(l.Target.Kubeconfigs, func(k source.Kubeconfig) bool { return bytes.Contains(k.Content, []byte(address)) })
	if at < 0 {
		return l.Key
	}
	return l.keys[at]
}

// ReadCA returns the certificate of a tenant cluster's own CA.
func ReadCA(ctx context.Context, management source.Reader, cluster facts.Ref) ([]byte, error) {
	ref := secretBeside(cluster, "-ca")
	secret, err := decoded[corev1.Secret](management.Get(ctx, source.Secret, ref.Namespace, ref.Name))
	if err != nil {
		return nil, err
	}
	for _, key := range []string{"ca.crt", corev1.TLSCertKey} {
		if len(KeyFingerprints(secret.Data[key])) > 0 {
			return secret.Data[key], nil
		}
	}
	return nil, errors.New("it holds no CA certificate")
}

func (t *tenantReader) readCA(p place) facts.Fact[[]byte] {
	ca, err := shared(t.session, "ca", func() ([]byte, error) { return ReadCA(t.ctx, t.Management, t.seed.ref) })
	if err != nil {
		return unread[[]byte](p, secretBeside(t.seed.ref, "-ca").Full(), err)
	}
	return facts.Known(ca)
}

func (t *tenantReader) connectTenant() place {
	const what = "the tenant's API"
	unreached := place{session: t.session, site: t.facts.Site}
	lookup := FindKubeconfig(t.ctx, t.Management, t.seed.ref, t.facts.Cluster.OrZero().ControlPlaneRef)
	t.facts.KubeconfigRef, t.facts.KubeconfigKey = lookup.Ref, lookup.Key
	switch {
	case lookup.Err == nil:
		t.facts.Kubeconfig = facts.Known(struct{}{})
	// Without the Cluster, nothing says which Secret there should be.
	case !errors.Is(lookup.Err, source.ErrNotFound) || !t.facts.Cluster.IsPresent():
	case getAgain[struct{}](t.management.detail(), t.seed.ref).IsAbsent():
		lookup.Err = errors.New("its Cluster was deleted during this run")
	default:
		t.facts.Kubeconfig = facts.Absent[struct{}]()
	}
	if lookup.Err != nil && !t.Connector.HasOverride() {
		t.facts.Access = unread[facts.Access](t.management, what, fmt.Errorf("%s: %w", lookup.Ref, lookup.Err))
		return unreached
	}
	if t.PinTenantCA {
		ca, read := t.readCA(t.management).Get()
		if !read {
			t.facts.Access = unread[facts.Access](t.management, what, errors.New("without the release's CA, the given kubeconfig may be another cluster's"))
			return unreached
		}
		lookup.Target.PinnedCA = ca
	}
	tenant, access, err := t.connect(t.facts.Site, lookup.Target)
	if err == nil {
		err = t.checkIdentity(tenant)
	}
	if err != nil {
		t.facts.Access = unread[facts.Access](t.management, what, err)
		return unreached
	}
	t.facts.Access, t.facts.KubeconfigKey = facts.Known(access), lookup.keyFor(access.Address)
	return tenant
}

// checkIdentity catches saved objects of another tenant, whose Nodes say which cluster they are in.
func (t *tenantReader) checkIdentity(tenant place) error {
	if !t.Connector.HasOverride() || t.PinTenantCA {
		return nil
	}
	for _, node := range nodesIn(tenant).OrZero() {
		if node.Cluster != "" && node.Cluster != t.seed.ref.Name {
			return fmt.Errorf("the given tenant is another cluster: its Node %s belongs to %s", node.Ref.Name, node.Cluster)
		}
	}
	return nil
}

package provider

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/cert"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ErrNoKubeconfigKey is for a Secret that was read, and holds no kubeconfig.
var ErrNoKubeconfigKey = errors.New("it has none of the keys")

// KubeconfigLookup is where a tenant cluster's admin kubeconfig was looked for, and what was found.
type KubeconfigLookup struct {
	Target source.Target
	Ref    facts.Ref
	// Key is the one whose address works from outside the management cluster.
	Key string
	// isFallback marks Cluster API's copy, used while the admin kubeconfig is unread. Its expiry may differ.
	isFallback bool
	// Err is source.ErrNotFound when the control plane has published none.
	Err error
}

// FindKubeconfig reads the kubeconfigs of a tenant cluster, whose Cluster may be unread.
func FindKubeconfig(ctx context.Context, management source.Reader, tenant *facts.Tenant) KubeconfigLookup {
	if plane := tenant.ControlPlaneRef(); plane.IsZero() || isKamaji(plane) {
		return findKamajiKubeconfig(ctx, management, tenant.ClusterRef, plane)
	}
	return findContractKubeconfig(ctx, management, tenant.ClusterRef)
}

const contractKubeconfigSuffix = "-kubeconfig"

func findContractKubeconfig(ctx context.Context, management source.Reader, cluster facts.Ref) KubeconfigLookup {
	return lookUpKubeconfig(ctx, management, capi.SecretBeside(cluster, contractKubeconfigSuffix), []string{"value"})
}

// IsKubeconfigOf reports whether this is the name of a Secret in which a provider publishes the cluster's kubeconfig.
func IsKubeconfigOf(secret string, cluster, controlPlane facts.Ref) bool {
	return secret == kamajiName(cluster, controlPlane)+kamajiKubeconfigSuffix ||
		secret == cluster.Name+contractKubeconfigSuffix
}

// lookUpKubeconfig takes the first set of keys of which the Secret has any.
func lookUpKubeconfig(ctx context.Context, management source.Reader, ref facts.Ref, keySets ...[]string) KubeconfigLookup {
	lookup := KubeconfigLookup{Ref: ref, Target: source.Target{IsTenant: true, Namespace: ref.Namespace}}
	secret, err := read.Fetch[corev1.Secret](ctx, management, ref)
	if err != nil {
		lookup.Key, lookup.Err = keySets[0][0], err
		return lookup
	}
	for _, keys := range keySets {
		if lookup.Target.Kubeconfigs = read.KubeconfigsIn(secret, keys...); len(lookup.Target.Kubeconfigs) > 0 {
			lookup.Key = keys[slices.IndexFunc(keys, func(key string) bool { return len(secret.Data[key]) > 0 })]
			return lookup
		}
	}
	lookup.Key = keySets[0][0]
	lookup.Err = fmt.Errorf("%w %s", ErrNoKubeconfigKey, strings.Join(slices.Concat(keySets...), ", "))
	return lookup
}

// Credential says when the kubeconfig's client certificate ends. With several, it is the one that lasts longest.
func (l KubeconfigLookup) Credential() facts.Credential {
	credential := facts.Credential{Secret: l.Ref, Key: l.Key}
	if l.isFallback {
		return credential
	}
	for _, kubeconfig := range l.Target.Kubeconfigs {
		config, err := clientcmd.Load(kubeconfig.Content)
		if err != nil {
			continue
		}
		for _, user := range config.AuthInfos {
			if certificates, err := cert.ParseCertsPEM(user.ClientCertificateData); err == nil {
				credential.Expires = facts.Latest(credential.Expires, certificates[0].NotAfter)
			}
		}
	}
	return credential
}

// ReadClusterAPICredential reads the kubeconfig through which Cluster API itself reaches the tenant.
func (t *Reader) ReadClusterAPICredential() facts.Fact[facts.Credential] {
	lookup := findContractKubeconfig(t.Context, t.Source, t.Facts.ClusterRef)
	return read.FactOf(t.Management, lookup.Ref.Full(), lookup.Credential(), lookup.Err)
}

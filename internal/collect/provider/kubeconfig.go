package provider

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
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
	if controlPlane.IsZero() {
		return kamaji{}.findKubeconfig(ctx, management, cluster, controlPlane)
	}
	return controlPlaneOf(controlPlane).findKubeconfig(ctx, management, cluster, controlPlane)
}

// IsKubeconfigOf reports whether this is the name of a Secret in which a provider publishes the cluster's kubeconfig.
func IsKubeconfigOf(secret string, cluster facts.Ref) bool {
	return secret == cluster.Name+kamajiKubeconfigSuffix || secret == cluster.Name+contractKubeconfigSuffix
}

// lookUpKubeconfig takes the first set of keys of which the Secret has any.
func lookUpKubeconfig(ctx context.Context, management source.Reader, ref facts.Ref, keySets ...[]string) KubeconfigLookup {
	lookup := KubeconfigLookup{Ref: ref, Target: source.Target{IsTenant: true, Namespace: ref.Namespace}}
	secret, err := read.Decoded[corev1.Secret](management.Get(ctx, source.Secret, lookup.Ref.Namespace, lookup.Ref.Name))
	if err != nil {
		lookup.Key, lookup.Err = keySets[0][0], err
		return lookup
	}
	for _, keys := range keySets {
		if lookup.Target.Kubeconfigs = read.KubeconfigsIn(secret, keys...); len(lookup.Target.Kubeconfigs) > 0 {
			lookup.keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return len(secret.Data[key]) == 0 })
			lookup.Key = lookup.keys[0]
			return lookup
		}
	}
	lookup.Key, lookup.Err = keySets[0][0], fmt.Errorf("it has none of the keys %s", strings.Join(slices.Concat(keySets...), ", "))
	return lookup
}

// KeyFor is the key that has this address. From inside the management cluster, only the .svc one may work.
func (l KubeconfigLookup) KeyFor(address string) string {
	at := slices.IndexFunc(l.Target.Kubeconfigs, func(k source.Kubeconfig) bool { return bytes.Contains(k.Content, []byte(address)) })
	if at < 0 {
		return l.Key
	}
	return l.keys[at]
}

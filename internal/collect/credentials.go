package collect

import (
	"context"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/collect/provider"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

// A repair reads these afresh, in the same way as a diagnosis.

// KubeconfigLookup is where a tenant cluster's admin kubeconfig was looked for, and what was found.
type KubeconfigLookup = provider.KubeconfigLookup

// FindKubeconfig reads the kubeconfigs of a tenant cluster. controlPlane is the Cluster's reference, or zero if unread.
func FindKubeconfig(ctx context.Context, management source.Reader, cluster, controlPlane facts.Ref) KubeconfigLookup {
	return provider.FindKubeconfig(ctx, management, cluster, controlPlane)
}

// ReadCA returns the certificate of a tenant cluster's own CA.
func ReadCA(ctx context.Context, management source.Reader, cluster facts.Ref) ([]byte, error) {
	return capi.ReadCA(ctx, management, cluster)
}

// ReadReleaseToken returns a release's token only if all three of its keys agree.
func ReadReleaseToken(ctx context.Context, management source.Reader, from facts.Ref) (token.Token, error) {
	return cozystack.ReadReleaseToken(ctx, management, from)
}

// KeyFingerprints identifies certificates by their public keys, as kubeadm's caCertHashes do.
func KeyFingerprints(certificatesPEM []byte) []string { return capi.KeyFingerprints(certificatesPEM) }

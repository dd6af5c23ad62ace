package collect

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// The Secrets in which Kamaji and Cluster API publish a cluster's kubeconfig.
const (
	adminKubeconfigSuffix    = "-admin-kubeconfig"
	contractKubeconfigSuffix = "-kubeconfig"
)

// placeOf returns the cluster that holds a release's record and objects.
func (s *session) placeOf(r *release) place {
	switch {
	case r.Kubeconfig == nil:
		return s.management
	case r.IntoTenant:
		return s.tenant.place()
	}
	site := facts.Site{Role: facts.InRemote, ID: "remote " + r.Kubeconfig.Ref.Path()}
	target, err := s.remoteTarget(r)
	if err == nil {
		var remote place
		if remote, _, err = s.connect(site, target); err == nil {
			return remote
		}
	}
	s.management.note(r.describe("the remote cluster"), err)
	return place{session: s, site: site}
}

func (s *session) remoteTarget(r *release) (source.Target, error) {
	ref := r.Kubeconfig.Ref
	if ref.IsZero() {
		return source.Target{}, errors.New("spec.kubeConfig uses a workload identity that only Flux holds")
	}
	secret, err := decoded[corev1.Secret](s.management.fetchOnce(source.Secret, ref))
	if err != nil {
		return source.Target{}, fmt.Errorf("%s: %w", ref, err)
	}
	kubeconfig, err := fluxKubeconfig(secret, r.Kubeconfig.Key)
	if err != nil {
		return source.Target{}, fmt.Errorf("%s: %w", ref, err)
	}
	// Suggested commands must fetch the key that Flux falls back to.
	if r.Kubeconfig.Key == "" && len(secret.Data["value"]) == 0 {
		r.Kubeconfig.Key = "value.yaml"
	}
	target := source.Target{Kubeconfigs: []source.Kubeconfig{kubeconfig}, Namespace: ref.Namespace}
	if controlPlane, isKamaji := strings.CutSuffix(ref.Name, adminKubeconfigSuffix); isKamaji {
		target.ControlPlane = controlPlane
	}
	return target, nil
}

// connect opens a cluster, and starts the one deadline that all its reads share.
func (s *session) connect(site facts.Site, target source.Target) (p place, access facts.Access, err error) {
	ctx, cancel := context.WithTimeoutCause(s.ctx, s.Timeout, source.TimeoutError(s.Timeout))
	s.onClose(cancel)
	p = place{session: s, ctx: ctx, site: site}
	var connection source.Connection
	p.patiently(func() { connection, err = s.Connector.Connect(ctx, target) })
	if err != nil {
		return p, access, err
	}
	s.onClose(connection.Close)
	p.reader = connection
	access.Route, access.Address = connection.Route()
	return p, access, nil
}

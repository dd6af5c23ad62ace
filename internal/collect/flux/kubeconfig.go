package flux

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func (s *Reader) readKubeconfigInput(r *Release) {
	input := r.Kubeconfig
	if input == nil || input.Ref.IsZero() || r.Ready.Reason != facts.ReasonRESTClientError {
		return
	}
	input.State = facts.Map(read.Get[corev1.Secret](s.Management, input.Ref), func(secret *corev1.Secret) facts.InputState {
		if _, err := fluxKubeconfig(secret, input.Key); err != nil {
			return facts.InputState{Problem: err.Error()}
		}
		return facts.InputState{Since: secret.CreationTimestamp.Time}
	})
	input.Restored = input.State.IsPresent() && saysNotFound(r.Ready.Message, input.Ref.Name)
}

// fluxKubeconfig picks the key that helm-controller would.
func fluxKubeconfig(secret *corev1.Secret, key string) (source.Kubeconfig, error) {
	keys := []string{key}
	if key == "" {
		keys = []string{"value", "value.yaml"}
	}
	if found := read.KubeconfigsIn(secret, keys...); len(found) > 0 {
		return found[0], nil
	}
	return source.Kubeconfig{}, fmt.Errorf("it has no key %s", keys[0])
}

// RemoteTarget says how to reach the cluster in a release's spec.kubeConfig.
func (s *Reader) RemoteTarget(r *Release) (source.Target, error) {
	ref := r.Kubeconfig.Ref
	if ref.IsZero() {
		return source.Target{}, errors.New("spec.kubeConfig uses a workload identity that only Flux holds")
	}
	secret, err := read.Decoded[corev1.Secret](s.Management.GetRaw(source.Secret, ref))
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
	return source.Target{Kubeconfigs: []source.Kubeconfig{kubeconfig}, Namespace: ref.Namespace}, nil
}

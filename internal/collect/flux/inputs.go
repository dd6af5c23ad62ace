package flux

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// ReadInputs reads what a release needs before Helm can run, as far as its status gives cause.
func (s *Reader) ReadInputs(r *Release) {
	if r.Deleting() {
		return
	}
	if r.Failure != nil || r.Ready.Reason == facts.ReasonValuesError {
		s.hideValues(r, r.Values)
	}
	read.Together(
		func() { s.confirmDependencies(r) },
		func() { s.readSource(r) },
		func() { s.readValues(r) },
		func() { s.readKubeconfigInput(r) },
	)
}

// confirmDependencies asks for each dependency that the index lacks, since a list can be partial or stale.
func (s *Reader) confirmDependencies(r *Release) {
	for i := range r.DependsOn {
		dependency := &r.DependsOn[i]
		if dependency.Release.IsPresent() {
			continue
		}
		_, err := s.Management.GetRaw(source.HelmRelease, dependency.Ref)
		if err == nil {
			err = cmp.Or(s.Releases.Of(dependency.Ref.Namespace).Err, errors.New("it was created during this run"))
		}
		dependency.Release = read.FactOf[*facts.Release](s.Management, dependency.Ref.Full(), nil, err)
		if dependency.Release.IsUnknown() && saysNotFound(r.Ready.Message, dependency.Ref.Name) {
			dependency.Release = facts.Absent[*facts.Release]()
		}
	}
}

// readValues also runs for errors that can echo a value, so that the scrubber knows it.
func (s *Reader) readValues(r *Release) {
	blamed := r.Ready.Reason == facts.ReasonValuesError
	if !blamed && (r.Failure == nil || r.WaitFailed()) {
		return
	}
	for _, reference := range r.unsettled.valuesFrom {
		input := facts.Input{Ref: inputRef(r, reference), Key: reference.GetValuesKey()}
		input.Blamed = blamed && mentionsInput(r.Ready.Message, input.Ref)
		input.State = facts.Map(s.keysOf(input.Ref), func(holder keyed) facts.InputState {
			content, found := holder.keys[input.Key]
			if !found {
				return facts.InputState{Problem: "it has no key " + input.Key}
			}
			s.hideInput(r, reference, content)
			return facts.InputState{Since: holder.created}
		})
		input.Restored = input.State.IsPresent() && saysNotFound(r.Ready.Message, input.Ref.Name)
		if blamed && (!reference.Optional || input.Blamed && !input.State.IsAbsent()) {
			r.ValuesFrom = append(r.ValuesFrom, input)
		}
	}
}

// keyed is a Secret or a ConfigMap.
type keyed struct {
	created time.Time
	keys    map[string][]byte
}

func (s *Reader) keysOf(ref facts.Ref) facts.Fact[keyed] {
	if ref.Kind == source.Secret.Name {
		return facts.Map(read.Get[corev1.Secret](s.Management, ref), func(secret *corev1.Secret) keyed {
			return keyed{secret.CreationTimestamp.Time, secret.Data}
		})
	}
	return facts.Map(read.Get[corev1.ConfigMap](s.Management, ref), func(configMap *corev1.ConfigMap) keyed {
		holder := keyed{configMap.CreationTimestamp.Time, map[string][]byte{}}
		for key, value := range configMap.Data {
			holder.keys[key] = []byte(value)
		}
		return holder
	})
}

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
	if found := read.KubeconfigsIn(secret, cmp.Or(key, "value"), cmp.Or(key, "value.yaml")); len(found) > 0 {
		return found[0], nil
	}
	return source.Kubeconfig{}, fmt.Errorf("it has no key %s", cmp.Or(key, "value"))
}

// RemoteTarget says how to reach the cluster in a release's spec.kubeConfig.
func (s *Reader) RemoteTarget(r *Release) (source.Target, error) {
	ref := r.Kubeconfig.Ref
	if ref.IsZero() {
		return source.Target{}, errors.New("spec.kubeConfig uses a workload identity that only Flux holds")
	}
	secret, err := read.Decoded[corev1.Secret](s.Management.GetRaw(source.Secret, ref))
	var kubeconfig source.Kubeconfig
	if err == nil {
		kubeconfig, err = fluxKubeconfig(secret, r.Kubeconfig.Key)
	}
	if err != nil {
		return source.Target{}, fmt.Errorf("%s: %w", ref, err)
	}
	// Suggested commands must fetch the key that Flux falls back to.
	if r.Kubeconfig.Key == "" && len(secret.Data["value"]) == 0 {
		r.Kubeconfig.Key = "value.yaml"
	}
	return source.Target{Kubeconfigs: []source.Kubeconfig{kubeconfig}, Namespace: ref.Namespace}, nil
}

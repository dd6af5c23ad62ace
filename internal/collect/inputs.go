package collect

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/fluxcd/pkg/apis/meta"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
)

// readInputs reads what a release needs before Helm can run, as far as its status gives cause.
func (s *session) readInputs(r *release) {
	if r.Deleting() {
		return
	}
	if r.Failure != nil || r.Ready.Reason == facts.ReasonValuesError {
		s.hideValues(r, r.trouble.values)
	}
	together(
		func() { s.confirmDependencies(r) },
		func() { s.readSource(r) },
		func() { s.readValues(r) },
		func() { s.readKubeconfigInput(r) },
	)
}

// confirmDependencies asks for each dependency that the index lacks, since a list can be partial or stale.
func (s *session) confirmDependencies(r *release) {
	for i := range r.DependsOn {
		dependency := &r.DependsOn[i]
		if dependency.Release.IsPresent() {
			continue
		}
		_, err := s.management.fetchOnce(source.HelmRelease, dependency.Ref)
		if err == nil {
			err = cmp.Or(s.index.releases.of(dependency.Ref.Namespace).err, errors.New("it was created during this run"))
		}
		dependency.Release = factOf[*facts.Release](s.management, dependency.Ref.Full(), nil, err)
		if dependency.Release.IsUnknown() && saysNotFound(r.Ready.Message, dependency.Ref.Name) {
			dependency.Release = facts.Absent[*facts.Release]()
		}
	}
}

type fluxSource struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Suspend bool `json:"suspend"`
	} `json:"spec"`
	Status struct {
		Artifact   *struct{}          `json:"artifact"`
		Conditions []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

func (s *session) readSource(r *release) {
	r.Source.Blamed = r.Ready.Reason == facts.ReasonArtifactFailed || r.Ready.Reason == facts.ReasonSourceNotReady
	if !r.Source.Blamed || r.Source.Ref.IsZero() {
		return
	}
	r.Source.State = facts.Map(get[fluxSource](s.management, r.Source.Ref), func(source *fluxSource) facts.InputState {
		ready := conditionOf(source.Status.Conditions, meta.ReadyCondition)
		state := facts.InputState{Since: facts.Latest(ready.Since, source.Metadata.CreationTimestamp.Time)}
		switch {
		case ready.IsUnmet():
			state.Problem = cmp.Or(ready.Text(), "it is not Ready")
		case source.Status.Artifact == nil && source.Spec.Suspend:
			state.Problem = "it is suspended and has no artifact"
		case source.Status.Artifact == nil && !ready.IsTrue():
			state.Problem = "it has no artifact yet"
		}
		return state
	})
}

// readValues also runs for errors that can echo a value, so that the scrubber knows it.
func (s *session) readValues(r *release) {
	blamed := r.Ready.Reason == facts.ReasonValuesError
	if !blamed && (r.Failure == nil || r.Failure.Is(facts.FailedWaiting)) {
		return
	}
	for _, reference := range r.trouble.valuesFrom {
		input := facts.Input{
			Ref: refIn(facts.Management, source.KindOf("", "", reference.Kind), r.Ref.Namespace, reference.Name),
			Key: reference.GetValuesKey(),
		}
		input.Blamed = blamed && mentionsInput(r.Ready.Message, input.Ref)
		input.State = facts.Map(s.keysOf(input.Ref), func(keys map[string][]byte) facts.InputState {
			content, found := keys[input.Key]
			if !found {
				return facts.InputState{Problem: "it has no key " + input.Key}
			}
			if reference.TargetPath != "" {
				s.Scrubber.Add(string(content))
			} else {
				s.hideValues(r, content)
			}
			return facts.InputState{}
		})
		input.Restored = input.State.IsPresent() && saysNotFound(r.Ready.Message, input.Ref.Name)
		if blamed && (!reference.Optional || input.Blamed && !input.State.IsAbsent()) {
			r.ValuesFrom = append(r.ValuesFrom, input)
		}
	}
}

// hideValues keeps a release's values out of the report. A template's error can quote any of them.
func (s *session) hideValues(r *release, values []byte) {
	s.Scrubber.AddValues(values)
	if r.Failure.Is(facts.FailedRendering) {
		var every scrub.Scrubber
		every.AddEveryValue(values, r.Ref.Path()+" "+strings.Join(templatePath.FindAllString(r.Failure.Message, -1), " "))
		r.Failure.Message = every.Text(r.Failure.Message)
	}
}

func (s *session) keysOf(ref facts.Ref) facts.Fact[map[string][]byte] {
	if ref.Kind == source.Secret.Name {
		return facts.Map(get[corev1.Secret](s.management.detail(), ref), func(secret *corev1.Secret) map[string][]byte { return secret.Data })
	}
	return facts.Map(get[corev1.ConfigMap](s.management.detail(), ref), func(configMap *corev1.ConfigMap) map[string][]byte {
		keys := map[string][]byte{}
		for key, value := range configMap.Data {
			keys[key] = []byte(value)
		}
		return keys
	})
}

func (s *session) readKubeconfigInput(r *release) {
	input := r.Kubeconfig
	if input == nil || input.Ref.IsZero() || r.Ready.Reason != facts.ReasonRESTClientError {
		return
	}
	input.State = facts.Map(get[corev1.Secret](s.management, input.Ref), func(secret *corev1.Secret) facts.InputState {
		if _, err := fluxKubeconfig(secret, input.Key); err != nil {
			return facts.InputState{Problem: err.Error()}
		}
		return facts.InputState{}
	})
	if input.State.IsUnknown() && saysNotFound(r.Ready.Message, input.Ref.Name) {
		input.State = facts.Absent[facts.InputState]()
	}
}

// fluxKubeconfig picks the key that helm-controller would.
func fluxKubeconfig(secret *corev1.Secret, key string) (source.Kubeconfig, error) {
	keys := []string{key}
	if key == "" {
		keys = []string{"value", "value.yaml"}
	}
	if found := kubeconfigsIn(secret, keys...); len(found) > 0 {
		return found[0], nil
	}
	return source.Kubeconfig{}, fmt.Errorf("it has no key %s", keys[0])
}

func kubeconfigsIn(secret *corev1.Secret, keys ...string) []source.Kubeconfig {
	var found []source.Kubeconfig
	for _, key := range keys {
		if content := secret.Data[key]; len(content) > 0 {
			found = append(found, source.Kubeconfig{Origin: fmt.Sprintf("key %s of Secret %s", key, secret.Name), Content: content})
		}
	}
	return found
}

package flux

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// readValues also runs for errors that can echo a value, so that the scrubber knows it.
func (s *Reader) readValues(r *Release) {
	blamed := r.Ready.Reason == facts.ReasonValuesError
	if !blamed && (r.Failure == nil || r.Failure.Is(facts.FailedWaiting)) {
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
		return facts.Map(read.Get[corev1.Secret](s.Management, ref), func(secret *corev1.Secret) keyed { return keyed{secret.CreationTimestamp.Time, secret.Data} })
	}
	return facts.Map(read.Get[corev1.ConfigMap](s.Management, ref), func(configMap *corev1.ConfigMap) keyed {
		holder := keyed{configMap.CreationTimestamp.Time, map[string][]byte{}}
		for key, value := range configMap.Data {
			holder.keys[key] = []byte(value)
		}
		return holder
	})
}

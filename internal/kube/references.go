package kube

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// reference is a Secret or ConfigMap that a Pod uses.
type reference struct {
	facts.Ref
	optional bool
}

func (c *context) referencesOf(spec *corev1.PodSpec) (all []reference) {
	use := func(kind source.Kind, name string, optional *bool) {
		if used := (reference{c.beside(kind, name), ptr.Deref(optional, false)}); !slices.Contains(all, used) {
			all = append(all, used)
		}
	}
	for _, volume := range spec.Volumes {
		switch {
		case volume.Secret != nil:
			use(source.Secret, volume.Secret.SecretName, volume.Secret.Optional)
		case volume.ConfigMap != nil:
			use(source.ConfigMap, volume.ConfigMap.Name, volume.ConfigMap.Optional)
		// Every Pod has the service account's projection, whose ConfigMap is never the chart's doing.
		case volume.Projected != nil && !strings.HasPrefix(volume.Name, "kube-api-access-"):
			for _, projection := range volume.Projected.Sources {
				if projection.Secret != nil {
					use(source.Secret, projection.Secret.Name, projection.Secret.Optional)
				} else if projection.ConfigMap != nil {
					use(source.ConfigMap, projection.ConfigMap.Name, projection.ConfigMap.Optional)
				}
			}
		}
	}
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, from := range container.EnvFrom {
			if from.SecretRef != nil {
				use(source.Secret, from.SecretRef.Name, from.SecretRef.Optional)
			} else if from.ConfigMapRef != nil {
				use(source.ConfigMap, from.ConfigMapRef.Name, from.ConfigMapRef.Optional)
			}
		}
		for _, variable := range container.Env {
			switch from := variable.ValueFrom; {
			case from == nil:
			case from.SecretKeyRef != nil:
				use(source.Secret, from.SecretKeyRef.Name, from.SecretKeyRef.Optional)
			case from.ConfigMapKeyRef != nil:
				use(source.ConfigMap, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional)
			}
		}
	}
	return all
}

// followReferences adds the missing objects that a Pod cannot start without. For an unread one, the message decides.
func followReferences(p *problem, pod *corev1.Pod, message string) {
	for _, used := range p.referencesOf(&pod.Spec) {
		if !used.optional && p.isMissing(used.Ref, saysNotFound(message, used.Ref)) {
			p.AddCause(p.missing(used.Ref).done())
		}
	}
}

func (c *context) missingPullSecrets(pod *corev1.Pod) (missing []facts.Ref) {
	for _, secret := range pod.Spec.ImagePullSecrets {
		ref := c.beside(source.Secret, secret.Name)
		saysSo := func(event facts.Event) bool { return kubeletMissesPullSecret(event, secret.Name) }
		if secret.Name != "" && c.isMissing(ref, slices.ContainsFunc(c.podEvents(pod), saysSo)) {
			missing = append(missing, ref)
		}
	}
	return missing
}

func (c *context) isMissing(ref facts.Ref, ifUnread bool) bool {
	state := read.Exists(c.api, ref)
	return state.IsAbsent() || state.IsUnknown() && ifUnread
}

package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// needsOf returns the Secrets and ConfigMaps without which such a Pod cannot start.
func needsOf(api read.API, namespace string, spec *corev1.PodSpec) []facts.Ref {
	if spec == nil {
		return nil
	}
	var needs []facts.Ref
	need := func(kind source.Kind, name string, optional *bool) {
		if ref := api.Ref(kind, namespace, name); (optional == nil || !*optional) && !slices.Contains(needs, ref) {
			needs = append(needs, ref)
		}
	}
	for _, volume := range spec.Volumes {
		switch {
		case volume.Secret != nil:
			need(source.Secret, volume.Secret.SecretName, volume.Secret.Optional)
		case volume.ConfigMap != nil:
			need(source.ConfigMap, volume.ConfigMap.Name, volume.ConfigMap.Optional)
		// Every Pod has the service account's projection, whose ConfigMap is never the chart's doing.
		case volume.Projected != nil && !strings.HasPrefix(volume.Name, "kube-api-access-"):
			for _, projection := range volume.Projected.Sources {
				if projection.Secret != nil {
					need(source.Secret, projection.Secret.Name, projection.Secret.Optional)
				} else if projection.ConfigMap != nil {
					need(source.ConfigMap, projection.ConfigMap.Name, projection.ConfigMap.Optional)
				}
			}
		}
	}
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, from := range container.EnvFrom {
			if from.SecretRef != nil {
				need(source.Secret, from.SecretRef.Name, from.SecretRef.Optional)
			} else if from.ConfigMapRef != nil {
				need(source.ConfigMap, from.ConfigMapRef.Name, from.ConfigMapRef.Optional)
			}
		}
		for _, variable := range container.Env {
			switch from := variable.ValueFrom; {
			case from == nil:
			case from.SecretKeyRef != nil:
				need(source.Secret, from.SecretKeyRef.Name, from.SecretKeyRef.Optional)
			case from.ConfigMapKeyRef != nil:
				need(source.ConfigMap, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional)
			}
		}
	}
	return needs
}

// lacks returns what a Pod that is waiting to start needs, and was shown not to exist.
func lacks(api read.API, waiting *Pod, complaint string) (lacked []facts.Ref) {
	for _, needed := range needsOf(api, waiting.Ref.Namespace, waiting.spec) {
		if state := read.Exists(api, needed); state.IsAbsent() || state.IsUnknown() && kubeletMisses(complaint, needed) {
			lacked = append(lacked, needed)
		}
	}
	return lacked
}

func lackedPullSecrets(api read.API, waiting *Pod) (lacked []facts.Ref) {
	if waiting.spec == nil {
		return nil
	}
	for _, secret := range waiting.spec.ImagePullSecrets {
		if secret.Name == "" {
			continue
		}
		ref := api.Ref(source.Secret, waiting.Ref.Namespace, secret.Name)
		told := func(event facts.Event) bool { return kubeletMissesPullSecret(event, secret.Name) }
		if state := read.Exists(api, ref); state.IsAbsent() || state.IsUnknown() && slices.ContainsFunc(eventsOf(api, waiting.Pod), told) {
			lacked = append(lacked, ref)
		}
	}
	return lacked
}

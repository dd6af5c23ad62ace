package scenario

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// When a Hook runs, as the helm.sh/hook annotation spells it.
const (
	PreHook    = "pre-install,pre-upgrade"
	PostHook   = "post-install,post-upgrade"
	DeleteHook = "pre-delete"
	TestHook   = "test"
)

// Hook is a Helm hook. It appears in the record, and live only if it is a Job that is not gone.
type Hook struct {
	Kind, Name string
	Events     string
	// Job is set when Kind is Job.
	Job *Job
}

// AddHook adds a hook whose kind is Job, Pod, Secret or ConfigMap.
func (r *Release) AddHook(events, hookKind, name string) *Hook {
	hook := &Hook{Kind: hookKind, Name: name, Events: events}
	if hookKind == kindJob.name {
		hook.Job = newJob(name)
	}
	r.Hooks = append(r.Hooks, hook)
	return hook
}

func failingTest() Template {
	template := newTemplate("check", "toolbox:1.0", corev1.RestartPolicyNever)
	template.Fault = PodFault{Step: PodExited, Reason: "Error"}
	return template
}

func (h *Hook) deletePolicies() []string {
	if h.Job == nil {
		return []string{"before-hook-creation"}
	}
	return []string{"before-hook-creation", "hook-succeeded"}
}

func (h *Hook) annotations() map[string]string {
	return map[string]string{
		"helm.sh/hook":               h.Events,
		"helm.sh/hook-weight":        "10",
		"helm.sh/hook-delete-policy": strings.Join(h.deletePolicies(), ","),
	}
}

func (h *Hook) manifest(owner *Release) *unstructured.Unstructured {
	meta := metav1.ObjectMeta{Namespace: owner.targetNamespace(), Name: h.Name, Labels: owner.ownerLabels()}
	var object *unstructured.Unstructured
	switch h.Kind {
	case kindJob.name:
		object = encode(kindJob, h.Job.written(owner))
	case kindPod.name:
		object = encode(kindPod, &corev1.Pod{ObjectMeta: meta, Spec: failingTest().Pod})
	case kindSecret.name:
		object = encode(kindSecret, newSecret(meta, corev1.SecretTypeOpaque, map[string]string{"password": owner.world.Password()}))
	default:
		object = encode(kind{"v1", h.Kind}, &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"mode": "primary"}})
	}
	written := asManifest(object, owner)
	written.SetAnnotations(h.annotations())
	return written
}

// phase is the hook's last_run.phase in a revision: empty if it never ran there.
func (h *Hook) phase(owner *Release, revision Revision) string {
	switch {
	case owner.Spec.Install.DisableHooks || revision.Action == actionRollback:
		return ""
	case revision.Hook == h.Name:
		if strings.HasPrefix(revision.Status, "pending-") || revision.Status == statusUninstalling && revision.Error == "" {
			return "Running"
		}
		return "Failed"
	case h.Events == PreHook,
		h.Events == PostHook && revision.Status != statusFailed && !strings.HasPrefix(revision.Status, "pending-"):
		return "Succeeded"
	default:
		return ""
	}
}

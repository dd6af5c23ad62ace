package scenario

import corev1 "k8s.io/api/core/v1"

// RemoteLogin is the Secret through which a release reaches a remote cluster. Its kubeconfig, under the key value, is empty.
const RemoteLogin = "depot-login"

func (w *World) deployRemotely(r *Release) {
	r.Spec.KubeConfig = kubeconfigSecret(RemoteLogin, "")
	w.Add(ManagementServer, "v1", "Secret", newSecret(w.meta(RemoteLogin, settled, nil), corev1.SecretTypeOpaque, map[string]string{"value": "apiVersion: v1\nkind: Config\n"}))
}

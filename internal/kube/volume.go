package kube

import (
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
)

// checkVolume finds a PersistentVolume that no claim can bind.
func checkVolume(c *context, volume *corev1.PersistentVolume) *problem {
	phase := volume.Status.Phase
	if phase != corev1.VolumeReleased && phase != corev1.VolumeFailed {
		return nil
	}
	p := c.problem("Volume"+string(phase), facts.CannotRun)
	p.Say("%s is %s: its earlier claim is gone, and it binds to no other.", c.ref, phase)
	p.QuoteField("status.phase", string(phase))
	p.Step("See whose data it holds. To use it again, remove its spec.claimRef.", c.ref.Describe()...)
	return p
}

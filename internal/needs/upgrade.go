package needs

import (
	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// UpgradeSafe is that the step from kubeadm to Talos workers cannot deadlock the release.
var UpgradeSafe = Key[*facts.Release]{Aspect: "UpgradeSafe"}

func (c *cluster) upgradeSafe() *cause.Need {
	r := c.b.Release
	// Only Cozystack's own chart takes that step.
	if r == nil || !r.IsApp || c.Tenant != c.b.Tenant {
		return nil
	}
	if !r.Upgrade.Waits || c.UsesTalos || !c.Uses(facts.BootstrapKubeadm) {
		return nil
	}
	return unmet(c.b, UpgradeSafe, r.Ref, r, undated, field("spec.upgrade.disableWait", "not set").As("WaitEnabled"))
}

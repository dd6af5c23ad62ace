package cli

import (
	"strings"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

func (a *app) openSaved() (*target, error) {
	management, err := saved.Load(saved.Management, a.from, a.In)
	if err != nil {
		return nil, err
	}
	now, skipped := management.Latest(), management.Skipped()
	var tenant source.Reader
	if len(a.tenantFrom) > 0 {
		store, err := saved.Load(saved.Tenant, a.tenantFrom, a.In)
		if err != nil {
			return nil, err
		}
		tenant, now, skipped = store, facts.Latest(now, store.Latest()), append(skipped, store.Skipped()...)
	}
	if len(skipped) > 0 {
		a.say("note: skipped, as they hold no Kubernetes objects: %s", strings.Join(skipped, ", "))
	}
	if !a.capturedAt.IsZero() {
		now = a.capturedAt
	}
	t := &target{Inspector: inspect.Saved(management, tenant, now), namespace: a.cluster.overrides.Context.Namespace}
	t.Shell.ClusterFlags = a.cluster.repeat("")
	return t, nil
}

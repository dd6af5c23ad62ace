package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"cozy-diagnose/internal/report"
)

// checkPlugin fails unless the report has exactly these tenants, each with the right answer. A wrong answer can be fast.
func (u *user) checkPlugin(ctx context.Context, plugin command, tenants, silent []tenant) error {
	output, err := u.output(ctx, plugin.with("-o", "json"))
	if err != nil {
		return err
	}
	var got report.Report
	if err := json.Unmarshal(output, &got); err != nil {
		return fmt.Errorf("the plugin's report: %w", err)
	}
	if got.Incomplete || len(got.Unread) > 0 || len(got.Releases) != len(tenants) {
		return fmt.Errorf("the plugin reported %d entries for %d tenants; incomplete: %t, unread: %v", len(got.Releases), len(tenants), got.Incomplete, got.Unread)
	}
	for _, t := range tenants {
		at := slices.IndexFunc(got.Releases, func(r report.Release) bool { return r.Namespace == t.namespace() && r.Name == t.release() })
		if at < 0 {
			return fmt.Errorf("the plugin's report lacks %s", t.release())
		}
		if entry := &got.Releases[at]; !isRight(entry, t, slices.Contains(silent, t)) {
			return fmt.Errorf("the plugin is wrong about %s: %s, %s; unread: %v", entry.Path(), entry.Verdict, entry.Summary, entry.Unread)
		}
	}
	return nil
}

func isRight(entry *report.Release, t tenant, silent bool) bool {
	switch {
	case silent:
		// The management cluster alone may show that a deadlocked tenant is in trouble.
		return len(entry.Unread) > 0 && (entry.Verdict == report.Unknown || t.deadlocked() && entry.Verdict == report.Blocked)
	case len(entry.Unread) > 0 || entry.Tenant == nil || len(entry.Tenant.Members) != addons:
		return false
	case t.deadlocked():
		return entry.Verdict == report.Blocked && entry.Has("BootstrapTokenMissing") && entry.Has("HookBehindWait")
	}
	return entry.Verdict == report.Healthy
}

// checkFloor also proves that each healthy tenant sees only its own Nodes, since the floor counts them.
func (u *user) checkFloor(ctx context.Context, floor command, tenants []tenant) error {
	output, err := u.output(ctx, floor)
	if err != nil {
		return err
	}
	healthy := len(slices.DeleteFunc(slices.Clone(tenants), tenant.deadlocked))
	if want := fmt.Sprintf("%d deadlocked, %d healthy\n", len(tenants)-healthy, healthy); string(output) != want {
		return fmt.Errorf("the floor found %q, want %q", output, want)
	}
	return nil
}

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
)

// expected is what a report must hold.
type expected struct {
	tenants, silent []tenant
	// deadNode is the Node whose apps are down, if there is one.
	deadNode string
	// A run about one cluster has no apps, and one about a database has no cluster.
	clusterOnly, databaseOnly bool
}

func (e expected) releasesOf(t tenant) []string {
	switch {
	case e.clusterOnly:
		return []string{t.release()}
	case e.databaseOnly:
		return []string{scenario.DatabaseRelease}
	}
	return []string{t.release(), scenario.DatabaseRelease, scenario.CacheRelease}
}

// checkPlugin fails unless the report has exactly the expected entries, each with the right answer. A wrong answer
// can be fast.
func (u *user) checkPlugin(ctx context.Context, plugin command, want expected) error {
	output, err := u.output(ctx, plugin.with("-o", "json"))
	if err != nil {
		return err
	}
	var got report.Report
	if err := json.Unmarshal(output, &got); err != nil {
		return fmt.Errorf("the plugin's report: %w", err)
	}
	if entries := len(want.tenants) * len(want.releasesOf(0)); got.Incomplete || len(got.Unread) > 0 || len(got.Releases) != entries {
		return fmt.Errorf("the plugin reported %d entries, not %d; incomplete: %t, unread: %v", len(got.Releases), entries, got.Incomplete, got.Unread)
	}
	for _, t := range want.tenants {
		for _, name := range want.releasesOf(t) {
			at := slices.IndexFunc(got.Releases, func(r report.Release) bool { return r.Namespace == t.namespace() && r.Name == name })
			if at < 0 {
				return fmt.Errorf("the plugin's report lacks %s in %s", name, t.namespace())
			}
			entry := &got.Releases[at]
			right := isRightAboutApp(entry, t, want.deadNode)
			if name == t.release() {
				right = isRightAboutCluster(entry, t, slices.Contains(want.silent, t))
			}
			if !right {
				return fmt.Errorf("the plugin is wrong about %s: %s, %s; unread: %v", entry.Path(), entry.Verdict, entry.Summary, entry.Unread)
			}
		}
	}
	return nil
}

func isRightAboutApp(entry *report.Release, t tenant, deadNode string) bool {
	if t.node() != deadNode {
		return entry.Verdict == report.Healthy
	}
	return entry.Verdict == report.Degraded && slices.ContainsFunc(entry.Findings, func(f report.Finding) bool {
		return f.Cause.Object.Name == deadNode
	})
}

func isRightAboutCluster(entry *report.Release, t tenant, silent bool) bool {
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

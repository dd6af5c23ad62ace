package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

func (a *app) openSaved() (*target, error) {
	if os.Getenv("GOGC") == "" {
		// Parsing makes garbage beside objects that all stay, and by default it may grow as large as they are.
		debug.SetGCPercent(50)
	}
	input, err := saved.Read(a.from, a.In)
	if err != nil {
		return nil, err
	}
	t := &target{namespace: a.cluster.overrides.Context.Namespace}
	if input.IsSnapshot() {
		err = a.openSnapshot(t, input)
	} else {
		err = a.openFiles(t, input)
	}
	t.Shell.ClusterFlags, t.Shell.SavedFlags = a.cluster.repeat(""), a.repeatSaved()
	return t, err
}

// repeatSaved returns the flags that read the same input in the same way, or nil if a part of it cannot be read again.
func (a *app) repeatSaved() (flags []string) {
	isGone := func(path string) bool {
		info, err := os.Stat(path)
		return path == "-" || strings.HasPrefix(path, "/dev/") || err != nil || !info.Mode().IsRegular() && !info.IsDir()
	}
	if slices.ContainsFunc(slices.Concat(a.from, a.tenantFrom), isGone) {
		return nil
	}
	for _, path := range a.from {
		flags = append(flags, "--from", path)
	}
	for _, path := range a.tenantFrom {
		flags = append(flags, "--tenant-from", path)
	}
	if !a.capturedAt.IsZero() {
		flags = append(flags, "--captured-at", a.capturedAt.Format(time.RFC3339))
	}
	if a.stuckAfterIsGiven {
		flags = append(flags, "--stuck-after", a.stuckAfter.String())
	}
	return flags
}

func (a *app) openFiles(t *target, input *saved.Input) error {
	management, err := input.Store(saved.Management)
	if err != nil {
		return err
	}
	stores := []*saved.Store{management}
	var tenant source.Reader
	if len(a.tenantFrom) > 0 {
		store, err := a.readTenant()
		if err != nil {
			return err
		}
		tenant, stores = store, append(stores, store)
	} else if others := management.SetAside; len(others) > 0 {
		a.say("note: left out as a tenant's, which --tenant-from reads: %s", facts.FewOf(others))
	}
	if !management.HasEntries() {
		return fmt.Errorf("%s: there is no HelmRelease in the saved input", strings.Join(a.from, ", "))
	}
	var latest, stated time.Time
	var skipped []string
	for _, store := range stores {
		latest, stated = facts.Latest(latest, store.Latest), facts.Latest(stated, store.CapturedAt)
		skipped = append(skipped, store.Skipped...)
	}
	if len(skipped) > 0 {
		a.say("note: skipped %s with no Kubernetes objects: %s", rules.Count(len(skipped), "file"), facts.FewOf(skipped))
	}
	a.timeIsGuessed = a.capturedAt.IsZero() && stated.IsZero()
	t.Inspector = inspect.Saved(management, tenant, cmp.Or(a.capturedAt, facts.Latest(latest, stated)))
	return nil
}

func (a *app) readTenant() (*saved.Store, error) {
	input, err := saved.Read(a.tenantFrom, a.In)
	if err != nil {
		return nil, err
	}
	return input.Store(saved.Tenant)
}

// openSnapshot also takes over the question that the snapshot was made to answer, as far as no flag asks another.
func (a *app) openSnapshot(t *target, input *saved.Input) error {
	if len(a.tenantFrom) > 0 {
		return errors.New("--tenant-from cannot be used with a snapshot, which holds its own tenants")
	}
	snapshot, err := input.Snapshot()
	if err != nil {
		return err
	}
	asked := snapshot.Question
	if !a.allNamespaces && len(a.names) == 0 && a.selector == "" && cmp.Or(t.namespace, asked.Namespace) == asked.Namespace {
		a.allNamespaces, a.names, a.selector = asked.AllNamespaces, asked.Names, asked.Selector
		if len(a.only) == 0 {
			a.only = asked.Only
		}
	}
	if !asked.AllNamespaces {
		t.namespace = cmp.Or(t.namespace, asked.Namespace)
	}
	if !a.stuckAfterIsGiven {
		a.stuckAfter = asked.StuckAfter.Duration
	}
	a.timeIsGuessed = a.capturedAt.IsZero() && snapshot.TimeIsGuessed
	t.Inspector = inspect.Replay(snapshot, cmp.Or(a.capturedAt, snapshot.CapturedAt))
	return nil
}

// noteGuessedTime says what a countdown was counted from, if that was only the newest time in saved input.
func (a *app) noteGuessedTime(r *report.Report) {
	if a.timeIsGuessed && slices.ContainsFunc(r.Releases, func(release report.Release) bool { return len(release.Awaiting) > 0 }) {
		r.Notes = append(r.Notes, fmt.Sprintf("The countdown starts at %s, the newest time in the input. "+
			"If it was saved later, the wait may be over: give that time with --captured-at.", r.ReadAt.Format(time.RFC3339)))
	}
}

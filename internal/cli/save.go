package cli

import (
	"context"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/snapshot"
	"cozy-diagnose/internal/source/saved"
)

// inspectAndSave is the first reading of a run, which is the one that --save keeps.
func (a *app) inspectAndSave(ctx context.Context, t *target, selection collect.Selection) (inspect.Result, error) {
	inspector := t.Inspector
	progress, listed := a.startProgress(), tuneGC(selection, len(a.from) > 0, a.save != "")
	inspector.Progress = func(done, total int) {
		listed()
		progress.update(done, total)
	}
	if a.save == "" {
		defer progress.stop()
		return inspector.Run(ctx, selection)
	}
	result, made, err := snapshot.Run(ctx, inspector, selection, saved.Index{
		TimeIsGuessed: a.timeIsGuessed,
		Question:      saved.Question{Namespace: t.namespace, AllNamespaces: a.allNamespaces, Names: a.names, Selector: a.selector, Only: a.only},
	})
	progress.stop()
	switch {
	case ctx.Err() != nil && result.Report != nil:
		a.say("note: interrupted, so %s was not written", a.save)
		return result, nil
	case err != nil && result.Report == nil:
		return result, err
	case err == nil:
		err = made.WriteFile(a.save)
	}
	if err != nil {
		// The diagnosis is still worth printing, but no repair may change what was to be kept.
		a.say("error: --save %s: %v", a.save, err)
		if a.fix {
			a.say("note: nothing was repaired, since the snapshot was not saved")
		}
		a.status, a.fix, a.waits = exitCannotRun, false, false
		return result, nil
	}
	a.say("Saved to %s. It holds names, addresses and masked messages, and no credentials.", a.save)
	if len(made.Differing) > 0 {
		a.say("note: the snapshot gives another answer for %s, so share this report with it", facts.FewOf(made.Differing))
	}
	return result, nil
}

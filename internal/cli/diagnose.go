package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/diagnose"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/snapshot"
	"cozy-diagnose/internal/source"
)

// diagnose is the root command: read, perhaps repair, perhaps follow, then report.
func (a *app) diagnose(command *cobra.Command, names []string) error {
	ctx := command.Context()
	if err := a.validate(command.Flags(), names); err != nil {
		return err
	}
	if a.save != "" {
		if err := snapshot.CheckPath(a.save); err != nil {
			return fmt.Errorf("--save %s: %w", a.save, err)
		}
	}
	t, selection, err := a.open(ctx)
	if err != nil {
		return err
	}
	result, err := a.inspectAndSave(ctx, t, selection)
	if err != nil {
		return a.explainFailure(t, err)
	}
	// What was read may all be healthy, but a run that was cut short has not shown that.
	if ctx.Err() != nil {
		a.status = a.statusOfVerdict(report.Unknown)
	}
	if len(result.Report.Releases) == 0 && !result.Report.Incomplete {
		if err := a.explainEmpty(ctx, t, selection); err != nil {
			return err
		}
	}
	a.keepOnly(&result)
	a.noteGuessedTime(result.Report)
	if a.fix {
		a.repair(ctx, t, result)
	}
	if a.waits && a.follow(ctx, t, result.Report) {
		a.status = worse(a.status, a.statusOfLoss())
	}
	if ctx.Err() != nil {
		result.Report.Notes = append(result.Report.Notes, "Interrupted: this is what was known by then.")
	}
	a.status = worse(a.status, a.exitStatus(result.Report))
	if a.format == render.Name {
		// A list of names cannot itself say that it may be short.
		for _, unread := range result.Report.Unread {
			a.say("unread: %s: %s", unread.What, unread.Reason)
		}
	}
	options := a.renderOptions(result.Report)
	options.Shell = t.Shell
	return render.Write(a.Out, result.Report, options)
}

// open returns what to read, and what to select in it.
func (a *app) open(ctx context.Context) (t *target, selection collect.Selection, err error) {
	// A bad selector is refused before any cluster is asked. A snapshot may then bring another.
	if _, err = a.parseSelector(); err != nil {
		return nil, selection, err
	}
	if t, err = a.openTarget(ctx); err != nil {
		return nil, selection, err
	}
	selector, err := a.parseSelector()
	return t, collect.Select(a.names, t.namespace, a.allNamespaces, selector), err
}

func (a *app) parseSelector() (labels.Selector, error) {
	selector, err := labels.Parse(a.selector)
	if err != nil {
		return nil, fmt.Errorf("invalid label selector: %w", err)
	}
	return selector, nil
}

func (a *app) explainFailure(t *target, err error) error {
	if _, failedToList := errors.AsType[*collect.ListError](err); failedToList && t.connector != nil && !errors.Is(err, ErrInterrupted) {
		return fmt.Errorf("management cluster at %s: %w", t.connector.ManagementConfig.Host, err)
	}
	return err
}

// explainEmpty fails for a namespace that does not exist, since a typo must not read as health.
func (a *app) explainEmpty(ctx context.Context, t *target, selection collect.Selection) error {
	isNamespace := selection.Namespace != "" && len(selection.Names) == 0
	if isNamespace {
		if err := collect.CheckNamespace(ctx, t.Management, selection.Namespace); errors.Is(err, source.ErrNotFound) {
			return fmt.Errorf("%w; -A searches every namespace", err)
		}
	}
	switch {
	case a.selector != "":
		a.say("No HelmRelease in scope matches %s.", a.selector)
	case isNamespace:
		a.say("No HelmReleases found in namespace %s; -A searches every namespace.", selection.Namespace)
	default:
		a.say("No HelmReleases found.")
	}
	return nil
}

// keepOnly applies --only. A release that it drops for being unknown leaves the report incomplete.
func (a *app) keepOnly(result *inspect.Result) {
	if len(a.only) == 0 {
		return
	}
	lacksCode := func(release *report.Release) bool {
		return !slices.ContainsFunc(a.only, func(code string) bool { return release.Has(report.Code(code)) })
	}
	unknown := 0
	result.Report.Releases = slices.DeleteFunc(result.Report.Releases, func(release report.Release) bool {
		if lacksCode(&release) && release.Verdict == report.Unknown {
			unknown++
		}
		return lacksCode(&release)
	})
	result.Diagnoses = slices.DeleteFunc(result.Diagnoses, func(d diagnose.Diagnosis) bool { return lacksCode(&d.Release) })
	if unknown > 0 {
		note := fmt.Sprintf("--only leaves out %s whose verdict is unknown, and which may have the code too.", rules.Count(unknown, "release"))
		result.Report.Notes, result.Report.Incomplete = append(result.Report.Notes, note), true
		if a.format != render.Text {
			a.say("%s", note)
		}
	}
}

func (a *app) renderOptions(r *report.Report) render.Options {
	options := a.screenOptions()
	options.Format, options.AllEvidence = a.format, a.details
	switch {
	// A name such as node/NAME selects many, and they are shown as a namespace's are.
	case len(a.names) > 0 && len(r.Releases) <= len(a.names):
		options.Layout = render.Pages
	case a.details:
		options.Layout = render.TroubledPages
	case a.allNamespaces || a.selector != "":
		options.Layout = render.Table
	}
	return options
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/diagnose"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

// diagnose is the root command: read, perhaps repair, perhaps follow, then report.
func (a *app) diagnose(command *cobra.Command, names []string) error {
	ctx := command.Context()
	if err := a.validate(command.Flags(), names); err != nil {
		return err
	}
	selector, err := labels.Parse(a.selector)
	if err != nil {
		return fmt.Errorf("invalid label selector: %w", err)
	}
	t, err := a.openTarget(ctx)
	if err != nil {
		return err
	}
	selection := collect.Selection{Namespace: a.scope(t, names), Names: names, Labels: selector}
	result, err := a.inspect(ctx, t, selection)
	if err != nil {
		return a.explainFailure(t, err)
	}
	// What was read may all be healthy, but a run that was cut short has not shown that.
	if ctx.Err() != nil {
		a.status = a.statusOfVerdict(report.Unknown)
	}
	if len(result.Report.Releases) == 0 && !result.Report.Incomplete {
		if err := a.explainEmpty(selection); err != nil {
			return err
		}
	}
	a.keepOnly(&result)
	if a.fix {
		a.repair(ctx, t, result, names)
	}
	if a.waits && a.follow(ctx, t, result.Report) {
		a.status = worse(a.status, a.statusOfLoss())
	}
	if ctx.Err() != nil {
		result.Report.Notes = append(result.Report.Notes, "Interrupted: this is what was known by then.")
	}
	a.status = worse(a.status, a.exitStatus(result.Report))
	if a.format == render.Name {
		a.sayWhatNamesOmit(result.Report)
	}
	options := a.renderOptions(names)
	options.Shell = t.Shell
	return render.Write(a.Out, result.Report, options)
}

// sayWhatNamesOmit warns that a list of names may be short, which the list itself cannot say.
func (a *app) sayWhatNamesOmit(r *report.Report) {
	for _, unread := range r.Unread {
		a.say("unread: %s: %s", unread.What, unread.Reason)
	}
}

// scope is the namespace to list, or empty for all.
func (a *app) scope(t *target, names []string) string {
	var namespaces []string
	for _, argument := range names {
		namespace, _, _ := collect.SplitName(argument)
		if namespace == "" {
			namespace = t.namespace
		}
		namespaces = append(namespaces, namespace)
	}
	switch namespaces = slices.Compact(namespaces); {
	case a.allNamespaces || len(namespaces) > 1:
		return ""
	case len(namespaces) == 1:
		return namespaces[0]
	}
	return t.namespace
}

func (a *app) inspect(ctx context.Context, t *target, selection collect.Selection) (inspect.Result, error) {
	if selection.Namespace == "" && os.Getenv("GOGC") == "" {
		// A fleet's run mostly waits for the servers, so collecting twice as often costs no wall time.
		debug.SetGCPercent(50)
	}
	inspector := t.Inspector
	progress := a.startProgress()
	defer progress.stop()
	inspector.Progress = progress.update
	return inspector.Run(ctx, selection)
}

func (a *app) explainFailure(t *target, err error) error {
	if _, failedToList := errors.AsType[*collect.ListError](err); failedToList && t.connector != nil && !errors.Is(err, ErrInterrupted) {
		return fmt.Errorf("management cluster at %s: %w", t.connector.ManagementConfig.Host, err)
	}
	return err
}

func (a *app) explainEmpty(selection collect.Selection) error {
	switch {
	case a.selector != "":
		a.say("No HelmRelease in scope matches %s.", a.selector)
	case len(a.from) > 0 && selection.Namespace == "":
		return fmt.Errorf("%s: there is no HelmRelease in the saved input", strings.Join(a.from, ", "))
	case selection.Namespace != "":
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

func (a *app) renderOptions(names []string) render.Options {
	options := a.screenOptions()
	options.Format, options.AllEvidence = a.format, a.details
	switch {
	case len(names) > 0:
		options.Layout = render.Pages
	case a.details:
		options.Layout = render.TroubledPages
	case a.allNamespaces || a.selector != "":
		options.Layout = render.Table
	}
	return options
}

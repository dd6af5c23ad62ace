package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"os/user"
	"slices"
	"strings"
	"sync"
	"syscall"

	"cozy-diagnose/internal/diagnose"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/repair"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/scrub"
)

// repair runs --fix, and leaves each release's outcome and its state afterwards in the report.
func (a *app) repair(ctx context.Context, t *target, result inspect.Result) {
	var mu sync.Mutex
	results := map[facts.Ref]repair.Result{}
	record := func(entry facts.Ref, done repair.Result) {
		mu.Lock()
		defer mu.Unlock()
		results[entryKey(entry)] = done
		if done.Outcome != report.Unchanged || done.Verified {
			a.say("%s: %s: %s", entry.Path(), done.Outcome, done.Detail())
		}
	}
	candidates := a.triage(t, result.Diagnoses, record)
	repairer := &repair.Repairer{Inspector: t.Inspector, Connector: t.connector, Replace: a.replace, Actor: actor()}
	if plans := repairer.PlanAll(ctx, candidates, record); len(plans) > 0 {
		a.showPlan(t, plans)
		a.applyPlans(ctx, repairer, plans, record)
	}
	r, touched := result.Report, []facts.Ref{}
	for _, diagnosis := range candidates {
		if done := results[entryKey(diagnosis.Entry.Ref)]; done.Undo != "" || done.Outcome == report.Unchanged {
			touched = append(touched, diagnosis.Entry.Ref)
		}
	}
	if len(touched) > 0 {
		if _, err := refresh(ctx, t, r, touched); err != nil {
			r.Notes = append(r.Notes, "The findings are from before the repair. Diagnosing again failed: "+err.Error())
		}
	}
	for release := range r.All {
		if done, recorded := results[keyOf(release)]; recorded {
			release.Fix.FixResult = done
		}
	}
	r.Sanitize(a.scrubber, func(int) *scrub.Scrubber { return a.scrubber })
}

// triage settles the releases that need no plan, and returns the rest.
func (a *app) triage(t *target, diagnoses []diagnose.Diagnosis, record repair.ResultFunc) (candidates []diagnose.Diagnosis) {
	tenants := len(facts.Filter(diagnoses, func(d diagnose.Diagnosis) bool { return d.Entry.Tenant != nil }))
	// Asking for one cluster that cannot be repaired is an error. Meeting it among many is not.
	isFleetRun := len(a.names) == 0 && (a.allNamespaces || a.selector != "")
	for _, diagnosis := range diagnoses {
		entry, verdict := diagnosis.Entry.Ref, diagnosis.Repair
		wasAskedFor := !isFleetRun && (len(diagnoses) == 1 || tenants == 1 && diagnosis.Entry.Tenant != nil && len(a.names) == 0)
		switch {
		case t.connector == nil:
			record(entry, repair.Refusal(errors.New("the input is saved (--from), and --fix needs the live cluster")))
		case verdict.State == diagnose.Repairable || verdict.LookAgain:
			candidates = append(candidates, diagnosis)
		case verdict.State == diagnose.MustRefuse || verdict.State == diagnose.NotApplicable && wasAskedFor:
			record(entry, repair.Refusal(errors.New(verdict.Reason)))
		default:
			record(entry, repair.Result{Outcome: report.Unchanged, Reason: verdict.Reason})
		}
	}
	slices.SortFunc(candidates, func(x, y diagnose.Diagnosis) int {
		return cmp.Or(x.Release.Verdict.Compare(y.Release.Verdict), cmp.Compare(x.Release.Path(), y.Release.Path()))
	})
	return candidates
}

func (a *app) applyPlans(ctx context.Context, repairer *repair.Repairer, plans []*repair.Plan, record repair.ResultFunc) {
	switch a.dryRun {
	case dryRunServer:
		repairer.DryRunAll(ctx, plans, record)
	case dryRunClient:
		for _, plan := range plans {
			record(plan.Release, repair.Result{
				Outcome: report.DryRun, Reason: fmt.Sprintf("would %s %s", plan.Action, plan.Secret.Full()),
			})
		}
	default:
		if err := a.confirm(ctx, len(plans)); err != nil {
			for _, plan := range plans {
				record(plan.Release, repair.Refusal(err))
			}
			return
		}
		// Ctrl-C also ends a `| tee`, and the next line printed would kill the repairs still under way.
		signal.Ignore(syscall.SIGPIPE)
		repairer.ApplyAll(ctx, plans, record)
	}
}

func (a *app) showPlan(t *target, plans []*repair.Plan) {
	var text strings.Builder
	line := func(label, value string) { fmt.Fprintf(&text, "  %-8s %s\n", label, scrub.Plain(value)) }
	fmt.Fprintf(&text, "Plan, in context %s:\n", scrub.Plain(cmp.Or(t.Context, "(none)")))
	for _, plan := range plans {
		fmt.Fprintf(&text, "\n%s\n", scrub.Plain(fmt.Sprintf("%s: %s %s", plan.Release.Path(), plan.Action, plan.Secret.Full())))
		line("Tenant:", fmt.Sprintf("%s (%s)", plan.Address, plan.Route))
		line("Workers:", plan.Workers)
		line("Token:", "from "+plan.Source.Full())
		line("Keys:", a.scrubber.Text(strings.Join(plan.Changes, "; ")))
		line("Undo:", plan.Undo)
		if plan.Action != repair.Create {
			line("", "That removes the Secret. Its present contents are not kept.")
		}
	}
	text.WriteString("\nThe token is a node-join credential that does not expire. Deleting its Secret is\n" +
		"how one is revoked, so stop if that was done on purpose.\nNothing changes in the management cluster.\n")
	if len(plans) > 1 {
		text.WriteString("The first cluster is repaired and verified before the rest start.\n")
	}
	_, _ = fmt.Fprintln(a.Err, text.String())
}

func (a *app) confirm(ctx context.Context, clusters int) error {
	if a.yes {
		return nil
	}
	if !a.canAsk() {
		return errors.New("there is no terminal to ask on, so --yes is required")
	}
	_, _ = fmt.Fprintf(a.Err, "Write the token to %s? [y/N] ", rules.Count(clusters, "cluster"))
	answer, _ := read.UntilDone(ctx, func() (string, error) { return bufio.NewReader(a.In).ReadString('\n') })
	if ctx.Err() != nil {
		_, _ = fmt.Fprintln(a.Err)
		return fmt.Errorf("%w before anything was written", context.Cause(ctx))
	}
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.New("not confirmed")
	}
	return nil
}

func actor() string {
	name := "unknown"
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	if host, err := os.Hostname(); err == nil {
		name += "@" + host
	}
	return name
}

package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/source/live"
)

const (
	defaultTimeout     = 15 * time.Second
	defaultWait        = 15 * time.Minute
	defaultConcurrency = 16

	dryRunNone, dryRunClient, dryRunServer = "none", "client", "server"
	colorAuto, colorAlways, colorNever     = "auto", "always", "never"

	failNever report.Verdict = "never"
)

type options struct {
	cluster clusterFlags

	names         []string
	allNamespaces bool
	selector      string
	only          []string
	failOn        report.Verdict

	format  render.Format
	color   string
	details bool

	stuckAfter, timeout time.Duration
	stuckAfterIsGiven   bool
	concurrency         int
	tenantAccess        live.Mode
	tenantKubeconfig    string

	save             string
	from, tenantFrom []string
	capturedAt       time.Time
	// timeIsGuessed is set when neither that flag nor the input says when it was saved.
	timeIsGuessed bool

	fix, yes, replace bool
	dryRun            string
	wait              time.Duration
	waits             bool
}

// choice is a flag with a fixed set of values.
type choice[T ~string] struct {
	target  *T
	allowed []T
}

func oneOf[T ~string](target *T, allowed ...T) choice[T] {
	*target = allowed[0]
	return choice[T]{target, allowed}
}

func (c choice[T]) String() string { return string(*c.target) }
func (c choice[T]) Type() string   { return "string" }

func (c choice[T]) Set(value string) error {
	if !slices.Contains(c.allowed, T(value)) {
		return fmt.Errorf("must be one of %s", strings.Join(c.values(), ", "))
	}
	*c.target = T(value)
	return nil
}

func (c choice[T]) values() []string {
	return facts.MapSlice(c.allowed, func(value T) string { return string(value) })
}

func (o *options) bindOutputFlags(flags *pflag.FlagSet) {
	flags.VarP(oneOf(&o.format, render.Formats...), "output", "o", "Output format: text, json, yaml, markdown or name")
	flags.BoolVar(&o.details, "details", false, "In text, print a page with all the evidence for each release in trouble")
}

func (o *options) bindFlags(root *cobra.Command) {
	root.PersistentFlags().Var(oneOf(&o.color, colorAuto, colorAlways, colorNever), "color",
		"Colour: auto, always or never. auto honours NO_COLOR")
	flags := root.Flags()
	flags.SortFlags = false
	flags.BoolVarP(&o.allNamespaces, "all-namespaces", "A", false, "Diagnose releases in every namespace")
	flags.StringVarP(&o.selector, "selector", "l", "", "Diagnose the releases that match this label selector")
	o.bindOutputFlags(flags)
	flags.StringSliceVar(&o.only, "only", nil, "Report, repair and follow only the releases with this finding `CODE` (repeatable)")
	flags.Var(oneOf(&o.failOn, report.Progressing, report.Unknown, report.Degraded, report.Blocked, failNever), "fail-on",
		"The mildest verdict that sets the exit status: progressing, unknown, degraded, blocked or never")

	flags.BoolVar(&o.fix, "fix", false, "Create the tenant's missing bootstrap-token Secret, after showing the plan")
	flags.BoolVarP(&o.yes, "yes", "y", false, "With --fix, do not ask")
	flags.BoolVar(&o.replace, "replace", false, "With --fix, overwrite a Secret that has other contents")
	flags.Var(oneOf(&o.dryRun, dryRunNone, dryRunClient, dryRunServer), "dry-run", "With --fix, write nothing: client shows the plan, server also has the tenant judge it")
	flags.Lookup("dry-run").NoOptDefVal = dryRunClient
	flags.DurationVar(&o.wait, "wait", 0, "Follow recovery for this long, until the workers have joined and the release is Ready")
	flags.Lookup("wait").NoOptDefVal = defaultWait.String()

	flags.DurationVar(&o.stuckAfter, "stuck-after", inspect.DefaultStuckAfter, "How long a step may take before waiting counts as a fault")
	flags.DurationVar(&o.timeout, "timeout", defaultTimeout, "Deadline for one tenant cluster's reads")
	flags.IntVar(&o.concurrency, "concurrency", defaultConcurrency, "How many releases to work on at once")
	flags.Var(oneOf(&o.tenantAccess, live.Auto, live.Direct, live.PortForward), "tenant-access",
		"How to reach a tenant: auto, direct or port-forward")
	flags.StringVar(&o.tenantKubeconfig, "tenant-kubeconfig", "", "Reach the one selected tenant with this kubeconfig `FILE`")

	flags.StringVar(&o.save, "save", "", "Also write what was read to this new `FILE`, as a snapshot that is safe to share")
	flags.StringArrayVar(&o.from, "from", nil, "Read the management cluster from a snapshot, a support bundle, a saved file, a folder or - at this `PATH` (repeatable)")
	flags.StringArrayVar(&o.tenantFrom, "tenant-from", nil, "With --from, read the tenant from this `PATH` (repeatable)")
	flags.TimeVar(&o.capturedAt, "captured-at", time.Time{}, []string{time.RFC3339}, "With --from, when it was saved, in RFC 3339 (default: the newest time in it)")
	flags.AddFlagSet(o.cluster.set)
}

// borrowFlags gives a subcommand these flags of the root command, and kubectl's.
func (o *options) borrowFlags(flags *pflag.FlagSet, names ...string) {
	var root cobra.Command
	o.bindFlags(&root)
	flags.SortFlags = false
	for _, name := range names {
		flags.AddFlag(root.Flags().Lookup(name))
	}
	flags.AddFlagSet(o.cluster.set)
}

func (o *options) validate(flags *pflag.FlagSet, names []string) error {
	o.names, o.waits, o.stuckAfterIsGiven = names, flags.Changed("wait"), flags.Changed("stuck-after")
	saved := len(o.from) > 0
	given := func(names ...string) string { return facts.Find(names, flags.Changed).OrZero() }
	if name := given("yes", "replace", "dry-run"); name != "" && !o.fix {
		return fmt.Errorf("--%s needs --fix", name)
	}
	if name := given("tenant-from", "captured-at"); name != "" && !saved {
		return fmt.Errorf("--%s needs --from", name)
	}
	if name := given("wait", "tenant-kubeconfig"); name != "" && saved {
		return fmt.Errorf("--%s needs a live cluster, and cannot be used with --from", name)
	}
	for i, code := range o.only {
		row, known := rules.Lookup(code)
		if !known {
			return unknownCode(code)
		}
		o.only[i] = string(row.Code)
	}
	switch {
	case flags.Changed("save") && (o.save == "" || o.save == "-"):
		return errors.New("--save needs the name of a new file, such as case.tar.gz")
	case o.stuckAfter < 0:
		return errors.New("--stuck-after cannot be negative")
	case o.timeout <= 0:
		return errors.New("--timeout must be positive")
	case o.waits && o.wait <= 0:
		return errors.New("--wait must be positive")
	case o.concurrency < 1:
		return errors.New("--concurrency must be at least 1")
	case o.waits && o.dryRun != dryRunNone:
		return errors.New("--wait cannot be used with --dry-run, which changes nothing")
	case slices.Contains(o.from, "-") && slices.Contains(o.tenantFrom, "-"):
		return errors.New("standard input can be given to --from or to --tenant-from, not to both")
	}
	return o.validateNames(names)
}

// validateNames catches a value that was meant for a flag whose value is optional.
func (o *options) validateNames(names []string) error {
	for _, name := range names {
		_, notDuration := time.ParseDuration(name)
		switch {
		case name == "":
			return errors.New("a NAME cannot be empty")
		case o.waits && notDuration == nil:
			return fmt.Errorf("write --wait=%s, with the equals sign, or hr/%[1]s for a release of that name", name)
		case o.dryRun == dryRunClient && (name == dryRunServer || name == dryRunClient):
			return fmt.Errorf("write --dry-run=%s, with the equals sign, or hr/%[1]s for a release of that name", name)
		}
	}
	return nil
}

func unknownCode(code string) error {
	return fmt.Errorf("unknown finding code %q; 'kubectl cozy-diagnose explain' lists them", code)
}

// Package cli turns flags into a run, and the run into an exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"cozy-diagnose/internal/scrub"
)

// ErrInterrupted is the cause with which a signal cancels a run.
var ErrInterrupted = errors.New("interrupted")

type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// app is one invocation.
type app struct {
	Streams
	options
	scrubber *scrub.Scrubber
	status   int
}

// Main runs the plugin and returns its exit status. args includes the program's name.
func Main(ctx context.Context, args []string, streams Streams) int {
	// client-go logs to stderr, and some of what it logs is what it sent.
	klog.SetLogger(logr.Discard())
	a := &app{Streams: streams, scrubber: &scrub.Scrubber{}}
	root := a.rootCommand()
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	root.SetArgs(args[1:])
	if strings.HasPrefix(filepath.Base(args[0]), "kubectl_complete-") {
		root.SetArgs(append([]string{cobra.ShellCompRequestCmd}, args[1:]...))
	}
	if command, err := root.ExecuteContextC(ctx); err != nil {
		a.say("error: %v", suggestCommand(command, err))
		return exitCannotRun
	}
	return a.status
}

// say writes one clean line to stderr.
func (a *app) say(format string, arguments ...any) {
	const longest = 1000
	_, _ = fmt.Fprintln(a.Err, scrub.Clip(a.scrubber.Text(fmt.Sprintf(format, arguments...)), longest))
}

const examples = `  # Why do this tenant's workers not join?
  kubectl cozy-diagnose -n tenant-blue shop

  # Create its missing bootstrap token, and follow the recovery
  kubectl cozy-diagnose -n tenant-blue shop --fix --wait

  # Look into the tenant, even if its address is private
  kubectl cozy-diagnose in-tenant -n tenant-blue shop -- get nodes

  # What is wrong with the app that this Pod is part of?
  kubectl cozy-diagnose -n tenant-blue pod/postgres-orders-1

  # Every release on the platform, worst first
  kubectl cozy-diagnose -A

  # The clusters that lack their token, for a script
  kubectl cozy-diagnose -A --only BootstrapTokenMissing -o name

  # Saved objects, with no network
  kubectl cozy-diagnose --from management.yaml --tenant-from tenant.yaml`

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:         "kubectl-cozy_diagnose [NAME...]",
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl cozy-diagnose"},
		Short:       "Find out why a Cozystack tenant cluster or a Flux HelmRelease is stuck",
		Long: `Find out why a Cozystack tenant cluster or a Flux HelmRelease is stuck, why it
will not heal, and what to do. Only --fix writes: one Secret, in the tenant.

NAME is a HelmRelease, its Cozystack app or NAMESPACE/NAME. KIND/NAME, as in
pod/NAME or hr/NAME, selects the release that any object belongs to. node/NAME,
tenant/NAME and namespace/NAME select all that is there. Without a NAME, every
release in scope is diagnosed.

Exit status: 0 healthy, 1 blocked or degraded, 2 could not do the job,
3 progressing or unknown.`,
		Example:           examples,
		Args:              cobra.ArbitraryArgs,
		SilenceUsage:      true,
		SilenceErrors:     true,
		ValidArgsFunction: a.completeNames,
		RunE:              a.diagnose,
	}
	root.SetFlagErrorFunc(explainFlagError)
	a.cluster.define()
	a.cluster.listApart(root)
	a.bindFlags(root)
	a.bindVersionFlag(root)
	a.registerCompletions(root)
	root.AddCommand(a.demoCommand(), a.explainCommand(), a.inTenantCommand(), a.serveMetricsCommand(), a.versionCommand())
	return root
}

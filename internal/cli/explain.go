package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/rules"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain [CODE | REASON]",
		Short:             "Say what a finding, or a reason of Flux's or Cluster API's, means and what to do",
		Example:           "  kubectl cozy-diagnose explain\n  kubectl cozy-diagnose explain HookBehindWait\n  kubectl cozy-diagnose explain UpgradeFailed",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFrom(allCodes),
		RunE: func(_ *cobra.Command, arguments []string) error {
			if len(arguments) == 0 {
				return render.ExplainAll(a.Out, a.screenOptions())
			}
			if row, known := rules.Lookup(arguments[0]); known {
				return render.Explain(a.Out, row, a.screenOptions())
			}
			if reason, name, known := rules.LookupReason(arguments[0]); known {
				return render.ExplainReason(a.Out, name, reason, a.screenOptions())
			}
			names := allCodes()
			for _, reason := range rules.ForeignReasons {
				names = append(names, reason.Names...)
			}
			if meant := nearest(arguments[0], names); meant != "" {
				return fmt.Errorf("%w; did you mean %s?", unknownCode(arguments[0]), meant)
			}
			return unknownCode(arguments[0])
		},
	}
}

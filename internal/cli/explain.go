package cli

import (
	"github.com/spf13/cobra"

	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/rules"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain [CODE]",
		Short:             "Say what a finding means, how it is detected and what to do",
		Example:           "  kubectl cozy-diagnose explain\n  kubectl cozy-diagnose explain HookBehindWait",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeCodes,
		RunE: func(_ *cobra.Command, arguments []string) error {
			if len(arguments) == 0 {
				return render.ExplainAll(a.Out, a.screenOptions())
			}
			row, known := rules.Lookup(arguments[0])
			if !known {
				return unknownCode(arguments[0])
			}
			return render.Explain(a.Out, row, a.screenOptions())
		},
	}
}

package cli

import (
	"github.com/spf13/cobra"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/demo"
	"cozy-diagnose/internal/render"
)

func (a *app) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "demo",
		Short:             "Diagnose a built-in example of the deadlock, with no cluster",
		Long:              "Diagnose a built-in example of the deadlock with the real rules. It needs no cluster, and exits 0.",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			inspector, err := demo.Inspector()
			if err != nil {
				return err
			}
			inspector.Version = version()
			result, err := inspector.Run(command.Context(), collect.Selection{})
			if err != nil {
				return err
			}
			return render.Write(a.Out, result.Report, a.renderOptions(result.Report))
		},
	}
	a.bindOutputFlags(command.Flags())
	completeChoices(command)
	return command
}

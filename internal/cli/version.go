package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// releaseVersion is set by the linker in release builds.
var releaseVersion string

// version is the release's, else what the go command recorded: a tag, or a pseudo-version with the commit.
func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func (a *app) printVersion(*cobra.Command, []string) error {
	_, err := fmt.Fprintf(a.Out, "kubectl cozy-diagnose %s (%s, %s/%s)\n", version(),
		runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print the version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              a.printVersion,
	}
}

// bindVersionFlag avoids cobra's flag, whose wording takes a template. A template can call any method by name,
// so the linker would have to keep them all.
func (a *app) bindVersionFlag(root *cobra.Command) {
	asked, otherwise := root.Flags().Bool("version", false, "Print the version"), root.RunE
	root.RunE = func(command *cobra.Command, names []string) error {
		if *asked {
			return a.printVersion(command, names)
		}
		return otherwise(command, names)
	}
}

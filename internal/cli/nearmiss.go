package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cozy-diagnose/internal/collect"
)

// kubectlFlags are flags of kubectl's that have another name here.
var kubectlFlags = map[string]string{"w": "wait", "watch": "wait", "f": "from", "filename": "from"}

// explainFlagError points from a flag that does not exist to the one that was probably meant.
func explainFlagError(command *cobra.Command, err error) error {
	if unknown, is := errors.AsType[*pflag.NotExistError](err); is {
		typed := unknown.GetSpecifiedName()
		meant := kubectlFlags[typed]
		if meant == "" && unknown.GetSpecifiedShortnames() == "" {
			var names []string
			command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
			meant = nearest(typed, names)
		}
		if command.Flags().Lookup(meant) != nil {
			return fmt.Errorf("%w; did you mean --%s?", err, meant)
		}
	}
	return fmt.Errorf("%w; see '%s --help'", err, command.CommandPath())
}

// suggestCommand is for a run that failed. A mistyped command is taken as a NAME, so only then can it be told.
func suggestCommand(command *cobra.Command, err error) error {
	var names []string
	for _, sub := range command.Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	if meant := nearest(command.Flags().Arg(0), names); meant != "" {
		return fmt.Errorf("%w; did you mean the command '%s'?", err, meant)
	}
	return err
}

// nearest returns the name of which the word is a typo or the start, or nothing.
func nearest(word string, names []string) string {
	const shortest = 3
	startsWithWord := func(name string) bool { return strings.HasPrefix(strings.ToLower(name), strings.ToLower(word)) }
	if at := slices.IndexFunc(names, startsWithWord); at >= 0 && len(word) >= shortest {
		return names[at]
	}
	return collect.Nearest(word, names)
}

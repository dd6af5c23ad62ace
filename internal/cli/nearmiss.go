package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// habits are flags of kubectl's that have another name here.
var habits = map[string]string{"w": "wait", "watch": "wait", "f": "from", "filename": "from"}

// explainFlagError points from a flag that does not exist to the one that was probably meant.
func explainFlagError(command *cobra.Command, err error) error {
	if unknown, is := errors.AsType[*pflag.NotExistError](err); is {
		typed := unknown.GetSpecifiedName()
		meant := habits[typed]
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

// nearest returns the name that is a slip away from the word, or that starts with it, or nothing.
func nearest(word string, names []string) string {
	// A shorter word is a slip or two away from too many.
	const shortest, mostSlips = 3, 2
	var lookup cobra.Command
	for _, name := range names {
		lookup.AddCommand(&cobra.Command{Use: name, Run: func(*cobra.Command, []string) {}})
	}
	for slips := 1; slips <= mostSlips && len(word) >= shortest; slips++ {
		lookup.SuggestionsMinimumDistance = slips
		if found := lookup.SuggestionsFor(word); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}

package cli

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/rules"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
)

// completionTimeout keeps a dead cluster from freezing the shell.
const completionTimeout = 3 * time.Second

func (a *app) registerCompletions(root *cobra.Command) {
	completeChoices(root)
	// Registration fails only for a flag that does not exist, which the completion tests would show.
	_ = root.RegisterFlagCompletionFunc("only", completeFrom(allCodes))
	_ = root.RegisterFlagCompletionFunc("namespace", a.completeNamespaces)
	_ = root.RegisterFlagCompletionFunc("context", completeFrom(a.cluster.contexts))
}

func completeChoices(command *cobra.Command) {
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if fixed, ok := flag.Value.(interface{ values() []string }); ok {
			_ = command.RegisterFlagCompletionFunc(flag.Name, completeFrom(fixed.values))
		}
	})
}

func completeFrom(candidates func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
		return starting(prefix, candidates())
	}
}

func starting(prefix string, candidates []string) ([]string, cobra.ShellCompDirective) {
	slices.Sort(candidates)
	return slices.DeleteFunc(slices.Compact(candidates), func(c string) bool {
		return !strings.HasPrefix(c, prefix) || c != scrub.Plain(c)
	}), cobra.ShellCompDirectiveNoFileComp
}

func allCodes() []string {
	return facts.MapSlice(rules.Table, func(row rules.Row) string { return string(row.Code) })
}

func (a *app) completeNames(command *cobra.Command, given []string, prefix string) ([]string, cobra.ShellCompDirective) {
	// The qualifier is hr/ or NAMESPACE/, if the prefix has one.
	qualifier := prefix[:strings.LastIndex(prefix, "/")+1]
	namespace, _, exact := collect.SplitName(prefix)
	var names []string
	for _, release := range a.listForCompletion(command.Context(), source.HelmRelease, prefix) {
		if namespace != "" && release.Namespace != namespace {
			continue
		}
		names = append(names, qualifier+release.Name)
		if app := release.Labels["apps.cozystack.io/application.name"]; app != "" && (!exact || namespace != "") {
			names = append(names, qualifier+app)
		}
	}
	return starting(prefix, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(given, name) }))
}

func (a *app) completeNamespaces(command *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
	listed := a.listForCompletion(command.Context(), source.Namespace)
	return starting(prefix, facts.MapSlice(listed, func(namespace read.Metadata) string { return namespace.Name }))
}

func (c *clusterFlags) contexts() []string {
	config, err := c.loadingRules().Load()
	if err != nil {
		return nil
	}
	return slices.Collect(maps.Keys(config.Contexts))
}

// listForCompletion returns what it can. A shell has nowhere to show an error.
func (a *app) listForCompletion(ctx context.Context, kind source.Kind, names ...string) []read.Metadata {
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	if slices.Contains(a.from, "-") {
		return nil
	}
	t, err := a.openTarget(ctx)
	if err != nil {
		return nil
	}
	query := source.Query{Kind: kind, MetadataOnly: true}
	if !kind.ClusterScoped {
		query.Namespace = collect.Select(names, t.namespace, a.allNamespaces, nil).Namespace
	}
	objects, _ := read.FetchAll(ctx, t.Management, query, read.Decode[read.Object])
	return facts.MapSlice(objects, func(o *read.Object) read.Metadata { return o.Metadata })
}

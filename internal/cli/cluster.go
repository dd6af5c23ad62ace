package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // kubectl's auth providers
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source/live"
)

// clusterFlags are kubectl's own. They apply to the management cluster only.
type clusterFlags struct {
	kubeconfig string
	overrides  clientcmd.ConfigOverrides
	userExtra  []string
	verbosity  int
	// set has the flags, for each command that takes them.
	set *pflag.FlagSet
}

func (c *clusterFlags) define() {
	flags := pflag.NewFlagSet("kubectl", pflag.ContinueOnError)
	c.set = flags
	flags.StringVar(&c.kubeconfig, "kubeconfig", "", "Path to the kubeconfig of the management cluster")
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	names.Timeout.Description = "How long the management cluster may keep a request waiting (0 means --timeout, and at least 10s)"
	clientcmd.BindOverrideFlags(&c.overrides, flags, names)
	flags.StringArrayVar(&c.userExtra, "as-user-extra", nil, "User extra to impersonate, as KEY=VALUE (repeatable)")
	flags.IntVarP(&c.verbosity, "v", "v", 0, "From 1 up, log each request's method, address, status and duration to stderr")
	// Wrappers pass it to every kubectl command. Nothing is cached here.
	flags.String("cache-dir", "", "")
	_ = flags.MarkHidden("cache-dir")
}

// listApart has every command's help give these flags under their own heading, after the plugin's.
func (c *clusterFlags) listApart(root *cobra.Command) {
	usage := root.UsageFunc()
	root.SetUsageFunc(func(command *cobra.Command) error {
		if command.Flags().Lookup("kubeconfig") == nil {
			return usage(command)
		}
		// -n selects releases, so it stays with the plugin's flags.
		namespace := c.set.Lookup("namespace")
		namespace.Hidden = true
		listed := c.set.FlagUsages()
		c.set.VisitAll(func(flag *pflag.Flag) { flag.Hidden = flag != namespace })
		defer command.Print("\nkubectl's connection flags, for the management cluster:\n", listed)
		return usage(command)
	})
}

// management is the cluster that the flags lead to.
type management struct {
	config    *rest.Config
	client    *live.Client
	context   string
	namespace string
}

func (c *clusterFlags) open(timeout time.Duration, log io.Writer) (*management, error) {
	for _, pair := range c.userExtra {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, errors.New("--as-user-extra must be KEY=VALUE")
		}
		if c.overrides.AuthInfo.ImpersonateUserExtra == nil {
			c.overrides.AuthInfo.ImpersonateUserExtra = map[string][]string{}
		}
		c.overrides.AuthInfo.ImpersonateUserExtra[key] = append(c.overrides.AuthInfo.ImpersonateUserExtra[key], value)
	}
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(c.loadingRules(), &c.overrides)
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no kubeconfig names a cluster: set KUBECONFIG or --kubeconfig to the management cluster's, or read saved objects with --from")
	}
	if err == nil {
		err = errors.Join(rest.LoadTLSFiles(config), c.applyInPod(config))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig: %w", live.KubeconfigError(err))
	}
	m := &management{config: config}
	if m.namespace, _, err = loader.Namespace(); err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	if raw, err := loader.RawConfig(); err == nil {
		m.context = cmp.Or(c.overrides.CurrentContext, raw.CurrentContext)
	}
	config.UserAgent = "kubectl-cozy_diagnose/" + version()
	if c.verbosity > 0 {
		config.Wrap(live.Logging(func(line string) { _, _ = fmt.Fprintln(log, scrub.Plain(line)) }))
	}
	// A short --timeout is meant for tenants, and must not cut off a large list from a busy management cluster.
	const leastRequestTimeout = 10 * time.Second
	if m.client, err = live.New(config, cmp.Or(config.Timeout, max(timeout, leastRequestTimeout))); err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig's credentials: %w", err)
	}
	return m, nil
}

func (c *clusterFlags) loadingRules() *clientcmd.ClientConfigLoadingRules {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	// Migration would write to the home directory.
	rules.ExplicitPath, rules.MigrationRules, rules.WarnIfAllMissing = c.kubeconfig, nil, false
	return rules
}

// applyInPod sets what client-go leaves out when it falls back on a Pod's service account.
func (c *clusterFlags) applyInPod(config *rest.Config) (err error) {
	if user := c.overrides.AuthInfo; user.Impersonate != "" && config.Impersonate.UserName == "" {
		config.Impersonate = rest.ImpersonationConfig{
			UserName: user.Impersonate, UID: user.ImpersonateUID, Groups: user.ImpersonateGroups,
			Extra: user.ImpersonateUserExtra,
		}
	}
	config.Timeout, err = clientcmd.ParseTimeout(c.overrides.Timeout)
	return err
}

// repeat returns the flags that lead another command to the same cluster. It leaves out those that hold a secret.
func (c *clusterFlags) repeat(context string) []string {
	var flags []string
	add := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				flags = append(flags, "--"+name, value)
			}
		}
	}
	cluster, user := c.overrides.ClusterInfo, c.overrides.AuthInfo
	add("kubeconfig", c.kubeconfig)
	add("context", cmp.Or(context, c.overrides.CurrentContext))
	add("cluster", c.overrides.Context.Cluster)
	add("user", c.overrides.Context.AuthInfo)
	add("server", live.WithoutUser(cluster.Server))
	add("certificate-authority", cluster.CertificateAuthority)
	add("tls-server-name", cluster.TLSServerName)
	if cluster.InsecureSkipTLSVerify {
		flags = append(flags, "--insecure-skip-tls-verify")
	}
	add("client-certificate", user.ClientCertificate)
	add("client-key", user.ClientKey)
	add("as", user.Impersonate)
	add("as-uid", user.ImpersonateUID)
	add("as-group", user.ImpersonateGroups...)
	add("as-user-extra", c.userExtra...)
	return flags
}

package collect_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/collect"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source/saved"
)

func TestWhatANameSelects(t *testing.T) {
	store := scenario.Healthy(scenario.Options{Namespace: "home", App: "store"})
	manual := scenario.Healthy(scenario.Options{Namespace: "home", App: "manual"}).WithoutReleases()
	// These two go by words that are also kinds.
	inClusterNamespace := scenario.Flux(scenario.Options{Namespace: "cluster", App: "kubernetes-manual"})
	namedMachine := scenario.Flux(scenario.Options{Namespace: "home", App: "machine"})
	objects := slices.Concat(store.Management(), manual.Management(), inClusterNamespace.Management(), namedMachine.Management())
	management, err := saved.Parse(saved.Management, "scenario", bytes.NewReader(scenario.List(objects)))
	require.NoError(t, err)
	selected := func(selection collect.Selection) string {
		result, err := collect.Collect(t.Context(), collect.Options{
			Management: management, Connector: saved.Connector{}, Scrubber: &scrub.Scrubber{}, Now: store.Now, Timeout: time.Hour,
		}, selection)
		if err != nil {
			return err.Error()
		}
		var names []string
		for _, entry := range result.Entries {
			names = append(names, entry.Ref.Full())
		}
		return strings.Join(names, ", ")
	}

	const release, cluster = "HelmRelease home/kubernetes-store", "Cluster home/kubernetes-manual"
	for arguments, want := range map[string]string{
		"store":                                  release,
		"home/store":                             release,
		"hr/kubernetes-store":                    release,
		"HelmRelease/kubernetes-store":           release,
		"HelmRelease/home/kubernetes-store":      release,
		"HR kubernetes-store-cilium":             release,
		"Kubernetes/store":                       release,
		"kubernetes/store":                       release,
		"kuberneteses.apps.cozystack.io store":   release,
		"cluster/kubernetes-store":               release,
		"md/kubernetes-store-md0":                release,
		"Machine/" + store.Workers()[0].Name:     release,
		"ma/home/" + manual.Workers()[0].Name:    cluster,
		"kubernetes-manual":                      cluster,
		"Cluster/kubernetes-manual":              cluster,
		"cl kubernetes-manual kubernetes-store":  cluster + ", " + release,
		"cluster/kubernetes-manual":              "HelmRelease cluster/kubernetes-manual",
		"machine store":                          "HelmRelease home/machine, " + release,
		"hr/store":                               `HelmRelease or app "store" not found in namespace home; -A searches every namespace`,
		"hr/kubernetes-manual":                   `HelmRelease or app "kubernetes-manual" not found in namespace home; -A searches every namespace`,
		"stoer":                                  `HelmRelease or app "stoer" not found in namespace home; -A searches every namespace. Did you mean "store"?`,
		"Postgres/store":                         `app of kind "Postgres" named "store" not found in namespace home; -A searches every namespace`,
		"machinedeployment/kubernetes-store-md1": `MachineDeployment "kubernetes-store-md1" not found in namespace home; -A searches every namespace. Did you mean "kubernetes-store-md0"?`,
	} {
		assert.Equal(t, want, selected(collect.Select(strings.Fields(arguments), "home", false, nil)), arguments)
	}
	assert.Equal(t, cluster, selected(collect.Only(facts.Ref{Kind: "Cluster", Namespace: "home", Name: "kubernetes-manual"})))
	assert.Empty(t, selected(collect.Only(facts.Ref{Kind: "HelmRelease", Namespace: "home", Name: "kubernetes-manual"})))
}

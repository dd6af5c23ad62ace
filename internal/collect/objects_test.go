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
	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source/saved"
)

const objectsOfApps = `
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: clusters.db.example},
 spec: {group: db.example, names: {kind: Cluster, plural: clusters, shortNames: [dbc]}}}
---
{apiVersion: db.example/v1, kind: Cluster, metadata: {namespace: home, name: orders,
 labels: {helm.toolkit.fluxcd.io/name: cart, helm.toolkit.fluxcd.io/namespace: home}}}
---
{apiVersion: v1, kind: Pod, status: {phase: Running},
 spec: {nodeName: metal}, metadata: {namespace: home, name: orders-1,
 labels: {cluster.x-k8s.io/cluster-name: kubernetes-store},
 ownerReferences: [{apiVersion: db.example/v1, kind: Cluster, name: orders}]}}
---
{apiVersion: v1, kind: Pod, status: {phase: Running},
 spec: {nodeName: metal}, metadata: {namespace: tenant-oak, name: stamped,
 labels: {apps.cozystack.io/application.kind: Kubernetes, apps.cozystack.io/application.name: wiki}}}
---
{apiVersion: v1, kind: Pod, status: {phase: Running},
 spec: {nodeName: spare}, metadata: {namespace: home, name: stray}}
---
{apiVersion: v1, kind: Pod, status: {phase: Running},
 metadata: {namespace: tenant-oak, name: stray}}
---
{apiVersion: v1, kind: Pod, status: {phase: Running},
 metadata: {namespace: home, name: adrift,
 ownerReferences: [{apiVersion: other.example/v1, kind: Thing, name: unsaved}]}}
---
{apiVersion: v1, kind: Service, metadata: {namespace: home, name: loop,
 ownerReferences: [{apiVersion: v1, kind: Service, name: loop}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Bound},
 metadata: {namespace: home, name: data-0,
 labels: {app.kubernetes.io/instance: cart}}}
---
{apiVersion: v1, kind: Node, status: {phase: Running},
 metadata: {name: spare}}
---
{apiVersion: v1, kind: Namespace, status: {phase: Terminating},
 metadata: {name: tenant-gone, deletionTimestamp: "2020-01-01T00:00:00Z"}}
---
{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {namespace: tenant-root, name: tenant-oak,
 labels: {apps.cozystack.io/application.kind: Tenant, apps.cozystack.io/application.name: oak}},
 status: {observedGeneration: 1}}
---
{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {namespace: pod, name: orders-1},
 status: {observedGeneration: 1}}
---
{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {namespace: tenant-root, name: fleet},
 status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: home, name: synced,
 labels: {kustomize.toolkit.fluxcd.io/name: fleet, kustomize.toolkit.fluxcd.io/namespace: tenant-root}}}
`

func TestAnyObjectLeadsToItsEntry(t *testing.T) {
	store := scenario.Healthy(scenario.Options{Namespace: "home", App: "store"})
	objects := slices.Concat(store.Management(), scenario.Flux(scenario.Options{Namespace: "home", App: "cart"}).Management(),
		scenario.Healthy(scenario.Options{Namespace: "tenant-oak", App: "wiki"}).Management())
	management, err := saved.Parse(saved.Management, "scenario", bytes.NewReader(append(scenario.List(objects), objectsOfApps...)))
	require.NoError(t, err)

	const cart, cluster, wiki = "home/cart", "home/kubernetes-store", "tenant-oak/kubernetes-wiki"
	for arguments, want := range map[string]string{
		"po/orders-1":                          cart,
		"pods orders-1":                        cart,
		"Pod/orders-1":                         cart,
		"pod/orders-1":                         "pod/orders-1",
		"pod/tenant-oak/stamped":               wiki,
		"cluster/orders":                       cart,
		"dbc/orders":                           cart,
		"clusters.v1.db.example/orders":        cart,
		"deploy/cart-server":                   cart,
		"deployments.apps cart-server":         cart,
		"pvc/data-0 svc/kubernetes-store":      cart + " " + cluster,
		"vm/" + store.Workers()[0].Name:        cluster,
		"cm/synced":                            "tenant-root/fleet",
		"node/metal":                           cart + " " + wiki,
		"no metal":                             cart + " " + wiki,
		"ns/tenant-oak":                        wiki,
		"namespace/tenant-gone":                "tenant-gone",
		"tenant/gone":                          "tenant-gone",
		"tenant/tenant-root/oak":               "tenant-root/tenant-oak " + wiki,
		"tenant-root/oak":                      "tenant-root/tenant-oak",
		"tenant/elm":                           `app of kind "tenant" named "elm" not found in namespace home; -A searches every namespace`,
		"po/absent":                            `Pod "absent" not found in namespace home; -A searches every namespace`,
		"clusters.db.example/kubernetes-store": "cannot read Cluster home/kubernetes-store (db.example): Cluster.db.example objects are not in the saved input",
		"po/stray":                             "Pod home/stray belongs to no release or cluster: neither its owners nor its labels lead to one",
		"svc/loop":                             "Service home/loop belongs to no release or cluster: neither its owners nor its labels lead to one",
		"node/spare":                           "no release or cluster has a Pod on Node spare",
		"po/adrift": "cannot tell what Pod home/adrift belongs to: cannot read Thing home/unsaved: " +
			"Thing.other.example objects are not in the saved input",
		"-A po/stamped": wiki,
		"-A po/stray":   `"stray" is ambiguous: 2 namespaces have one of that name; give one with -n`,
	} {
		names, everywhere := strings.CutPrefix(arguments, "-A ")
		result, err := collect.Collect(t.Context(), collect.Options{
			Management: management, Connector: saved.Connector{}, Scrubber: &scrub.Scrubber{}, Now: store.Now, Timeout: time.Hour,
		}, collect.Select(strings.Fields(names), "home", everywhere, nil))
		var got []string
		if err != nil {
			got = append(got, err.Error())
		}
		for _, entry := range result.Entries {
			if entry.Selected {
				got = append(got, entry.Ref.Path())
			}
		}
		assert.Equal(t, want, strings.Join(got, " "), arguments)
	}
}

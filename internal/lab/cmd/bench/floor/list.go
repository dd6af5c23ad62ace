package main

import "golang.org/x/sync/errgroup"

type ref struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

type release struct {
	Metadata ref `json:"metadata"`
	Status   struct {
		History []struct {
			Version int `json:"version"`
		} `json:"history"`
	} `json:"status"`
}

// clusterObject has what matters of a Cluster, a MachineDeployment and a Machine.
type clusterObject struct {
	Metadata ref `json:"metadata"`
	Spec     struct {
		ClusterName string `json:"clusterName"`
		Replicas    int    `json:"replicas"`
		Bootstrap   struct {
			DataSecretName string `json:"dataSecretName"`
		} `json:"bootstrap"`
	} `json:"spec"`
	Status struct {
		NodeRef *struct{} `json:"nodeRef"`
	} `json:"status"`
}

func (o clusterObject) cluster() ref { return ref{o.Metadata.Namespace, o.Spec.ClusterName} }

// listTenants lists four kinds at once, in one namespace or in all.
func listTenants(management *client, namespace string) (map[ref]*tenant, error) {
	scope := "/"
	if namespace != "" {
		scope = "/namespaces/" + namespace + "/"
	}
	const flux, clusterAPI = "/apis/helm.toolkit.fluxcd.io/v2", "/apis/cluster.x-k8s.io/v1beta1"
	const fromCache = "?resourceVersion=0"
	var releases list[release]
	var clusters, pools, machines list[clusterObject]
	var group errgroup.Group
	group.Go(func() error { return management.get(flux+scope+"helmreleases"+fromCache, &releases) })
	group.Go(func() error { return management.get(clusterAPI+scope+"clusters"+fromCache, &clusters) })
	group.Go(func() error { return management.get(clusterAPI+scope+"machinedeployments"+fromCache, &pools) })
	group.Go(func() error { return management.get(clusterAPI+scope+"machines"+fromCache, &machines) })
	if err := group.Wait(); err != nil {
		return nil, err
	}

	tenants := map[ref]*tenant{}
	for _, cluster := range clusters.Items {
		tenants[cluster.Metadata] = &tenant{ref: cluster.Metadata, revision: 1}
	}
	for _, r := range releases.Items {
		if t := tenants[r.Metadata]; t != nil && len(r.Status.History) > 0 {
			t.revision = r.Status.History[0].Version
		}
	}
	for _, pool := range pools.Items {
		if t := tenants[pool.cluster()]; t != nil {
			t.wanted += pool.Spec.Replicas
		}
	}
	for _, machine := range machines.Items {
		if t := tenants[machine.cluster()]; t != nil && machine.Status.NodeRef == nil {
			t.unjoined = append(t.unjoined, machine.Spec.Bootstrap.DataSecretName)
		}
	}
	return tenants, nil
}

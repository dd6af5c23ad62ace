// Package capi reads what every Cluster API cluster has, whatever its providers: the Cluster, its pools
// and Machines in both API versions, and the tenant's Nodes, certificate requests, grants and tokens.
package capi

import (
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Reader fills in one tenant cluster's facts.
type Reader struct {
	*read.Session
	Facts *facts.Tenant
	// Cluster is nil when none was listed.
	Cluster *Cluster
	// API connects to the tenant on first use.
	API   func() read.API
	Index *Index
}

// Index holds Cluster API's kinds for a whole run, and the Deployments that work for Clusters from outside them.
type Index struct {
	Clusters                 *read.Index[*Cluster]
	Deployments              *read.Index[*MachineDeployment]
	MachinePools             *read.Index[*MachinePool]
	Machines                 *read.Index[*Machine]
	Autoscalers, Controllers *read.Index[*Controller]
}

// StartIndex begins the lists. Its arguments are those of read.StartIndex.
func StartIndex(r *read.Run, scope string, wholeIn func(namespace string) bool) *Index {
	controllers := source.Query{Kind: source.Deployment, Labels: clusterv1.ProviderNameLabel, Sparse: true}
	// No label marks an autoscaler. Cozystack's chart and the autoscaler's own manifest both set this one.
	autoscalers := source.Query{Kind: source.Deployment, Namespace: scope, Labels: "app"}
	return &Index{
		Clusters:     read.StartIndex(r, source.Cluster.In(scope), DecodeCluster, wholeIn),
		Deployments:  read.StartIndex(r, source.MachineDeployment.In(scope), read.Decoder(newMachineDeployment), wholeIn),
		MachinePools: read.StartIndex(r, source.MachinePool.In(scope), read.Decoder(newMachinePool), nil),
		Machines:     read.StartIndex(r, source.Machine.In(scope), read.Decoder(newMachine), nil),
		Autoscalers:  read.StartIndex(r, autoscalers, read.Decoder(newController), wholeIn),
		Controllers:  read.StartIndex(r, controllers, read.Decoder(newController), nil),
	}
}

// Cluster returns nil unless the Cluster was listed.
func (i *Index) Cluster(ref facts.Ref) *Cluster {
	return facts.Find(i.Clusters.Found(ref.Namespace), func(c *Cluster) bool { return c.Ref == ref }).OrZero()
}

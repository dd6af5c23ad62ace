// Package capi reads what every Cluster API cluster has, whatever its providers: the Cluster, its pools
// and Machines in both API versions, and the tenant's Nodes, certificate requests, grants and tokens.
package capi

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// Reader fills in one tenant cluster's facts.
type Reader struct {
	*read.Session
	Facts *facts.Tenant
	// Cluster is nil when none was listed.
	Cluster *Cluster
	// API connects to the tenant on first use.
	API func() read.API
}

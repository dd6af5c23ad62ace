// Package demo embeds one invented incident: a tenant cluster in the bootstrap-token deadlock.
// The objects come from the scenario builder, and their tokens belong to no cluster.
package demo

import (
	"bytes"
	_ "embed"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/inspect"
	"cozy-diagnose/internal/source/saved"
)

var (
	//go:embed management.yaml
	managementYAML []byte
	//go:embed tenant.yaml
	tenantYAML []byte
)

// Inspector reads the incident as it would any saved input.
func Inspector() (inspect.Inspector, error) {
	management, err := saved.Parse(saved.Management, "management.yaml", bytes.NewReader(managementYAML))
	if err != nil {
		return inspect.Inspector{}, err
	}
	tenant, err := saved.Parse(saved.Tenant, "tenant.yaml", bytes.NewReader(tenantYAML))
	if err != nil {
		return inspect.Inspector{}, err
	}
	inspector := inspect.Saved(management, tenant, facts.Latest(management.Latest, tenant.Latest))
	inspector.Notes = []string{"This is an invented incident, built into the plugin."}
	return inspector, nil
}

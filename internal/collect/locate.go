package collect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/provider"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// LocateTenant says how a diagnosis would reach the one tenant cluster that a name selects. It does not connect to it.
func LocateTenant(ctx context.Context, options Options, namespace, name string) (source.Target, error) {
	tenant, err := findTenant(ctx, options, namespace, name)
	if err != nil {
		return source.Target{}, err
	}
	lookup := provider.FindKubeconfig(ctx, options.Management, tenant)
	if lookup.Err != nil && !options.Connector.HasOverride() {
		return source.Target{}, fmt.Errorf("%s: %w", lookup.Ref.Full(), lookup.Err)
	}
	if options.PinTenantCA {
		if lookup.Target.PinnedCA, err = capi.ReadCA(ctx, options.Management, tenant.ClusterRef); err != nil {
			return source.Target{}, fmt.Errorf("without the release's CA, the given kubeconfig may be another cluster's: %w", err)
		}
	}
	return lookup.Target, nil
}

func findTenant(ctx context.Context, options Options, namespace, name string) (*facts.Tenant, error) {
	// Suggested commands name the Cluster itself, which takes one read and tells a release's several Clusters apart.
	if exact, isCluster := strings.CutPrefix(name, "cluster/"); isCluster && !strings.Contains(exact, "/") {
		cluster := read.Ref(source.Cluster, namespace, exact)
		if raw, err := options.Management.Get(ctx, source.Cluster, namespace, exact); err == nil {
			decoded, err := capi.DecodeCluster(raw)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", cluster.Full(), err)
			}
			return &facts.Tenant{ClusterRef: cluster, Cluster: facts.Known(decoded.Cluster)}, nil
		}
	}
	options.Connector = unconnected{options.Connector}
	collected, err := Collect(ctx, options, Select([]string{name}, namespace, false, nil))
	if err != nil {
		return nil, err
	}
	tenants := slices.DeleteFunc(collected.Entries, func(e *facts.Entry) bool { return !e.Selected || e.Tenant == nil })
	if len(tenants) > 0 {
		tenant := tenants[0].Tenant
		if len(tenants) > 1 || len(tenants[0].OtherTenants) > 0 {
			return nil, fmt.Errorf("%s has several Clusters: name one, as cluster/%s", name, tenant.ClusterRef.Name)
		}
		return tenant, nil
	}
	if len(collected.Unread) > 0 {
		return nil, fmt.Errorf("cannot tell whether %s is a tenant cluster: %s: %s", name,
			collected.Unread[0].What, collected.Unread[0].Reason)
	}
	return nil, fmt.Errorf("%s is not a tenant cluster", name)
}

// unconnected keeps a pass within the management cluster.
type unconnected struct{ source.Connector }

func (unconnected) Connect(context.Context, source.Target) (source.Connection, error) {
	return nil, errors.New("it was not needed")
}
